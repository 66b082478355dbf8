package hud

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/ui"
	"tankarena/shared/atlas"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

const (
	radarRadius = 80
	arenaRange  = 280                   // world units from the radar's middle to its rim
	roomRange   = world.RoomSide * 0.76 // the whole room, corners and all
)

// radar is the bottom right: the dimension in view from above, with ahead at the top.
type radar struct {
	world   *world.World
	picture *image.RGBA
}

// scope places the world on the radar.
type scope struct {
	centre  ui.Point
	toRadar mgl32.Mat3 // from x and z
}

func newScope(centre ui.Point, middle mgl32.Vec3, yaw, reach float32) scope {
	// Seen from above, x runs right and z down, so a yaw of 0 faces down until it is turned up.
	scale := radarRadius / reach
	turned := ui.Transform(centre, math.Pi-yaw, ui.Point{scale, scale})
	return scope{centre, turned.Mul3(mgl32.Translate2D(-middle[0], -middle[2]))}
}

// place returns where a point shows. One out of range stays on the rim.
func (s *scope) place(point mgl32.Vec3) (at ui.Point, inRange bool) {
	const rim = radarRadius - 6
	offset := s.toRadar.Mul3x1(mgl32.Vec3{point[0], point[2], 1}).Vec2().Sub(s.centre)
	length := offset.Len()
	return s.centre.Add(offset.Mul(rim / max(length, rim))), length <= rim
}

func (r *radar) draw(c *ui.Canvas, f *Frame, area ui.Rect) {
	centre := area.At(1, 1).Sub(ui.Point{radarRadius, radarRadius})
	c.Disc(centre, radarRadius+4, ui.Glass)
	var s scope
	if f.Camera.Dimension == world.Mirror {
		s = newScope(centre, mgl32.Vec3{}, f.Camera.Yaw, roomRange)
		drawRoom(c, &s)
	} else {
		middle := f.Camera.Eye
		if subject := f.View.Tank(f.Subject); subject != nil && subject.Tank.Dimension == world.Arena {
			middle = subject.Pose.Position
		}
		s = newScope(centre, middle, f.Camera.Yaw, arenaRange)
		r.drawArena(c, f, &s)
	}
	c.Ring(centre, radarRadius, 1.2, ui.Snow.Fade(0.45))

	elsewhere := 0
	for i := range f.View.Tanks {
		switch t := &f.View.Tanks[i]; {
		case !t.Tank.Alive():
		case t.Tank.Dimension != f.Camera.Dimension:
			elsewhere++
		case t.ID != f.Subject:
			s.drawTank(c, f, i, 4)
		}
	}
	for i := range f.View.Tanks {
		if t := &f.View.Tanks[i]; t.ID == f.Subject && t.Tank.Dimension == f.Camera.Dimension {
			s.drawTank(c, f, i, 6.5)
		}
	}
	if elsewhere > 0 {
		other := [...]string{world.Arena: " in the mirror room", world.Mirror: " in the arena"}[f.Camera.Dimension]
		chip(c, centre.Sub(ui.Point{0, radarRadius + 18}), c.Join(c.Int(elsewhere), other), small.In(ui.Snow))
	}
}

func (s *scope) drawTank(c *ui.Canvas, f *Frame, index int, size float32) {
	t := &f.View.Tanks[index]
	at, inRange := s.place(t.Pose.Position)
	if !inRange {
		size *= 0.6
	}
	Blip(c, at, t.Pose.Yaw-f.Camera.Yaw, size, f.View, &t.Profile)
}

func (r *radar) drawArena(c *ui.Canvas, f *Frame, s *scope) {
	if w := f.View.Setup.World; r.world != w {
		r.world, r.picture = w, atlas.Picture(w, 256)
	}
	toPicture := mgl32.Scale2D(1.0/world.Size, 1.0/world.Size).Mul3(s.toRadar.Inv())
	c.PictureDisc(s.centre, radarRadius, r.picture, toPicture, ui.Color{R: 132, G: 156, B: 190, A: 255})

	// What the camera takes in.
	half := float32(math.Atan(math.Tan(float64(f.Camera.FieldOfView())/2) * float64(c.Width/c.Height)))
	wedge := [10]ui.Point{s.centre}
	for i := range len(wedge) - 1 {
		wedge[i+1] = s.centre.Add(ui.Polar(half*(float32(i)/4-1), radarRadius))
	}
	c.Polygon(ui.White.Fade(0.13), wedge[:]...)
	c.Ring(s.centre, radarRadius/2, 1, ui.Snow.Fade(0.16))

	sphere, inRange := s.place(r.world.Sphere)
	radius := float32(4)
	if inRange {
		radius = world.SphereRadius * radarRadius / float32(arenaRange)
	}
	c.Disc(sphere, radius, ui.Violet.Fade(0.45))
	c.Ring(sphere, radius, 1.5, ui.Violet)
	for i := range f.View.Shells {
		if at, inRange := s.place(f.View.Shells[i].Position); inRange {
			c.Quad(ui.Quad{Position: at, Size: ui.Point{2, 2}, Color: ui.Gold})
		}
	}
}

func drawRoom(c *ui.Canvas, s *scope) {
	var corners [4]ui.Point
	for i := range corners {
		corner := tank.Direction((float32(i)+0.5)*math.Pi/2, 0).Mul(world.RoomSide / math.Sqrt2)
		corners[i], _ = s.place(corner)
	}
	c.Polygon(ui.Violet.Fade(0.14), corners[:]...)
	c.Loop(1.5, ui.Violet, corners[:]...)
}
