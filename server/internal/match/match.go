// Package match runs matches: it steps their games, seats their clients and sends their frames.
// It knows no socket, and takes the time from its caller.
package match

import (
	"log/slog"
	"net/netip"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"tankarena/server/internal/feed"
	"tankarena/server/internal/sim"
	"tankarena/shared/game"
	"tankarena/shared/pilot"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
	"tankarena/shared/world"
)

// framePeriod is the time from one frame to the next.
const framePeriod = time.Second / wire.FrameRate

// Stage is a map that is ready to play on. Matches share it.
type Stage struct {
	World *world.World
	Chart *pilot.Chart
}

// NewStage charts a world.
func NewStage(w *world.World) Stage { return Stage{w, pilot.NewChart(w)} }

// Plan is what a match is made from.
type Plan struct {
	Name     string
	Rules    game.Rules
	Rotation []Stage // at least one
	Password string
	Seed     uint64
}

// Recorder keeps a match's public messages. Neither method may wait for a disk.
type Recorder interface {
	Tap(public []byte, after *wire.Stream)
	Close()
}

// Match is one game and its clients.
type Match struct {
	plan     Plan
	standing bool // it stays when it is empty
	options  *Options
	allSeats *seatCount
	log      *slog.Logger
	channel  *feed.Channel
	inbox    *feed.Inbox
	running  *atomic.Bool // the hub's
	seated   atomic.Int32 // len(seats), for the hub to choose by without the lock

	mu       sync.Mutex
	game     *sim.Game
	setup    *game.Setup
	rotation int // index of the current map
	encoder  *wire.Encoder
	public   []byte        // the frame that the spectators are yet to get
	dueAt    time.Duration // of the next frame
	recorder Recorder

	clients  map[*client]struct{}
	names    map[string]bool // the keys of all clients' names
	numbered int             // names that were given a number
	seats    []*client       // those with a tank, connected or not
	players  feed.Audience
	vote     poll
	traces   map[netip.Prefix]*trace
	restAt   int64 // the tick until which it plays on when it is empty; see playUntilShown
	draining bool
	ended    bool
}

func (h *Hub) newMatch(plan Plan, standing bool) *Match {
	options := &h.options
	m := &Match{
		plan: plan, standing: standing, options: options, allSeats: &h.seats, running: &h.running, log: options.Log.With("match", plan.Name),
		clients: map[*client]struct{}{}, names: map[string]bool{}, traces: map[netip.Prefix]*trace{},
	}
	m.channel = feed.NewChannel(plan.Name, plan.Password, options.SpectatorDelay, &m.mu)
	m.inbox = feed.NewInbox(m.channel.Ended())
	m.setStage(plan.Rotation[0])
	m.game = sim.New(m.setup, plan.Rotation[0].Chart, plan.Seed)
	m.game.NameIsTaken = func(name string) bool { return m.names[wire.NameKey(name)] }
	// A first frame lets a standing match be listed before anyone has joined it.
	m.channel.Publish(m.encoder.Encode(m.game.Snapshot(), m.game.Events()), m.encoder.Stream())
	return m
}

func (m *Match) setStage(stage Stage) {
	m.setup = &game.Setup{
		Match: m.plan.Name, Rules: m.plan.Rules,
		World: stage.World, Tuning: tank.DefaultTuning(),
	}
	m.encoder = wire.NewEncoder(m.setup)
}

// unlock is deferred by everything that locks the match. It confines a panic to this match.
func (m *Match) unlock() {
	defer m.mu.Unlock()
	if fault := recover(); fault != nil {
		m.log.Error("a fault ended the match", "fault", fault, "stack", string(debug.Stack()))
		m.end(faultGoodbye)
	}
}

// step plays the two ticks of the frame that was due at a time, and sends it to the players.
// It reports whether there was anyone to play it for.
func (m *Match) step(due time.Duration) (active bool) {
	m.inbox.Collect()
	m.mu.Lock()
	defer m.unlock()
	m.dueAt = due + framePeriod
	if m.ended || m.rest() {
		return false
	}
	now := m.game.Snapshot()
	m.checkSilence(now.Tick)
	for range wire.FrameTicks {
		for _, c := range m.seats {
			m.game.Command(c.tank, c.commands.next(now.Tick+1, &now.Member(c.tank).Tank, &m.setup.Tuning), c.commands.lag)
		}
		m.game.Step()
	}
	m.countVotes()
	if m.game.MapIsDone() {
		m.nextMap()
	}
	m.sendFrame()
	if m.draining && (len(m.seats) == 0 || now.Round.Over() && now.Round.NextAt-now.Tick <= 2*wire.FrameTicks) {
		m.flush()
		m.end(Shutdown)
	}
	return true
}

// rest reports whether the match is empty, and then winds it down.
func (m *Match) rest() bool {
	if len(m.clients) > 0 {
		return false
	}
	m.stopRecording()
	if m.draining || !m.standing && !m.channel.Watched() {
		m.end(Shutdown)
	}
	return m.ended || !m.channel.Watched() && m.game.Snapshot().Tick >= m.restAt
}

// playUntilShown keeps an empty match going until the API, which shows its last frame, has the latest change.
func (m *Match) playUntilShown() {
	m.restAt = m.game.Snapshot().Tick + ticksIn(m.channel.Delay()) + 2*wire.FrameTicks
}

func ticksIn(d time.Duration) int64 { return int64(d.Seconds() * tank.TickRate) }

func (m *Match) sendFrame() {
	now := m.game.Snapshot()
	m.public = m.encoder.Encode(now, m.game.Events())
	m.game.Events().Clear()
	for _, c := range m.seats {
		if pace, due := c.commands.pace(now.Tick); due && c.viewer != nil {
			c.viewer.Envelope.Pace = pace
		}
	}
	m.players.Broadcast(m.public, m.encoder.Stream())
}

// publish passes the last frame on to spectators and the recorder. It comes after every
// match's step, so that a crowd never makes a player wait.
func (m *Match) publish() { m.locked(m.flush) }

// flush must come before the encoder is replaced, as the frame belongs with its stream.
func (m *Match) flush() {
	if m.public == nil {
		return
	}
	if m.recorder != nil {
		m.recorder.Tap(m.public, m.encoder.Stream())
	}
	m.channel.Publish(m.public, m.encoder.Stream())
	m.public = nil
}

func (m *Match) nextMap() {
	m.rotation = (m.rotation + 1) % len(m.plan.Rotation)
	m.changeMap(m.plan.Rotation[m.rotation])
}

func (m *Match) changeMap(stage Stage) {
	m.setStage(stage)
	m.game.ChangeMap(m.setup, stage.Chart)
	m.startedAfresh()
	if m.game.Snapshot().Vote.Motion == game.NextMap {
		m.closeVote()
	}
	m.log.Info("map changed", "map", stage.World.Name)
}

// startedAfresh follows a new map or a restart, which those who have left get too.
func (m *Match) startedAfresh() {
	m.playUntilShown()
	for _, t := range m.traces {
		t.tank = nil
	}
}

func (m *Match) stopRecording() {
	if recorder := m.recorder; recorder != nil {
		m.recorder = nil
		recorder.Close()
	}
}

func (m *Match) end(goodbye *wire.Goodbye) {
	if m.ended {
		return
	}
	m.ended = true
	for _, c := range m.seats {
		m.countSeat(c, -1)
	}
	m.players.Close(goodbye)
	m.channel.End(goodbye)
	m.stopRecording()
}

// announce says a line from the server to the whole match.
func (m *Match) announce(text string) {
	events := m.game.Events()
	events.Chats = append(events.Chats, game.Chat{Text: text})
}
