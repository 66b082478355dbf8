package server

import (
	"context"
	"math"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"tankarena/client/netplay"
	pb "tankarena/proto"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
	"tankarena/shared/world"
)

func TestTwoPlayersAndALateSpectatorAgreeOnTheWinner(t *testing.T) {
	a := newArena(t, nil)
	ada, bob := a.join(netplay.Options{Name: "Ada"}), a.join(netplay.Options{Name: "Bob"})
	ada.fight(1)
	bob.fight(2)
	a.playUntil(10*time.Minute, "a kill", func() bool { return ada.own().Score+bob.own().Score > 0 })
	late := a.join(netplay.Options{Spectate: true})
	a.playUntil(10*time.Minute, "a win", func() bool { return ada.view.Round.Over() && bob.view.Round.Over() && late.view.Round.Over() })

	round := late.view.Round
	for i, c := range a.clients {
		var winners []string
		for _, shown := range c.view.Tanks {
			if shown.Wins > 0 && shown.Score >= 200 {
				winners = append(winners, shown.Name)
			}
		}
		if c.view.Round != round || round.Number != 1 || !slices.Equal(winners, []string{round.WinnerName}) {
			t.Errorf("client %d has %+v and the winners %q; the spectator has %+v", i, c.view.Round, winners, round)
		}
	}
	if round.WonBy(&ada.own().Profile) == round.WonBy(&bob.own().Profile) {
		t.Error("not exactly one player is shown the win")
	}
	listed := a.matches(a.address, "")[0]
	winner := slices.IndexFunc(listed.Players, func(p wire.PlayerInfo) bool { return p.Name == round.WinnerName && p.Wins == 1 })
	if winner < 0 || len(listed.Players) != 2 || listed.Spectators != 1 {
		t.Errorf("the API lists %+v", listed)
	}

	a.playUntil(6*time.Second, "the next round", func() bool { return late.view.Round.Number == 2 })
	if shown := late.view.Tank(round.Winner); shown.Score != 0 || shown.Wins != 1 {
		t.Errorf("the next round starts with %+v", shown.Profile)
	}
}

func TestThroughTheSphereAndBackWhileAnotherFights(t *testing.T) {
	a := newArena(t, func(o *Options) { o.Rules.Difficulty = game.Easy })
	traveller, fighter := a.join(netplay.Options{Name: "Traveller"}), a.join(netplay.Options{Name: "Fighter"})
	watcher := a.join(netplay.Options{Spectate: true})
	fighter.fight(1)
	w := watcher.view.Setup.World
	traveller.drive = func() tank.Input {
		own := traveller.own()
		way := w.Sphere.Sub(own.Pose.Position)
		off := (tank.AngleOf(float32(math.Atan2(float64(way[0]), float64(way[2])))) - own.Tank.Yaw).Wrap()
		return tank.Input{Throttle: tank.FullAxis, Steer: int32(off / 4)}
	}
	seen := func() *netplay.Tank { return watcher.view.Tank(traveller.view.Self) }
	a.playUntil(10*time.Minute, "the mirror room", func() bool { return seen().Tank.Dimension == world.Mirror })
	if at := seen().Pose.Position; at.Len() > 10 {
		t.Errorf("it arrived at %v, not at the room's centre", at)
	}

	traveller.drive = func() tank.Input { return tank.Input{} }
	fighter.events = nil
	a.playUntil(5*time.Minute, "a hit in the arena", func() bool {
		return slices.ContainsFunc(fighter.events, func(e netplay.Event) bool { return e.Hurt && e.Tank == fighter.view.Self })
	})
	if players := a.matches(a.address, "")[0].Players; players[0].Dimension != "mirror" || players[1].Dimension != "arena" {
		t.Errorf("the API lists %+v", players)
	}

	traveller.drive = func() tank.Input { return tank.Input{Throttle: tank.FullAxis} }
	a.playUntil(10*time.Second, "the return", func() bool { return seen().Tank.Dimension == world.Arena })
	if at := seen().Pose.Position; at.Sub(w.ReturnPoint).Len() > 2 || seen().Tank.Shield == 0 {
		t.Errorf("it came back at %v with the shield %d; the return point is %v", at, seen().Tank.Shield, w.ReturnPoint)
	}
	traveller.drive = func() tank.Input { return tank.Input{} }
	a.playUntil(20*time.Second, "the landing", func() bool { return seen().Tank.Altitude == 0 })

	a.playUntil(time.Minute, "the key to the room", func() bool {
		traveller.AskPortal(world.Mirror)
		return seen().Tank.Dimension == world.Mirror
	})
	traveller.AskPortal(world.Arena)
	a.playUntil(2*time.Second, "the key back", func() bool { return seen().Tank.Altitude > 0 })
}

