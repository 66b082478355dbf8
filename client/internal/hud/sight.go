package hud

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/camera"
	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// sight is the middle of a player's view: crosshair, reload, where the shell will land,
// hit marks, and where damage came from.
type sight struct {
	hit    hitMark
	wounds [4]wound // newest first
	killer tagline
}

type hitMark struct {
	color  ui.Color
	victim string  // if it was destroyed
	left   float32 // seconds
}

type wound struct {
	yaw  float32 // in the world, toward the shooter
	left float32 // seconds
}

const woundShown = 2 // seconds

func (s *sight) observe(f *Frame, event *netplay.Event) {
	switch self := f.View.Self; {
	case self == game.Nobody:
	case event.Kind == netplay.Struck && event.Victim == self && event.Hurt:
		copy(s.wounds[1:], s.wounds[:])
		s.wounds[0] = wound{event.Shot.Yaw.Radians() + math.Pi, woundShown}
	case event.Kind == netplay.Struck && event.Tank == self && event.Hurt:
		s.hit = hitMark{color: ui.White, left: 0.5}
	case event.Kind == netplay.Struck && event.Tank == self && event.Victim != game.Nobody:
		s.hit = hitMark{color: ui.Blue, left: 0.35} // a shield or a friend
	case event.Kind == netplay.Destroyed && event.Tank == self:
		s.hit = hitMark{color: ui.Gold, victim: nameOf(f.View, event.Victim), left: 1.8}
	case event.Kind == netplay.Destroyed && event.Victim == self:
		s.killer = taglineOf(f.View, event.Tank)
	}
}

func (s *sight) update(dt float32) {
	s.hit.left = approach(s.hit.left, 0, dt)
	for i := range s.wounds {
		s.wounds[i].left = approach(s.wounds[i].left, 0, dt)
	}
}

func (s *sight) draw(c *ui.Canvas, f *Frame) {
	self := f.View.Tank(f.View.Self)
	if self == nil {
		return
	}
	centre := c.Bounds().Centre()
	for _, wound := range s.wounds {
		if wound.left > 0 {
			drawWound(c, centre, wound.yaw-f.Camera.Yaw, unit(wound.left))
		}
	}
	if self.Tank.Alive() {
		color := ui.White
		if self.Tank.Dimension == world.Arena {
			landing := aimOf(f.View, self)
			screen := f.Camera.Screen(c.Width, c.Height)
			if landing.draw(c, &screen, f.View); landing.hostile {
				color = ui.Red
			}
		}
		drawCrosshair(c, centre, 1-float32(self.Tank.Reload)/float32(max(f.View.Setup.Tuning.ReloadTicks, 1)), color)
	}
	s.hit.draw(c, centre)
}

var outline = ui.Night.Fade(0.55) // keeps white marks visible on snow

func drawCrosshair(c *ui.Canvas, centre ui.Point, loaded float32, color ui.Color) {
	c.Disc(centre, 3.2, outline)
	c.Disc(centre, 1.8, color)
	if loaded < 1 {
		c.Ring(centre, 17, 5, outline.Fade(0.6))
		drawDial(c, centre, 17, 2.5, loaded, ui.Gold)
		return
	}
	for quarter := range 4 {
		from := (float32(quarter) + 0.24) * math.Pi / 2
		to := from + 0.52*math.Pi/2
		c.Arc(centre, 17, 4.4, from-0.06, to+0.06, outline)
		c.Arc(centre, 17, 2, from, to, color)
	}
}

// drawDial draws a ring that fills clockwise from the top.
func drawDial(c *ui.Canvas, centre ui.Point, radius, width, share float32, color ui.Color) {
	c.Ring(centre, radius, width, track)
	c.Arc(centre, radius, width, 0, -2*math.Pi*unit(share), color)
}

func drawWound(c *ui.Canvas, centre ui.Point, bearing, strength float32) {
	const radius = 120
	at := func(angle, reach float32) ui.Point { return centre.Add(ui.Polar(bearing+angle, radius+reach)) }
	color := ui.Red.Fade(strength)
	c.Arc(centre, radius, 2, bearing-0.5, bearing+0.5, color.Fade(0.6))
	c.Arc(centre, radius+2, 6, bearing-0.3, bearing+0.3, color)
	c.Polygon(color, at(-0.08, 8), at(0, 22), at(0.08, 8))
}

