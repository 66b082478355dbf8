package wire

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "tankarena/proto"
	"tankarena/shared/game"
	"tankarena/shared/maps"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

func islandSetup(t testing.TB) *game.Setup {
	t.Helper()
	w, err := maps.Load("", 1)
	if err != nil {
		t.Fatal(err)
	}
	return &game.Setup{Match: "test", Rules: game.DefaultRules(), World: w, Tuning: tank.DefaultTuning()}
}

// fill sets every field to something other than zero, so that a conversion that forgets one is caught.
func fill(v reflect.Value, next *int64) {
	*next++
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, next)
		}
	case reflect.Array:
		for i := range v.Len() {
			fill(v.Index(i), next)
		}
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString(fmt.Sprint("text", *next))
	case reflect.Float32:
		v.SetFloat(float64(*next) + 0.5)
	default:
		if v.SetInt(*next); slices.Contains([]string{"Kind", "Team", "Dimension", "Surface", "Motion"}, v.Type().Name()) {
			v.SetInt(1)
		}
	}
}

func filled[T any](from int64) (value T) {
	fill(reflect.ValueOf(&value).Elem(), &from)
	return value
}

func mustApply(t testing.TB, s *Stream, message []byte) {
	t.Helper()
	if hasFrame, err := s.Apply(message); err != nil || !hasFrame {
		t.Fatalf("Apply = %v, %v", hasFrame, err)
	}
}

func sameSnapshot(a, b *game.Snapshot) bool {
	return a.Tick == b.Tick && a.Round == b.Round && a.Vote == b.Vote && slices.Equal(a.Members, b.Members) && slices.Equal(a.Shells, b.Shells)
}

func sameEvents(a, b *game.Events) bool {
	return slices.Equal(a.Launches, b.Launches) && slices.Equal(a.Impacts, b.Impacts) && slices.Equal(a.Chats, b.Chats)
}

func TestEveryFieldSurvivesTheWire(t *testing.T) {
	setup := islandSetup(t)
	setup.Tuning, setup.Rules = filled[tank.Tuning](0), filled[game.Rules](0)
	setup.Rules.Mode, setup.Rules.Difficulty, setup.Rules.MaxPlayers = game.Coop, game.Hard, 99
	flying := filled[game.Shell](3)
	flying.Blank = false
	now := game.Snapshot{
		Tick: 100, Members: []game.Member{filled[game.Member](0)}, Shells: []game.Shell{flying},
		Round: filled[game.Round](0), Vote: filled[game.Vote](0),
	}
	encoder, stream := NewEncoder(setup), new(Stream)
	mustApply(t, stream, encoder.Encode(&now, new(game.Events)))
	if !reflect.DeepEqual(stream.Setup, setup) {
		t.Errorf("the setup changed: rules %+v, tuning %+v", stream.Setup.Rules, stream.Setup.Tuning)
	}
	if !sameSnapshot(&stream.Snapshot, &now) {
		t.Fatalf("keyframe:\n got %+v\nwant %+v", stream.Snapshot, now)
	}

	id, impact := now.Members[0].ID, filled[game.Impact](9)
	impact.Shell = flying
	now = game.Snapshot{Tick: 102, Members: []game.Member{filled[game.Member](40)}, Round: filled[game.Round](9), Vote: filled[game.Vote](9)}
	now.Members[0].ID, now.Members[0].Tank.Dimension = id, world.Arena
	events := game.Events{Launches: []game.Shell{filled[game.Shell](20)}, Impacts: []game.Impact{impact}, Chats: []game.Chat{filled[game.Chat](0)}}
	mustApply(t, stream, encoder.Encode(&now, &events))
	if !sameSnapshot(&stream.Snapshot, &now) || !sameEvents(&stream.Events, &events) {
		t.Fatalf("delta:\n got %+v %+v\nwant %+v %+v", stream.Snapshot, stream.Events, now, events)
	}
}

// scramble is a match in which tanks drive at random, come and go, and shells start and end.
type scramble struct {
	setup  *game.Setup
	random *rand.Rand
	now    game.Snapshot
	events game.Events
	inputs [game.MaxTanks + 1]tank.Input
	shells int32
}

