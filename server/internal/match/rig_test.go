package match

import (
	"bytes"
	"cmp"
	"log/slog"
	"net/netip"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/badlink"
	"tankarena/client/netplay"
	pb "tankarena/proto"
	"tankarena/server/internal/feed"
	"tankarena/shared/game"
	"tankarena/shared/maps"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
	"tankarena/shared/world"
)

var island = sync.OnceValue(func() Stage {
	w, err := maps.Load("", 1)
	if err != nil {
		panic(err)
	}
	return NewStage(w)
})

// plain is dry and level, with nothing to hide behind.
var plain = sync.OnceValue(func() Stage {
	heights := new(world.Heights)
	for i := range heights {
		heights[i] = 170 * world.HeightSteps
	}
	return NewStage(&world.World{
		Name: "plain", Ground: world.NewGround(heights), Sphere: mgl32.Vec3{900, 195, 900}, ReturnPoint: mgl32.Vec3{800, 220, 900},
	})
})

var (
	perfect = badlink.Link{}
	poor    = badlink.Link{RTT: 150 * time.Millisecond, Jitter: 30 * time.Millisecond}
)

// rig is a hub and real client sessions in one goroutine, on a simulated clock and links.
type rig struct {
	t      *testing.T
	hub    *Hub
	now    time.Duration
	stride time.Duration
	peers  []*peer
	seed   uint64
	from   netip.Addr // of those who join; unless it is set, each has its own
}

// newRig has a plain with no enemies and no winning, unless change says otherwise.
func newRig(t *testing.T, change func(*Options)) *rig {
	r := &rig{t: t, now: time.Second, stride: 2 * time.Millisecond}
	options := Options{
		Default:    Plan{Rules: game.DefaultRules(), Rotation: []Stage{plain()}},
		MaxMatches: 8, MaxPerAddress: 32, Now: func() time.Duration { return r.now }, Log: slog.New(slog.DiscardHandler),
	}
	options.Default.Rules.Enemies, options.Default.Rules.WinScore = 0, 1e9
	if change != nil {
		change(&options)
	}
	r.hub = NewHub(options)
	return r
}

// standing adds a standing match like the default one.
func standing(name string) func(*Options) {
	return func(o *Options) {
		o.Standing = []Plan{o.Default}
		o.Standing[0].Name = name
	}
}

type parcel struct {
	arrival time.Duration
	message []byte
}

// peer is one client, and the feed.Link to it.
type peer struct {
	rig      *rig
	guest    feed.Guest
	session  netplay.Session
	view     netplay.View
	events   []netplay.Event // all that its views have held
	decoder  wire.ClientDecoder
	up, down *badlink.Lane
	upward   []parcel
	downward []parcel

	drift    float64       // by which its clock runs fast
	slept    time.Duration // that its clock did not count
	drawTime time.Duration // from one view to the next; 0 draws nothing
	drawAt   time.Duration
	drive    func() tank.Input // called after each view
	cut      bool              // nothing gets through, and nobody notices
	clogged  bool
	goodbye  *wire.Goodbye
}

func (p *peer) Send(message []byte) {
	p.downward = append(p.downward, parcel{p.down.Arrival(p.rig.now), bytes.Clone(message)})
}
func (p *peer) Backlogged() bool    { return p.clogged }
func (p *peer) Ping() time.Duration { return p.up.RTT }
func (p *peer) Close(goodbye *wire.Goodbye) {
	if p.goodbye == nil {
		p.goodbye = goodbye
	}
}

func (r *rig) try(hello wire.Hello, link badlink.Link) (*peer, *wire.Goodbye) {
	r.seed += 2
	p := &peer{rig: r, up: link.Lane(r.seed), down: link.Lane(r.seed + 1), drawTime: time.Second / 60}
	p.session.SetPing(link.RTT)
	guest, refusal := r.hub.Join(p, hello, cmp.Or(r.from, netip.AddrFrom4([4]byte{127, 0, 0, byte(len(r.peers))})))
	if refusal == nil {
		p.guest, r.peers = guest, append(r.peers, p)
	}
	return p, refusal
}

// join waits until the client has its first frame.
func (r *rig) join(hello wire.Hello, link badlink.Link) *peer {
	r.t.Helper()
	p, refusal := r.try(hello, link)
	if refusal != nil {
		r.t.Fatal(refusal)
	}
	r.until(2*time.Second, "the first frame", func() bool { return p.view.Setup != nil || p.view.Link.SpectatorDelay > 0 })
	return p
}

