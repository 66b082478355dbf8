package replay

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"tankarena/shared/game"
	"tankarena/shared/maps"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
	"tankarena/shared/world"
)

// skirmish is a made-up match in which tanks drive, fire and die at random.
type skirmish struct {
	setup   *game.Setup
	encoder *wire.Encoder
	random  *rand.Rand
	now     game.Snapshot
	inputs  []tank.Input
	shells  int32
}

// newSkirmish starts on a flat map, which takes few bytes.
func newSkirmish(tanks int) *skirmish {
	s := &skirmish{random: rand.New(rand.NewPCG(7, 7)), inputs: make([]tank.Input, tanks)}
	s.now.Round.Number = 1
	for i := range tanks {
		m := game.Member{ID: game.TankID(i + 1), Name: fmt.Sprint("전차 ", i), Kind: game.Kind(i % 3)}
		m.Tank.Health = 100
		m.Tank.SetXZ(300+20*float32(i), 300)
		s.now.Members = append(s.now.Members, m)
	}
	s.moveTo(&world.World{Name: "flat", Ground: world.NewGround(new(world.Heights))})
	return s
}

func (s *skirmish) moveTo(w *world.World) {
	s.setup = &game.Setup{Match: "main", Rules: game.DefaultRules(), World: w, Tuning: tank.DefaultTuning()}
	s.encoder = wire.NewEncoder(s.setup)
}

func loadMap(t testing.TB, name string) *world.World {
	t.Helper()
	w, err := maps.Load(name, 1)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// play makes some frames, and shows each to the taps.
func (s *skirmish) play(frames int, taps ...wire.Tap) {
	for range frames {
		var events game.Events
		for range wire.FrameTicks {
			s.step(&events)
		}
		message := s.encoder.Encode(&s.now, &events)
		for _, tap := range taps {
			tap(message, s.encoder.Stream())
		}
	}
}

func (s *skirmish) step(events *game.Events) {
	now := &s.now
	now.Tick++
	for i := range now.Members {
		m := &now.Members[i]
		if s.random.IntN(30) == 0 {
			s.inputs[i] = tank.Input{Throttle: 100, Steer: s.random.Int32N(201) - 100, AimYaw: tank.Angle(s.random.Int32()), Fire: true}
		}
		if s.setup.Step(&m.Tank, s.inputs[i], now.Tick) {
			pose := m.Tank.Pose(s.setup.World, tank.Seconds(now.Tick))
			s.shells = (s.shells + 1) % game.ShellIDs
			shell := game.Shell{ID: s.shells, Owner: m.ID, Tick: now.Tick, Shot: pose.Shot()}
			now.Shells, events.Launches = append(now.Shells, shell), append(events.Launches, shell)
		}
	}
	const flight = 50
	if len(now.Shells) > 0 && now.Tick-now.Shells[0].Tick >= flight {
		events.Impacts = append(events.Impacts, game.Impact{
			Shell: now.Shells[0], Age: flight * game.AgeSteps, Surface: world.OnTank,
			Victim: game.TankID(1 + s.random.IntN(len(now.Members))), Hurt: true, Fatal: s.random.IntN(4) == 0,
		})
		now.Shells = now.Shells[1:]
	}
}

// describe returns all that a spectator knows after a frame.
func describe(s *wire.Stream) string {
	return fmt.Sprintln(s.Setup.World.Name, s.Setup.Rules, s.Snapshot, s.Events)
}

// witness notes each frame as it is seen live.
type witness []string

func (w *witness) tap(_ []byte, after *wire.Stream) { *w = append(*w, describe(after)) }

// tape is a replay that is written to memory.
type tape struct {
	*Writer
	bytes.Buffer
}

func newTape() *tape {
	t := new(tape)
	t.Writer = NewWriter(&t.Buffer, time.Unix(1_800_000_000, 0))
	return t
}

func (tp *tape) flush(t testing.TB) []byte {
	t.Helper()
	if err := tp.Flush(); err != nil {
		t.Fatal(err)
	}
	return tp.Bytes()
}

func read(data []byte) (*Reader, error) { return newReader("match"+Extension, bytes.NewReader(data)) }

func mustRead(t testing.TB, data []byte) *Reader {
	t.Helper()
	r, err := read(data)
	if err != nil {
		t.Fatal(err)
	}
	return r
}
