package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/assets"
	"tankarena/shared/world"
)

const maxParticles = 2000

// style is a kind of particle.
type style struct {
	cell    assets.Cell
	posture Posture
	life    float32      // seconds, at most
	size    [2]float32   // at birth and at death
	drag    float32      // share of the speed lost per second
	lift    float32      // units/s²
	ahead   float32      // units toward the eye, to show in front of the particles round it
	colours []mgl32.Vec4 // evenly through its life; alpha is cover, as in a Sprite
}

var (
	fireball = style{cell: assets.Puff, life: 1.1, size: [2]float32{2.2, 6}, drag: 4, lift: 16,
		colours: []mgl32.Vec4{{2, 1.5, 0.8, 0.9}, {1.9, 1.15, 0.3, 0.9}, {1.5, 0.62, 0.1, 0.92}, {0.75, 0.22, 0.07, 0.9}, {0.18, 0.13, 0.13, 0.75}, {0.09, 0.08, 0.09, 0.45}, {}}}
	flame = style{cell: assets.Puff, life: 0.6, size: [2]float32{1.6, 2.6}, drag: 3, lift: 26,
		colours: []mgl32.Vec4{{1.6, 1.3, 0.6, 0.6}, {1.7, 0.9, 0.18, 0.75}, {0.9, 0.3, 0.06, 0.6}, {0.1, 0.07, 0.07, 0.3}, {}}}
	blaze = style{cell: assets.Puff, life: 0.9, size: [2]float32{3, 5.5}, drag: 3, lift: 12,
		colours: []mgl32.Vec4{{1.3, 1.2, 0.9, 0.5}, {1.2, 0.95, 0.4, 0.35}, {0.8, 0.45, 0.1, 0.15}, {}}, ahead: 4}
	soot = style{cell: assets.Puff, life: 3.2, size: [2]float32{2, 8}, drag: 1.2, lift: 8,
		colours: []mgl32.Vec4{{0.1, 0.06, 0.04, 0.3}, {0.17, 0.15, 0.16, 0.8}, {0.19, 0.18, 0.2, 0.55}, {0.13, 0.12, 0.15, 0.28}, {}}}
	gunSmoke = style{cell: assets.Puff, life: 1.3, size: [2]float32{0.9, 3.6}, drag: 4, lift: 4,
		colours: []mgl32.Vec4{{0.3, 0.22, 0.14, 0.2}, {0.36, 0.34, 0.35, 0.48}, {0.2, 0.19, 0.21, 0.24}, {}}}
	powder = style{cell: assets.Puff, life: 0.9, size: [2]float32{0.9, 2.6}, drag: 2.5, lift: -1,
		colours: []mgl32.Vec4{{0.2, 0.21, 0.22, 0.18}, {0.36, 0.37, 0.39, 0.32}, {0.16, 0.17, 0.18, 0.14}, {}}}
	plume = style{cell: assets.Puff, life: 1.4, size: [2]float32{1.3, 4}, drag: 1.8, lift: -22,
		colours: []mgl32.Vec4{{1, 0.97, 0.98, 0.95}, {0.78, 0.78, 0.84, 0.78}, {0.4, 0.41, 0.46, 0.42}, {}}}
	clod = style{cell: assets.Spark, life: 0.9, size: [2]float32{0.8, 0.5}, drag: 0.4, lift: -36,
		colours: []mgl32.Vec4{{1, 1, 1, 1}, {0.9, 0.92, 1, 1}, {}}}
	ember = style{cell: assets.Spark, posture: Streak, life: 1, size: [2]float32{0.6, 0.25}, drag: 1.2, lift: -28,
		colours: []mgl32.Vec4{{1, 0.95, 0.6, 0.9}, {1, 0.55, 0.1, 0.9}, {0.8, 0.2, 0.02, 0.7}, {}}}
	mote = style{cell: assets.Spark, life: 1.1, size: [2]float32{0.9, 0.2}, drag: 2.5, lift: 6,
		colours: []mgl32.Vec4{{0.8, 1, 1, 0.7}, {0.2, 0.75, 1, 0.7}, {}}}
	burst = style{cell: assets.Flash, life: 0.3, size: [2]float32{4, 7}, colours: []mgl32.Vec4{{1, 1, 1, 0.85}, {1, 1, 1, 0.85}}}
	shock = style{cell: assets.Ring, posture: Flat, life: 0.7, size: [2]float32{2, 13},
		colours: []mgl32.Vec4{{1, 0.95, 0.9, 0.85}, {0.4, 0.4, 0.43, 0.4}, {}}}
	pulse = style{cell: assets.Ring, life: 0.55, size: [2]float32{2, 15}, colours: []mgl32.Vec4{{0.7, 0.95, 1, 0.7}, {0.1, 0.4, 0.6, 0.3}, {}}}
	wake  = style{cell: assets.Foam, posture: Flat, life: 3, size: [2]float32{2, 5.5}, drag: 0.7,
		colours: []mgl32.Vec4{{0.75, 0.8, 0.85, 0.75}, {0.45, 0.52, 0.57, 0.48}, {0.16, 0.2, 0.23, 0.18}, {}}}
)