func newScramble(setup *game.Setup, seed uint64, tanks int) *scramble {
	s := &scramble{setup: setup, random: rand.New(rand.NewPCG(seed, 0))}
	for id := range tanks {
		s.toggle(game.TankID(id + 1))
	}
	return s
}

func (s *scramble) toggle(id game.TankID) {
	i, found := s.now.Find(id)
	if found {
		s.now.Members = slices.Delete(s.now.Members, i, i+1)
		return
	}
	member := game.Member{ID: id, Name: "탱크", Tank: tank.State{Health: 100}}
	member.Tank.SetXZ(s.random.Float32()*world.Size, s.random.Float32()*world.Size)
	s.now.Members = slices.Insert(s.now.Members, i, member)
}

func (s *scramble) frame() {
	s.events.Clear()
	if s.random.IntN(20) == 0 {
		s.toggle(game.TankID(1 + s.random.IntN(game.MaxTanks)))
	}
	for range FrameTicks {
		s.now.Tick++
		for i := range s.now.Members {
			s.drive(&s.now.Members[i])
		}
	}
	s.now.Shells = slices.DeleteFunc(s.now.Shells, func(shell game.Shell) bool {
		age := int32(s.now.Tick - shell.Tick)
		ends := age > 100 || s.random.IntN(10) == 0
		if ends {
			s.events.Impacts = append(s.events.Impacts, game.Impact{Shell: shell, Age: age * game.AgeSteps, Surface: world.OnGround})
		}
		return ends
	})
}

func (s *scramble) drive(m *game.Member) {
	if s.random.IntN(30) == 0 {
		s.inputs[m.ID] = tank.Input{
			Throttle: s.random.Int32N(300) - 100, Steer: s.random.Int32N(201) - 100,
			AimYaw: tank.Angle(s.random.Int32()), AimPitch: tank.Angle(s.random.IntN(400)), Fire: s.random.IntN(2) == 0,
		}
	}
	if s.setup.Step(&m.Tank, s.inputs[m.ID], s.now.Tick) {
		pose := m.Tank.Pose(s.setup.World, 0)
		s.shells = (s.shells + 1) % game.ShellIDs
		shell := game.Shell{ID: s.shells, Owner: m.ID, Tick: s.now.Tick, Shot: pose.Shot()}
		s.now.Shells, s.events.Launches = append(s.now.Shells, shell), append(s.events.Launches, shell)
	}
	s.setup.TouchPortals(&m.Tank, s.now.Tick)
	if s.random.IntN(2000) == 0 {
		m.Score += 100
		tank.EnterRoom(&m.Tank)
	}
}

func TestReadersMatchTheServerWheneverTheyJoin(t *testing.T) {
	setup := islandSetup(t)
	for seed := range uint64(3) {
		match, encoder := newScramble(setup, seed, 12), NewEncoder(setup)
		var early, late, relayed Stream
		mustApply(t, &early, encoder.Encode(&match.now, &match.events))
		mustApply(t, &late, early.AppendKeyframe(early.AppendSetup(nil)))
		mustApply(t, &relayed, late.AppendKeyframe(late.AppendSetup(nil)))
		for frame := range 500 {
			match.frame()
			message := encoder.Encode(&match.now, &match.events)
			for name, reader := range map[string]*Stream{"early": &early, "late": &late, "relayed": &relayed} {
				mustApply(t, reader, message)
				if !sameSnapshot(&reader.Snapshot, &match.now) || !sameEvents(&reader.Events, &match.events) {
					t.Fatalf("seed %d: the %s reader differs at frame %d", seed, name, frame)
				}
			}
			if frame%7 == 0 {
				late.trends, relayed.trends = [game.MaxTanks + 1]trend{}, [game.MaxTanks + 1]trend{}
				mustApply(t, &late, encoder.Stream().AppendKeyframe(nil))
				mustApply(t, &relayed, early.AppendKeyframe(nil))
			}
		}
	}
}

