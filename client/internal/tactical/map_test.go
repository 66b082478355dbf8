package tactical

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/camera"
	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

func newCanvas() *ui.Canvas {
	c := ui.NewCanvas()
	c.Begin(1280, 720, 1)
	return c
}

func (m *Map) place(c *ui.Canvas, x, z float32) ui.Point {
	c.SetView(m.view(c))
	defer c.ResetView()
	return c.OnScreen(ui.Point{x, z})
}

func TestKeysPanAlongTheScreenHoweverTheMapIsTurned(t *testing.T) {
	c := newCanvas()
	for turn := float32(0); turn < 6; turn += 0.7 {
		var m Map
		m.Move(c, Controls{Rotate: 1, Wheel: 4}, turn)
		for in, want := range map[Controls]ui.Point{
			{Right: 1}:              {-panSpeed / 10, 0},
			{Up: 1}:                 {0, panSpeed / 10},
			{Drag: ui.Point{7, -9}}: {7, -9},
		} {
			before := m.place(c, 400, 600)
			m.Move(c, in, 0.1)
			if moved := m.place(c, 400, 600).Sub(before); moved.Sub(want).Len() > 0.01 {
				t.Errorf("turned for %v s, %+v moves the ground by %v", turn, in, moved)
			}
		}
	}
}

func TestRotationZoomAndTheirLimits(t *testing.T) {
	c, centre := newCanvas(), ui.Point{640, 360}
	var m Map
	if corner := m.place(c, 0, 0); corner.Sub(ui.Point{344, 64}).Len() > 0.01 {
		t.Errorf("at first the arena's corner is at %v", corner)
	}
	m.Move(c, Controls{Rotate: 1}, math.Pi/2/rotateRate)
	m.Move(c, Controls{Zoom: 1}, 1/zoomRate)
	if east := m.place(c, world.Size, world.Size/2).Sub(centre); east.Sub(ui.Point{0, 592}).Len() > 0.1 {
		t.Errorf("after a quarter turn and a doubling, the +x edge is %v from the middle", east)
	}
	m.Move(c, Controls{Zoom: -1, Right: 1, Up: 1}, 1000)
	if !c.Bounds().Contains(m.place(c, world.Size/2, world.Size/2)) {
		t.Errorf("the arena can be lost: %+v", m.view(c))
	}
}

func TestMapShowsTheCamerasDimension(t *testing.T) {
	view := &netplay.View{Setup: &game.Setup{World: &world.World{Ground: world.NewGround(new(world.Heights))}, Tuning: tank.DefaultTuning()}}
	for i, dimension := range []world.Dimension{world.Arena, world.Mirror} {
		view.Tanks = append(view.Tanks, netplay.Tank{
			ID: game.TankID(i + 1), Name: "Ann", Tank: tank.State{Health: 50, Dimension: dimension},
			Pose: tank.Pose{Position: mgl32.Vec3{60, 0, 80}},
		})
	}
	var m Map
	c := newCanvas()
	for _, shown := range view.Tanks {
		draw := func() {
			c.Begin(1280, 720, 1)
			m.Draw(c, view, camera.Camera{Eye: mgl32.Vec3{-90, 0, -90}, Zoom: 1, Dimension: shown.Tank.Dimension}, game.Nobody)
		}
		draw()
		at := m.place(c, 60, 80)
		marked := slices.ContainsFunc(c.Vertices, func(v ui.Vertex) bool { return v.Position.Sub(at).Len() < 3 })
		terrain := slices.ContainsFunc(c.Batches, func(b ui.Batch) bool { return b.Picture != nil })
		if !marked || terrain != (shown.Tank.Dimension == world.Arena) || !c.Bounds().Contains(at) {
			t.Errorf("in the %v: the tank is marked at %v (%v); terrain: %v", shown.Tank.Dimension, at, marked, terrain)
		}
		if on, off := m.TankAt(c, view, at.Add(ui.Point{5, 5})), m.TankAt(c, view, at.Add(ui.Point{50, 0})); on != shown.ID || off != game.Nobody {
			t.Errorf("a click on tank %d finds %d, and one beside it %d", shown.ID, on, off)
		}
		if allocations := testing.AllocsPerRun(3, draw); allocations > 0 {
			t.Errorf("%v allocations", allocations)
		}
	}
}
