package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/assets"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

const (
	maxFlares   = 64
	warpSeconds = 0.7
)

// flare is a light that dies down.
type flare struct {
	light      Light
	left, life float32
}

// react starts the effects of an event.
func (s *Scene) react(event *netplay.Event, subject game.TankID) {
	if event.Dimension != s.Camera.Dimension {
		return
	}
	at := event.Position
	switch event.Kind {
	case netplay.Fired:
		s.tanks[event.Tank].recoil = recoilSeconds
		aim := tank.Direction(event.Shot.Yaw.Radians(), event.Shot.Pitch.Radians())
		for i := range 4 {
			s.emit(&gunSmoke, at, aim.Mul(8+11*float32(i)).Add(s.scatter(6)), 1)
		}
		if event.Tank == subject {
			s.jolt = max(s.jolt, 0.4)
		}
	case netplay.Struck:
		s.strike(event)
		if event.Hurt && event.Victim == subject {
			s.jolt = max(s.jolt, 0.8)
		}
	case netplay.Destroyed:
		s.explode(at.Add(vec3{0, tank.Height / 2, 0}))
		s.blowApart(&s.tanks[event.Victim])
	case netplay.Jumped, netplay.Spawned:
		centre := at.Add(vec3{0, tank.Height / 2, 0})
		s.emit(&pulse, centre, vec3{}, 1)
		s.throw(24, &mote, centre, vec3{}, 34, 1)
	}
}

func (s *Scene) strike(event *netplay.Event) {
	at := event.Position
	switch event.Surface {
	case world.OnGround:
		s.emit(&burst, at.Add(skyward), vec3{}, 0.9)
		s.fountain(at, 1)
		s.throw(2, &flame, at, vec3{0, 7, 0}, 8, 1)
		s.flare(at.Add(vec3{0, 4, 0}), 3, 28, 0.25)
	case world.OnWater:
		s.fountain(at, 1.3)
		s.throw(4, &wake, at, vec3{}, 6, 1.5)
	case world.OnTree:
		s.emit(&burst, at, vec3{}, 0.8)
		s.throw(10, &plume, at.Add(vec3{0, 10, 0}), vec3{}, 20, 0.7)
	case world.OnSphere:
		s.emit(&pulse, at, vec3{}, 0.6)
		s.throw(10, &mote, at, vec3{}, 24, 1)
	case world.OnTank:
		if !event.Hurt {
			s.throw(12, &mote, at, vec3{}, 26, 1)
			return
		}
		s.tanks[event.Victim].hit = hitSeconds
		s.emit(&burst, at, vec3{}, 1)
		s.throw(4, &flame, at, vec3{0, 5, 0}, 16, 1.1)
		s.throw(12, &ember, at, vec3{0, 14, 0}, 38, 1)
		s.flare(at.Add(vec3{0, 3, 0}), 4, 30, 0.3)
	}
}

// fountain throws snow or water up in a column.
func (s *Scene) fountain(at vec3, height float32) {
	for i := range 9 {
		s.emit(&plume, at, vec3{0, height * (10 + 4.5*float32(i)), 0}.Add(s.scatter(14-float32(i))), 1.1-0.05*float32(i))
	}
	s.throw(12, &clod, at, vec3{0, 24 * height, 0}, 20, 1)
	s.emit(&shock, at, vec3{}, 1)
}

func (s *Scene) explode(at vec3) {
	s.emit(&burst, at, vec3{}, 2.4)
	s.emit(&shock, at, vec3{}, 2.4)
	s.throw(16, &fireball, at, vec3{0, 16, 0}, 36, 1.15)
	s.throw(5, &blaze, at, vec3{0, 14, 0}, 16, 1)
	s.throw(6, &soot, at, vec3{0, 10, 0}, 12, 1.1)
	s.throw(30, &ember, at, vec3{0, 28, 0}, 55, 1.3)
	s.flare(at.Add(vec3{0, 6, 0}), 7, 60, 0.9)
	s.jolt = max(s.jolt, min(45/(at.Sub(s.Camera.Eye).Len()+1), 1))
}

func (s *Scene) flare(at vec3, brightness, reach, seconds float32) {
	if len(s.flares) < maxFlares {
		s.flares = append(s.flares, flare{Light{at, brightness, reach}, seconds, seconds})
	}
}

