package wire

import (
	"errors"
	"fmt"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"google.golang.org/protobuf/proto"

	pb "tankarena/proto"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

func setupToWire(s *game.Setup) *pb.Setup {
	r, t := &s.Rules, &s.Tuning
	return &pb.Setup{
		Match: s.Match,
		Map:   mapToWire(s.World),
		Rules: &pb.Rules{
			Mode: string(r.Mode), Difficulty: string(r.Difficulty), WinScore: r.WinScore, TimeLimit: r.TimeLimit,
			MaxPlayers: r.MaxPlayers, Enemies: r.Enemies, Bots: r.Bots, PortalKeys: r.PortalKeys,
		},
		Tuning: &pb.Tuning{
			TopSpeed: t.TopSpeed, ReverseShare: t.ReverseShare, WaterShare: t.WaterShare, SlopeDrag: t.SlopeDrag,
			Acceleration: t.Acceleration, Braking: t.Braking,
			TurnRate: t.TurnRate, TurnResponse: t.TurnResponse, TurretRate: t.TurretRate,
			Recoil: t.Recoil, SinkRate: t.SinkRate, ShellSpeed: t.ShellSpeed, ShellGravity: t.ShellGravity,
			Health: t.Health, Damage: t.Damage, ReloadTicks: t.ReloadTicks, RespawnTicks: t.RespawnTicks,
			ShieldTicks: t.ShieldTicks, LandingTicks: t.LandingTicks, ShakenTicks: t.ShakenTicks,
		},
	}
}

func setupFromWire(m *pb.Setup) (*game.Setup, error) {
	r := m.Rules
	if r == nil || m.Tuning == nil || m.Map == nil {
		return nil, errors.New("the setup lacks its map, rules or tuning")
	}
	s := &game.Setup{Match: m.Match, Rules: game.Rules{
		Mode: game.Mode(r.Mode), Difficulty: game.Difficulty(r.Difficulty), WinScore: r.WinScore, TimeLimit: r.TimeLimit,
		MaxPlayers: r.MaxPlayers, Enemies: r.Enemies, Bots: r.Bots, PortalKeys: r.PortalKeys,
	}}
	var tuningErr, mapErr error
	s.Tuning, tuningErr = tuningFromWire(m.Tuning)
	s.World, mapErr = sharedWorld(m.Map)
	return s, errors.Join(CheckMatchName(s.Match), s.Rules.Check(), tuningErr, mapErr)
}

func tuningFromWire(m *pb.Tuning) (tank.Tuning, error) {
	// These bounds keep a broken server from causing NaN, overflow or endless sweeps.
	sane := true
	rate := func(v float32) float32 {
		sane = sane && v >= 0 && v <= 1000
		return v
	}
	count := func(v int32) int32 {
		sane = sane && v > 0 && v <= maxCountdown
		return v
	}
	t := tank.Tuning{
		TopSpeed: rate(m.TopSpeed), ReverseShare: rate(m.ReverseShare), WaterShare: rate(m.WaterShare), SlopeDrag: rate(m.SlopeDrag),
		Acceleration: rate(m.Acceleration), Braking: rate(m.Braking),
		TurnRate: rate(m.TurnRate), TurnResponse: rate(m.TurnResponse), TurretRate: rate(m.TurretRate),
		Recoil: rate(m.Recoil), SinkRate: rate(m.SinkRate), ShellSpeed: rate(m.ShellSpeed), ShellGravity: rate(m.ShellGravity),
		Health: count(m.Health), Damage: count(m.Damage), ReloadTicks: count(m.ReloadTicks), RespawnTicks: count(m.RespawnTicks),
		ShieldTicks: count(m.ShieldTicks), LandingTicks: count(m.LandingTicks), ShakenTicks: count(m.ShakenTicks),
	}
	if !sane || min(t.TopSpeed, t.ShellSpeed, t.ShellGravity) < 1 {
		return t, errors.New("the tuning is out of range")
	}
	return t, nil
}

func mapToWire(w *world.World) *pb.Map {
	m := &pb.Map{Name: w.Name, Sphere: pointToWire(w.Sphere), ReturnPoint: pointToWire(w.ReturnPoint)}
	for _, tree := range w.Trees {
		m.Trees = append(m.Trees, &pb.Tree{Foot: pointToWire(tree.Position), Yaw: tree.Yaw})
	}
	var packed bitWriter
	heights := w.Ground.Heights()
	for i, height := range heights {
		packed.number(int32(height) - guessHeight(heights, i))
	}
	m.Heights = packed.finish()
	return m
}

// lastMap lets the streams of one process share a world, which never changes. A thousand
// bots with a copy each would take 250 MB, and miss the cache on every look at the ground.
var lastMap struct {
	sync.Mutex
	message *pb.Map
	world   *world.World
}

func sharedWorld(m *pb.Map) (*world.World, error) {
	lastMap.Lock()
	defer lastMap.Unlock()
	if !proto.Equal(m, lastMap.message) {
		w, err := mapFromWire(m)
		if err != nil {
			return nil, err
		}
		lastMap.message, lastMap.world = m, w
	}
	return lastMap.world, nil
}

func mapFromWire(m *pb.Map) (*world.World, error) {
	if len(m.Trees) > world.TreeCount {
		return nil, fmt.Errorf("the map has %d trees", len(m.Trees))
	}
	sane := true
	number := func(v float32) float32 {
		sane = sane && v >= -maxCoordinate && v <= maxCoordinate
		return v
	}
	point := func(p *pb.Point) mgl32.Vec3 { return mgl32.Vec3{number(p.GetX()), number(p.GetY()), number(p.GetZ())} }
	w := &world.World{Name: CleanText(m.Name), Sphere: point(m.Sphere), ReturnPoint: point(m.ReturnPoint)}
	for _, tree := range m.Trees {
		w.Trees = append(w.Trees, world.Tree{Position: point(tree.Foot), Yaw: number(tree.Yaw)})
	}
	if !sane {
		return nil, errors.New("the map places something out of range")
	}

	packed := bitReader{bytes: m.Heights}
	heights := new(world.Heights)
	for i := 0; i < len(heights) && !packed.failed; i++ {
		heights[i] = uint16(guessHeight(heights, i) + packed.number())
	}
	if err := packed.finish(); err != nil {
		return nil, fmt.Errorf("the map's heights: %w", err)
	}
	w.Ground = world.NewGround(heights)
	return w, nil
}

// guessHeight continues the plane through the three samples before this one.
func guessHeight(heights *world.Heights, i int) int32 {
	switch column, row := i%world.Samples, i/world.Samples; {
	case i == 0:
		return 0
	case row == 0:
		return int32(heights[i-1])
	case column == 0:
		return int32(heights[i-world.Samples])
	}
	return int32(heights[i-1]) + int32(heights[i-world.Samples]) - int32(heights[i-world.Samples-1])
}

func pointToWire(p mgl32.Vec3) *pb.Point { return &pb.Point{X: p[0], Y: p[1], Z: p[2]} }
