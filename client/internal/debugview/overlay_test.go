package debugview

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/camera"
	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/maps"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// inked returns the places at which a colour is on a canvas at full strength.
func inked(c *ui.Canvas, color ui.Color) (places []ui.Point) {
	want := mgl32.Vec4{float32(color.R), float32(color.G), float32(color.B), 255}.Mul(float32(color.A) / 255 / 255)
	for _, v := range c.Vertices {
		if v.Color.Sub(want).Len() < 0.005 {
			places = append(places, v.Position)
		}
	}
	return places
}

func newPen(cam camera.Camera) *pen {
	c := ui.NewCanvas()
	c.Begin(1280, 720, 1)
	return &pen{canvas: c, screen: cam.Screen(1280, 720)}
}

func TestShapesLandWhereTheLensSays(t *testing.T) {
	cam := camera.Camera{Eye: mgl32.Vec3{0, 0, 100}, Yaw: math.Pi, Zoom: 1}
	for name, c := range map[string]struct {
		draw  func(*pen)
		color ui.Color
		want  ui.Point // the farthest right and up
	}{
		"box":     {func(p *pen) { p.box(world.Box{Axes: mgl32.Ident3(), Half: mgl32.Vec3{5, 2, 50}}, ui.Red) }, ui.Red, ui.Point{100, 40}},
		"sphere":  {func(p *pen) { p.sphere(mgl32.Vec3{}, 10, 8, ui.Red) }, ui.Red, ui.Point{100, 100}},
		"point":   {func(p *pen) { p.point(mgl32.Vec3{3, 4, 0}, 2, ui.Red) }, ui.Red, ui.Point{31, 41}},
		"polygon": {func(p *pen) { p.polygon(ui.Red, mgl32.Vec3{}, mgl32.Vec3{2, 0, 0}, mgl32.Vec3{0, 6, 0}) }, ui.Red, ui.Point{20, 60}},
		"x axis":  {func(p *pen) { p.axes(mgl32.Vec3{}, mgl32.Ident3(), 8) }, ui.Color{R: 255, A: 255}, ui.Point{82, 2}},
		"y axis":  {func(p *pen) { p.axes(mgl32.Vec3{}, mgl32.Ident3(), 8) }, axisColors[1], ui.Point{2, 82}},

		"line past the eye": {func(p *pen) { p.line(mgl32.Vec3{1, 0, 0}, mgl32.Vec3{1, 0, 900}, ui.Red) }, ui.Red, ui.Point{640, 0}},
		"all behind":        {func(p *pen) { p.sphere(mgl32.Vec3{5, 5, 200}, 10, 8, ui.Red) }, ui.Red, ui.Point{}},
	} {
		p := newPen(cam)
		c.draw(p)
		var got ui.Point
		for _, at := range inked(p.canvas, c.color) {
			got = ui.Point{max(got[0], at[0]-640), max(got[1], 360-at[1])}
		}
		if got.Sub(c.want).Len() > 1.2 {
			t.Errorf("%s reaches %v, want %v", name, got, c.want)
		}
	}
}

func TestOverlayShowsEachUseInItsDimension(t *testing.T) {
	w, err := maps.Load("", 1)
	if err != nil {
		t.Fatal(err)
	}
	view := &netplay.View{Setup: &game.Setup{World: w, Tuning: tank.DefaultTuning()}}
	state := tank.State{Health: 100}
	state.SetXZ(450, 450)
	pose := state.Pose(w, 0)
	view.Tanks = []netplay.Tank{{Tank: state, Pose: pose}}
	view.Shells = []netplay.Shell{{Shot: pose.Shot(), Age: 5, Position: pose.Muzzle()}}

	var o Overlay
	c := ui.NewCanvas()
	for _, cam := range []camera.Camera{
		{Eye: mgl32.Vec3{504, 900, 504}, Pitch: -math.Pi / 2, Zoom: 0.5},
		{Zoom: 0.2, Dimension: world.Mirror},
	} {
		c.Begin(1280, 720, 1)
		o.Draw(c, Frame{View: view, Camera: cam, SnowLow: mgl32.Vec2{400, 400}, SnowHigh: mgl32.Vec2{528, 528}})
		for use, color := range map[string]ui.Color{
			"hit boxes": hitColor, "trees": treeColor, "shell paths": shellColor, "control points": controlColor, "snow window": snowColor,
		} {
			if shown := len(inked(c, color)) > 0; shown != (cam.Dimension == world.Arena) {
				t.Errorf("%s in the %v: %v", use, cam.Dimension, shown)
			}
		}
		if len(inked(c, portalColor)) == 0 {
			t.Errorf("the %v has no portal triggers", cam.Dimension)
		}
	}
}

func TestGraphsFollowTheFrameAndTheLink(t *testing.T) {
	var g graphs
	view := &netplay.View{Tick: 5000, Link: netplay.Link{Ping: 80 * time.Millisecond, Bytes: 1e6}}
	for range 100 {
		view.Tick++
		view.Link.Bytes += 50
		g.note(&Frame{View: view, Seconds: 0.02})
	}
	const last = graphSamples - 1
	if g.frame[last] != 20 || g.ping[last] != 80 || mgl32.Abs(g.traffic[last]-2.5) > 0.01 {
		t.Errorf("they end at %v ms, %v ms and %v kB/s", g.frame[last], g.ping[last], g.traffic[last])
	}
	for _, rate := range g.traffic {
		if rate > 2.6 {
			t.Errorf("what came before the overlay was on counts as %v kB/s", rate)
		}
	}
}