func (s *Scene) showFlares(dt float32) {
	s.flares = slices.DeleteFunc(s.flares, func(f flare) bool { return f.left <= 0 || s.Camera.Dimension != world.Arena })
	for i := range s.flares {
		f := &s.flares[i]
		light, share := f.light, f.left/f.life
		light.Brightness *= share * share
		halo := mgl32.Vec4{0.7, 0.42, 0.1, 0.15}.Mul(share)
		s.Lights = append(s.Lights, light)
		s.Sprites = append(s.Sprites, Sprite{Position: light.Position, Size: 0.24 * light.Reach, Colour: halo, Cell: assets.Glow})
		f.left -= dt
	}
}

// tracer is the links behind a shell: fire, then smoke.
var tracer = [...]Sprite{
	{Size: 0.36, Colour: mgl32.Vec4{1, 0.55, 0.12, 0.9}, Fade: 0.65},
	{Size: 0.36, Colour: mgl32.Vec4{0.35, 0.28, 0.22, 0.28}, Fade: 0.5},
	{Size: 0.36, Colour: mgl32.Vec4{0.17, 0.16, 0.15, 0.13}, Fade: 1},
}

// showShells draws each shell with a tracer that follows its arc.
func (s *Scene) showShells(view *netplay.View) {
	const linkTicks = 7
	for i := range view.Shells {
		shell := &view.Shells[i]
		emerged := tank.BarrelLength / s.setup.Tuning.ShellSpeed * tank.TickRate // the age at which it leaves the barrel
		if shell.Age < emerged {
			continue
		}
		// Far shells grow, so that they stay a few pixels wide.
		size := max(1, shell.Position.Sub(s.Camera.Eye).Len()/150)
		s.Pieces = append(s.Pieces, place(assets.Scenery().Shell, trs(shell.Position, pointing(shell.Velocity), 1)))
		s.Sprites = append(s.Sprites, Sprite{Position: shell.Position, Size: 1.5 * size, Colour: mgl32.Vec4{1, 0.75, 0.3, 0.85}, Cell: assets.Spark})
		head := shell.Position
		for link := 0; link < len(tracer) && shell.Age-float32(link)*linkTicks > emerged; link++ {
			sprite := tracer[link]
			tail, _ := s.setup.Tuning.Flight(shell.Shot, max(shell.Age-float32(link+1)*linkTicks, emerged))
			sprite.Position, sprite.Axis, sprite.Size = head.Add(tail).Mul(0.5), head.Sub(tail).Mul(0.5), size*sprite.Size
			sprite.Cell, sprite.Posture = assets.Line, Streak
			s.Sprites, head = append(s.Sprites, sprite), tail
		}
	}
}

// shake turns the camera by the jolts of late.
func (s *Scene) shake(dt float32) {
	const strongest, settling = 0.011, 2.2 // radians at a zoom of 1; per second
	s.jolt = max(s.jolt-settling*dt, 0)
	angle := s.Shake * strongest * s.jolt * s.jolt / s.Camera.Zoom
	s.Camera.Yaw += angle * s.swing(47, 0)
	s.Camera.Pitch += angle * s.swing(61, 1)
}

// showWarp covers the cut between dimensions with a flash and streaks that rush past the eye.
func (s *Scene) showWarp(dt float32) {
	const depth, streaks = 8, 48
	if s.warp -= dt; s.warp <= 0 || dt == 0 {
		s.warp = 0 // in a pause it would never clear
		return
	}
	left := s.warp / warpSeconds
	right, up, forward := s.Camera.Basis()
	centre := s.Camera.Eye.Add(forward.Mul(depth))
	span := depth * float32(math.Tan(float64(s.Camera.FieldOfView())/2)) // half the view's height there
	s.Sprites = append(s.Sprites, Sprite{Position: centre, Size: 5 * span, Colour: mgl32.Vec4{0.75, 0.95, 1, 1}.Mul(left * left * left), Cell: assets.Glow, Posture: Screen})
	for i := range streaks {
		bearing := tank.Direction(2.4*float32(i), 0)
		outward := right.Mul(bearing[0]).Add(up.Mul(bearing[2])).Mul(span * (0.25 + float32(i)/streaks) * (3.2 - 2.7*left))
		s.Sprites = append(s.Sprites, Sprite{
			Position: centre.Add(outward), Axis: outward.Mul(0.45), Size: 0.025 * span,
			Colour: mgl32.Vec4{0.5, 0.9, 1, 0.6}.Mul(left), Cell: assets.Spark, Posture: Streak,
		})
	}
}