// severable is a connection that can go dead without either end being told.
type severable struct {
	net.Conn
	dead *atomic.Bool
}

func (c severable) Write(data []byte) (int, error) {
	if c.dead.Load() {
		return len(data), nil
	}
	return c.Conn.Write(data)
}

func (c severable) Read(buffer []byte) (int, error) {
	for {
		if n, err := c.Conn.Read(buffer); err != nil || !c.dead.Load() {
			return n, err
		}
	}
}

func (c severable) Close() error {
	if c.dead.Load() {
		return c.SetReadDeadline(time.Now()) // the server's end stays open
	}
	return c.Conn.Close()
}

func TestAClientComesBackToItsTankByItself(t *testing.T) {
	a := newArena(t, func(o *Options) { o.Rules.Enemies = 0 })
	var firstDead atomic.Bool
	dead := &firstDead
	p := a.join(netplay.Options{Name: "Ada", Network: func(ctx context.Context, network, address string) (net.Conn, error) {
		socket, err := new(net.Dialer).DialContext(ctx, network, address)
		defer func() { dead = new(atomic.Bool) }()
		return severable{socket, dead}, err
	}})
	watcher := a.join(netplay.Options{Spectate: true})
	a.play(time.Second)
	before := p.own().Member

	firstDead.Store(true)
	p.deaf = true
	a.play(5 * time.Second)
	if !p.view.Link.Lost || !watcher.view.Tank(before.ID).Away {
		t.Errorf("the link shows as %+v, and the tank as %+v", p.view.Link, watcher.view.Tank(before.ID).Profile)
	}
	eventually(t, "the reconnection", func() bool {
		time.Sleep(10 * time.Millisecond)
		a.frame()
		return p.view.Link.Reconnects == 1 && !watcher.view.Tank(before.ID).Away
	})
	p.deaf = false
	a.play(time.Second)
	if own := p.own(); p.view.Link.Lost || len(watcher.view.Tanks) != 1 || own.Profile != before.Profile || own.Tank.X != before.Tank.X {
		t.Errorf("back as %+v among %d tanks; before, %+v", own.Member, len(watcher.view.Tanks), before)
	}

	p.Close()
	p.deaf = true
	eventually(t, "the seat to be freed", func() bool { return len(a.server.Hub().Status()[0].Clients) == 1 })
}

func TestStoppingTellsEveryClient(t *testing.T) {
	s, err := New(DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	address, stop := serve(t, s)
	var clients []*netplay.Client
	for _, spectate := range []bool{false, true} {
		c, err := netplay.Dial(t.Context(), address, netplay.Options{Spectate: spectate})
		if err != nil {
			t.Fatal(err)
		}
		defer c.Close()
		clients = append(clients, c)
	}
	if err := stop(); err != nil || s.Connections() != 0 {
		t.Errorf("Serve returned %v with %d connections", err, s.Connections())
	}
	for _, c := range clients {
		if <-c.Done(); causeOf(c.Err()) != pb.Cause_CAUSE_SHUTDOWN {
			t.Errorf("a client ended with %v", c.Err())
		}
	}
	if _, err := netplay.Dial(t.Context(), address, netplay.Options{}); err == nil || !strings.HasPrefix(err.Error(), "cannot reach "+address) {
		t.Errorf("joining a stopped server: %v", err)
	}
}

// Caddy says "going away" on a client's behalf when it reloads.
func TestOnlyANormalCloseGivesUpTheSeat(t *testing.T) {
	for code, seats := range map[int]int{websocket.CloseNormalClosure: 0, websocket.CloseNoStatusReceived: 0, websocket.CloseGoingAway: 1} {
		a := newArena(t, nil)
		socket := a.raw()
		_ = socket.WriteMessage(websocket.BinaryMessage, new(wire.Hello).Encode())
		_ = socket.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""))
		eventually(t, "the connection to be released", func() bool { return a.server.Connections() == 0 })
		if held := len(a.server.Hub().Status()[0].Clients); held != seats {
			t.Errorf("after the close code %d, %d seats are held", code, held)
		}
	}
}