func (h *hitMark) draw(c *ui.Canvas, centre ui.Point) {
	if h.left == 0 {
		return
	}
	c.Opacity = unit(h.left * 4)
	for quarter := range 4 {
		angle := (float32(quarter) + 0.5) * math.Pi / 2
		c.Line(centre.Add(ui.Polar(angle, 22)), centre.Add(ui.Polar(angle, 35)), 5.5, outline)
		c.Line(centre.Add(ui.Polar(angle, 23)), centre.Add(ui.Polar(angle, 34)), 3, h.color)
	}
	if h.victim != "" {
		c.Text(centre.Sub(ui.Point{0, 84}), c.Join("+", c.Int(game.KillPoints)), overWorld(heading).In(ui.Gold))
		chip(c, centre.Sub(ui.Point{0, 58}), c.Join(h.victim, " destroyed"), strong)
	}
	c.Opacity = 1
}

// landing is where a shell fired now would end, if nothing moved.
type landing struct {
	surface  world.Surface
	position mgl32.Vec3
	distance float32
	hostile  bool // it is a tank that the shell would hurt
}

func aimOf(view *netplay.View, self *netplay.Tank) (end landing) {
	physics, shot := &view.Setup.Physics, self.Pose.Shot()
	surface, age := physics.Landing(shot, view.Seconds())
	origin, velocity := physics.Tuning.Flight(shot, 0)
	velocity[1] = 0
	for i := range view.Tanks {
		other := &view.Tanks[i]
		if other == self || !other.Tank.InArena() {
			continue
		}
		// Over the length of a tank, the arc is as good as straight.
		const window = 4 // ticks
		passing := other.Pose.Position.Sub(origin).Dot(velocity) / velocity.LenSqr() * tank.TickRate
		first := max(passing-window, 0)
		from, _ := physics.Tuning.Flight(shot, first)
		to, _ := physics.Tuning.Flight(shot, first+2*window)
		if share, hit := other.Pose.HitBox().Sweep(from, to); hit && first+share*2*window < age {
			surface, age, end.hostile = world.OnTank, first+share*2*window, self.Hostile(&other.Profile)
		}
	}
	end.surface = surface
	end.position, _ = physics.Tuning.Flight(shot, age)
	end.distance = end.position.Sub(origin).Len()
	return end
}

func (l *landing) draw(c *ui.Canvas, screen *camera.Screen, view *netplay.View) {
	at, ahead := screen.Point(l.position)
	if !ahead || l.surface == world.Nothing || !c.Bounds().Contains(at) {
		return
	}
	color := ui.Gold
	if l.hostile {
		color = ui.Red
	}
	if l.surface == world.OnGround || l.surface == world.OnWater {
		l.drawRing(c, screen, view, color)
	}
	// Inside the crosshair, an arrowhead would only hide the target.
	c.Opacity = unit(at.Sub(c.Bounds().Centre()).Len()/8 - 1)
	c.Polygon(outline, at.Add(ui.Point{0, -2}), at.Add(ui.Point{7, 9.5}), at.Add(ui.Point{-7, 9.5}))
	c.Polygon(color, at, at.Add(ui.Point{4.5, 8}), at.Add(ui.Point{-4.5, 8}))
	c.Opacity = 1
	style := label.In(ui.Snow)
	chip(c, c.Bounds().Centre().Add(ui.Point{48, 0}), c.Int(int(l.distance/5+0.5)*5), style)
}

// drawRing lays a circle on the ground or water around the landing.
func (l *landing) drawRing(c *ui.Canvas, screen *camera.Screen, view *netplay.View, color ui.Color) {
	var ring [20]ui.Point
	for i := range ring {
		offset := ui.Polar(float32(i)*2*math.Pi/float32(len(ring)), 3+l.distance/50)
		x, z := l.position[0]+offset[0], l.position[2]+offset[1]
		y := max(view.Setup.World.Ground.Height(x, z), world.WaterHeight(x, z, view.Seconds()))
		var ahead bool
		if ring[i], ahead = screen.Point(mgl32.Vec3{x, y, z}); !ahead {
			return
		}
	}
	c.Loop(3.5, outline.Fade(0.5), ring[:]...)
	c.Loop(1.6, color, ring[:]...)
}
