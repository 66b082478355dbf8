package match

import (
	"context"
	"math/rand/v2"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tankarena/client/badlink"
	pb "tankarena/proto"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

// meddle does one thing, chosen at random, that a client or a host can do to a match.
func (r *rig) meddle(random *rand.Rand) {
	r.peers = slices.DeleteFunc(r.peers, func(p *peer) bool { return p.goodbye != nil })
	link := []badlink.Link{perfect, poor}[random.IntN(2)]
	if len(r.peers) < 6 {
		r.from = netip.AddrFrom4([4]byte{127, 0, 0, byte(random.IntN(200))})
		_, _ = r.try(wire.Hello{Name: "p", Spectate: random.IntN(4) == 0}, link)
		return
	}
	switch p := r.peers[random.IntN(len(r.peers))]; random.IntN(12) {
	case 0:
		p.guest.Leave(random.IntN(4) > 0)
	case 1:
		if token := p.session.Seat().Token; token != "" {
			_, _ = r.try(wire.Hello{Token: token}, link)
		}
	case 2:
		p.clogged = !p.clogged
	case 3:
		p.cut = !p.cut
	case 4:
		_ = []func(string) error{r.hub.NextMap, r.hub.Restart}[random.IntN(2)]("")
	case 5, 6:
		p.hold(tank.Input{Throttle: 100, Steer: random.Int32N(100), AimYaw: tank.Angle(random.Int32()), Fire: true})
	default:
		p.session.Ask(wire.Request{
			Action: pb.Action_ACTION_SAY + pb.Action(random.Int32N(int32(pb.Action_ACTION_VOTE_NO))),
			Text:   "hi", Motion: game.Motion(random.IntN(3)), Target: r.peers[0].id(),
		})
	}
}

// nextFrame returns the next frame as the client decodes it, and as the server had it.
func (p *peer) nextFrame() (got, want game.Snapshot) {
	now := p.match().game.Snapshot()
	tick := now.Tick + wire.FrameTicks
	p.session.Tap = func(_ []byte, after *wire.Stream) {
		if after.Snapshot.Tick == tick {
			got.CopyFrom(&after.Snapshot)
		}
	}
	p.rig.until(time.Second, "the frame to be made", func() bool { return now.Tick == tick })
	want.CopyFrom(now)
	p.rig.until(time.Second, "the frame to come", func() bool { return got.Tick == tick })
	return got, want
}

func TestEveryClientAgreesWithTheServerAfterAnyChurn(t *testing.T) {
	for seed := range uint64(churnSeeds) {
		r, random := newRig(t, func(o *Options) {
			o.Default.Rules.Mode = []game.Mode{game.FreeForAll, game.Teams}[seed%2]
			o.Default.Rules.Bots, o.Default.Rules.WinScore, o.Default.Rules.TimeLimit = 3, 100, 4
			o.Default.Rotation = []Stage{plain(), plain()}
			standing("club")(o)
		}), rand.New(rand.NewPCG(seed, 0))
		r.stride = 11 * time.Millisecond
		for range 200 {
			r.meddle(random)
			r.run(time.Duration(random.IntN(150)) * time.Millisecond)
		}
		for _, p := range r.peers {
			p.cut, p.clogged = false, false
		}
		r.run(3 * time.Second)

		m := r.hub.matches()[0]
		for _, p := range r.peers {
			if p.goodbye != nil {
				continue
			}
			if got, want := p.nextFrame(); !slices.Equal(got.Members, want.Members) || got.Round != want.Round || got.Vote != want.Vote {
				t.Errorf("seed %d: a client has %+v, and the server %+v", seed, got, want)
			}
			if p.id() != p.guest.(*visit).client.tank || p.id() != game.Nobody && p.truth().Away {
				t.Errorf("seed %d: a client believes that it has tank %d, and the server has %+v", seed, p.id(), p.truth())
			}
		}
		if r.hub.Close(); m.game.Snapshot().Tick < 10*tank.TickRate || len(r.hub.seats.held) != 0 {
			t.Errorf("seed %d: the match began again at a fault, or the seats %v are still counted", seed, r.hub.seats.held)
		}
	}
}

// mute is a link that any goroutine may use.
type mute struct{}

func (mute) Send([]byte)         {}
func (mute) Backlogged() bool    { return false }
func (mute) Close(*wire.Goodbye) {}
func (mute) Ping() time.Duration { return 0 }

func TestMatchesOpenAndEndUnderARunningTick(t *testing.T) {
	var clock atomic.Int64
	hub := newRig(t, func(o *Options) {
		o.Default.Rules.MaxPlayers, o.MaxMatches, o.MaxPerAddress = 1, 1000, 0
		o.Now = func() time.Duration { return time.Duration(clock.Load()) }
	}).hub
	ctx, stop := context.WithCancel(t.Context())
	var ticking, joining sync.WaitGroup
	ticking.Go(func() {
		for ctx.Err() == nil {
			clock.Add(int64(framePeriod))
			hub.Step()
		}
	})
	for range 4 {
		joining.Go(func() {
			for i := range 16 {
				if guest, refusal := hub.Join(mute{}, wire.Hello{Name: "p"}, home); refusal != nil {
					t.Error(refusal)
				} else if i%2 == 0 {
					guest.Leave(true)
				}
			}
		})
	}
	joining.Wait()
	stop()
	ticking.Wait()
}
