// Package tactical is the map view: the match from above, through a 2D camera.
package tactical

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/world"
)

// Controls is what the user did to the map during one frame.
type Controls struct {
	// Keys held, from -1 to 1.
	Right, Up float32 // pan, along the screen
	Rotate    float32 // positive turns the view anticlockwise
	Zoom      float32 // positive is in

	Wheel float32  // notches: positive is in
	Drag  ui.Point // of the pointer, in the canvas's units
}

const (
	panSpeed   = 520 // of the canvas's units per second
	rotateRate = 1.5 // radians per second
	zoomRate   = 1.6 // doublings per second
	wheelStep  = 0.25

	// Doublings from the zoom at which the whole space fits.
	farthest, closest = -0.5, 3.5
)

// Map is the map view. Its zero value shows the whole arena, with x to the right and z down.
type Map struct {
	dimension world.Dimension
	pan       ui.Point // from the middle of the space, in world units
	rotation  float32
	zoom      float32 // doublings

	world   *world.World
	picture *image.RGBA
}

// Move pans, rotates and zooms for a frame of dt seconds.
func (m *Map) Move(c *ui.Canvas, in Controls, dt float32) {
	m.rotation = float32(math.Remainder(float64(m.rotation+in.Rotate*rotateRate*dt), 2*math.Pi))
	m.zoom = mgl32.Clamp(m.zoom+in.Zoom*zoomRate*dt+in.Wheel*wheelStep, farthest, closest)

	onScreen := ui.Point{in.Right, -in.Up}.Mul(panSpeed * dt).Sub(in.Drag)
	m.pan = m.pan.Add(mgl32.Rotate2D(-m.rotation).Mul2x1(onScreen).Mul(1 / m.view(c).Zoom))
	reach := m.space().W / 2
	m.pan = ui.Point{mgl32.Clamp(m.pan[0], -reach, reach), mgl32.Clamp(m.pan[1], -reach, reach)}
}

// TankAt returns the tank that the map shows under a point of the canvas, or Nobody.
func (m *Map) TankAt(c *ui.Canvas, view *netplay.View, point ui.Point) (found game.TankID) {
	c.SetView(m.view(c))
	defer c.ResetView()
	nearest := float32(24)
	for i := range view.Tanks {
		t := &view.Tanks[i]
		if distance := c.OnScreen(flat(t.Pose.Position)).Sub(point).Len(); m.holds(t) && distance < nearest {
			found, nearest = t.ID, distance
		}
	}
	return found
}

func (m *Map) holds(t *netplay.Tank) bool { return !t.Away && t.Tank.Dimension == m.dimension }

// space returns the x and z that the dimension spans.
func (m *Map) space() ui.Rect {
	if m.dimension == world.Mirror {
		return ui.Around(ui.Point{}, world.RoomSide, world.RoomSide)
	}
	return ui.Rect{W: world.Size, H: world.Size}
}

func (m *Map) view(c *ui.Canvas) ui.View {
	const margin = 64 // for the HUD's top and bottom lines
	fit := (min(c.Width, c.Height) - 2*margin) / m.space().W
	return ui.View{Position: m.space().Centre().Add(m.pan), Rotation: m.rotation, Zoom: fit * float32(math.Exp2(float64(m.zoom)))}
}

// flat returns a point as seen from above.
func flat(p mgl32.Vec3) ui.Point { return ui.Point{p[0], p[2]} }