func TestEncodingAllocatesNothing(t *testing.T) {
	setup := islandSetup(t)
	match, encoder := newScramble(setup, 1, 24), NewEncoder(setup)
	next := func() {
		match.frame()
		encoder.Encode(&match.now, &match.events)
	}
	for range 300 {
		next()
	}
	if allocations := testing.AllocsPerRun(200, next); allocations != 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

func TestPackedNumbers(t *testing.T) {
	var w bitWriter
	for _, n := range []int32{0, -1, 1, -2, 3} {
		w.number(n)
	}
	if got := fmt.Sprintf("%08b", w.finish()); got != "[10100110 01000011 10000000]" {
		t.Errorf("the example in docs/protocol.md packs as %s", got)
	}

	w.reset()
	extremes := []int32{math.MinInt32, math.MaxInt32, 0, 1 << 20, math.MinInt32}
	for _, n := range extremes {
		w.number(n)
	}
	r := bitReader{bytes: w.finish()}
	for _, want := range extremes {
		if got := r.number(); got != want {
			t.Errorf("%d came back as %d", want, got)
		}
	}
	if err := r.finish(); err != nil {
		t.Error(err)
	}
}

func TestBrokenFramesAreRefusedWithTheCause(t *testing.T) {
	setup := islandSetup(t)
	match := newScramble(setup, 1, 1)
	start := NewEncoder(setup).Encode(&match.now, &match.events)
	still := []byte{0}
	for cause, frame := range map[string]*pb.Frame{
		"packed numbers":  {},
		"was not there":   {Motion: still, Left: []int32{9}},
		"not in flight":   {Motion: still, Impacts: []*pb.Impact{{Shell: 5}}},
		"taken or out of": {Motion: still, Arrivals: []*pb.Tank{{Profile: &pb.Profile{Id: 1}}}},
		"tank 2 is out":   {Motion: still, Arrivals: []*pb.Tank{{Profile: &pb.Profile{Id: 2}, X: math.MaxInt32}}},
		"winner":          {Motion: still, Round: &pb.Round{Winner: 9999}},
		"more than one":   {Motion: still, Launches: []*pb.Launch{{Owner: 1}, {Owner: 1}, {Owner: 1}}},
		"yet to come":     {Motion: still, Launches: []*pb.Launch{{Owner: 1}}, Impacts: []*pb.Impact{{Age: game.MaxImpactAge}}},
		"the tick -1":     {KeyTick: proto.Int64(-1)},
	} {
		var s Stream
		mustApply(t, &s, start)
		if _, err := s.Apply(appendMessage(nil, &pb.ServerMessage{Frame: frame})); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want an error about %q, got %v", cause, err)
		}
		if _, err := s.Apply(appendMessage(nil, &pb.ServerMessage{Frame: &pb.Frame{Motion: still}})); err == nil {
			t.Errorf("after %q, a delta was accepted", cause)
		}
	}

	setup.Tuning.ShellSpeed = float32(math.NaN())
	if _, err := new(Stream).Apply(NewEncoder(setup).Stream().AppendSetup(nil)); err == nil {
		t.Error("a tuning with NaN was accepted")
	}
}

func BenchmarkFrame(b *testing.B) {
	setup := islandSetup(b)
	for _, tanks := range []int{24, game.MaxTanks} {
		match := newScramble(setup, 1, tanks)
		snapshots, events := make([]game.Snapshot, 1000), make([]game.Events, 1000)
		messages, encoder := make([][]byte, 1000), NewEncoder(setup)
		for i := range snapshots {
			match.frame()
			snapshots[i].CopyFrom(&match.now)
			events[i] = game.Events{Launches: slices.Clone(match.events.Launches), Impacts: slices.Clone(match.events.Impacts)}
			messages[i] = slices.Clone(encoder.Encode(&snapshots[i], &events[i]))
		}
		b.Run(fmt.Sprint("encode/", tanks), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				encoder.Encode(&snapshots[i%1000], &events[i%1000])
			}
		})
		b.Run(fmt.Sprint("decode/", tanks), func(b *testing.B) {
			var s Stream
			for i := 0; b.Loop(); i++ {
				if _, err := s.Apply(messages[i%1000]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