func (r *rig) player(name string, link badlink.Link) *peer {
	r.t.Helper()
	return r.join(wire.Hello{Name: name}, link)
}

func (r *rig) spectator(name string) *peer {
	r.t.Helper()
	return r.join(wire.Hello{Name: name, Spectate: true}, perfect)
}

func (r *rig) run(d time.Duration) {
	for end := r.now + d; r.now < end; {
		r.step()
	}
}

func (r *rig) until(limit time.Duration, what string, done func() bool) {
	r.t.Helper()
	for end := r.now + limit; !done(); r.step() {
		if r.now > end {
			r.t.Fatalf("waited %s for %s", limit, what)
		}
	}
}

func (r *rig) step() {
	r.now += r.stride
	for _, p := range r.peers {
		p.deliverUp()
	}
	r.hub.Step()
	for _, p := range r.peers {
		p.step()
	}
}

func (p *peer) clock() time.Duration {
	return time.Duration(float64(p.rig.now)*(1+p.drift)) - p.slept
}

func (p *peer) deliverUp() {
	for ; !p.cut && len(p.upward) > 0 && p.upward[0].arrival <= p.rig.now; p.upward = p.upward[1:] {
		switch controls, request, err := p.decoder.Decode(p.upward[0].message); {
		case err != nil:
			p.rig.t.Fatal(err)
		case request != nil:
			p.guest.Ask(request)
		default:
			p.guest.Control(controls, 0)
		}
	}
}

func (p *peer) step() {
	for ; !p.cut && len(p.downward) > 0 && p.downward[0].arrival <= p.rig.now; p.downward = p.downward[1:] {
		if err := p.session.Receive(p.clock(), p.downward[0].message); err != nil {
			p.rig.t.Fatal(err)
		}
	}
	if p.drawTime > 0 && p.rig.now >= p.drawAt {
		p.drawAt = max(p.drawAt+p.drawTime, p.rig.now)
		p.session.View(p.clock(), &p.view)
		p.events = append(p.events, p.view.Events...)
		if p.drive != nil && p.own() != nil {
			p.session.SetControls(p.clock(), p.drive())
		}
	}
	p.session.Advance(p.clock())
	for _, message := range p.session.Outgoing() {
		p.upward = append(p.upward, parcel{p.up.Arrival(p.rig.now), message})
	}
}

func (p *peer) hold(input tank.Input) { p.drive = func() tank.Input { return input } }

// ask makes a request, and gives the answer time to come.
func (p *peer) ask(action pb.Action) {
	p.session.Ask(wire.Request{Action: action})
	p.rig.run(p.up.RTT + 4*framePeriod)
}

func (p *peer) id() game.TankID { return p.session.Seat().Tank }

// own is the player's tank as it is drawn.
func (p *peer) own() *netplay.Tank { return p.view.Tank(p.view.Self) }

func (p *peer) match() *Match { return p.guest.(*visit).match }

// truth is the player's tank as the server has it.
func (p *peer) truth() *game.Member { return p.match().game.Snapshot().Member(p.id()) }

// put moves the server's tank, as a respawn would.
func (p *peer) put(x, z float32, yaw tank.Angle) {
	state := &p.truth().Tank
	*state = tank.State{Yaw: yaw, AimYaw: yaw, Health: state.Health, Jumps: state.Jumps + 1}
	state.SetXZ(x, z)
}

func (p *peer) count(kind netplay.EventKind, by game.TankID) (n int) {
	for _, event := range p.events {
		if event.Kind == kind && event.Tank == by {
			n++
		}
	}
	return n
}

// heard returns the chat lines that the client has been shown.
func (p *peer) heard() (lines []string) {
	for _, event := range p.events {
		if event.Kind == netplay.Said {
			lines = append(lines, event.Chat.Text)
		}
	}
	return lines
}

// behind returns how far the client's picture is behind the server.
func (p *peer) behind() time.Duration {
	m := p.match()
	server := wire.TickTime(m.game.Snapshot().Tick) + p.rig.now - (m.dueAt - framePeriod)
	return server - time.Duration(p.view.Seconds()*float64(time.Second))
}