var wind = vec3{2.5, 0, -1.5}

type particle struct {
	style              *style
	dimension          world.Dimension
	position, velocity vec3
	age, rate          float32 // age runs from 0 to 1
	scale, spin        float32
	shape              assets.Cell
}

// emit starts a particle in the camera's dimension, unless there are too many.
func (s *Scene) emit(style *style, position, velocity vec3, scale float32) {
	if len(s.particles) < maxParticles {
		s.particles = append(s.particles, particle{
			style: style, dimension: s.Camera.Dimension, position: position, velocity: velocity,
			rate: s.between(1, 1.7) / style.life, scale: scale * s.between(0.8, 1.2), spin: s.between(-1, 1),
			shape: assets.Cell(s.random.IntN(assets.PuffShapes)),
		})
	}
}

// throw emits some particles at a velocity, give or take a spread.
func (s *Scene) throw(count int, style *style, position, velocity vec3, spread, scale float32) {
	for range count {
		s.emit(style, position, velocity.Add(s.scatter(spread)), scale)
	}
}

func (s *Scene) moveParticles(dt float32) {
	for i := range s.particles {
		p := &s.particles[i]
		p.age += p.rate * dt
		p.velocity = p.velocity.Add(wind.Sub(p.velocity).Mul(min(p.style.drag*dt, 1)))
		p.velocity[1] += p.style.lift * dt
		p.position = p.position.Add(p.velocity.Mul(dt))
	}
	s.particles = slices.DeleteFunc(s.particles, func(p particle) bool { return p.age >= 1 || p.dimension != s.Camera.Dimension })
}

func (s *Scene) showParticles() {
	forward := s.Camera.Forward()
	for i := range s.particles {
		p := &s.particles[i]
		style, eased := p.style, p.age*(2-p.age)
		stage := p.age * float32(len(style.colours)-1)
		from, to := style.colours[int(stage)], style.colours[int(stage)+1]
		sprite := Sprite{
			Position: p.position.Sub(forward.Mul(style.ahead)), Cell: style.cell, Posture: style.posture, Spin: p.spin * math.Pi,
			Size:   p.scale * (style.size[0] + (style.size[1]-style.size[0])*eased),
			Colour: from.Add(to.Sub(from).Mul(stage - float32(int(stage)))),
		}
		switch {
		case style.cell == assets.Puff:
			// Its lit side stays roughly on top.
			sprite.Cell, sprite.Spin = assets.Puff+p.shape, p.spin*(0.4+0.6*p.age)
		case style.cell == assets.Flash:
			sprite.Cell += assets.Cell(p.age * assets.FlashFrames)
		case style.posture == Streak:
			sprite.Axis = p.velocity.Mul(0.035).Add(vec3{0, sprite.Size, 0})
		case style.posture == Flat:
			sprite.Position[1], sprite.Axis = s.surface(p.position)
		}
		s.Sprites = append(s.Sprites, sprite)
	}
}

// surface returns the height and normal of the ground or the water, whichever is higher.
func (s *Scene) surface(at vec3) (float32, vec3) {
	ground, up := s.World.Ground.Surface(at[0], at[2])
	if ground < world.HighWater {
		if water, waveUp := world.WaterSurface(at[0], at[2], s.Seconds); water > ground {
			return water, waveUp
		}
	}
	return ground, up
}
