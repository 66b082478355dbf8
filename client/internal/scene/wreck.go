package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/world"
)

const (
	maxDebris     = 32 * tankParts
	debrisSeconds = 7
	debrisGravity = 42
	burnSeconds   = 4.5
	sinkSeconds   = 2 // at the end, into the ground
)

// debris is a part of a destroyed tank.
type debris struct {
	piece          Piece
	velocity, spin vec3
	age            float32
	rest           float32 // height of its pivot over the ground that it lies on
	puffs, owed    float32 // of smoke: per second, and not yet emitted
}

// blowApart throws the parts of a tank that was on the field a moment ago. The hull only hops, and burns.
func (s *Scene) blowApart(m *tankMemory) {
	if m.pieces[0].Shape == nil || len(s.debris)+tankParts > maxDebris {
		return
	}
	for i, piece := range m.pieces {
		piece.Flash = 0
		d := debris{piece: piece, velocity: vec3{0, 12, 0}, spin: s.scatter(0.5), rest: -0.4, puffs: 9}
		if i > 0 {
			outward := piece.Matrix.Col(3).Vec3().Sub(m.pose.Position)
			d.velocity = vec3{3 * outward[0], 22 + 4.5*outward[1], 3 * outward[2]}.Add(s.scatter(13))
			d.spin, d.rest, d.puffs = s.scatter(9), 0.7, 3*outward[1]
		}
		s.debris = append(s.debris, d)
	}
}

func (s *Scene) moveDebris(dt float32) {
	for i := range s.debris {
		d := &s.debris[i]
		d.age += dt
		at := s.tumble(d, min(dt, 0.1))
		if d.age > burnSeconds || d.rest > 0 && d.age > 1.3 || s.Camera.Dimension != world.Arena || at[1] < world.LowWater {
			continue
		}
		for d.owed += d.puffs * dt; d.owed >= 1; d.owed-- {
			if d.rest > 0 {
				s.emit(&flame, at, vec3{}, 0.7)
				continue
			}
			deck := at.Add(vec3{0, 4, 0}).Add(s.scatter(2))
			s.throw(2, &flame, deck, vec3{0, 5, 0}, 5, 1.1)
			s.emit(&soot, deck.Add(vec3{0, 3, 0}), vec3{0, 7, 0}.Add(s.scatter(2)), 0.7)
		}
	}
	s.debris = slices.DeleteFunc(s.debris, func(d debris) bool { return d.age >= debrisSeconds })
}

// tumble moves debris through the air or the water, bounces it off the ground, and returns where it is.
func (s *Scene) tumble(d *debris, dt float32) vec3 {
	at, rotation := d.piece.Matrix.Col(3).Vec3(), d.piece.Matrix.Mat3()
	d.velocity[1] -= debrisGravity * dt
	if at[1] < world.WaterHeight(at[0], at[2], s.Seconds) {
		d.velocity = d.velocity.Mul(max(1-9*dt, 0))
	}
	at = at.Add(d.velocity.Mul(dt))
	sunk := 4.5 * max(d.age-(debrisSeconds-sinkSeconds), 0) / sinkSeconds
	if floor := s.World.Ground.Height(at[0], at[2]) + d.rest - sunk; at[1] < floor {
		at[1] = floor
		d.velocity = vec3{0.55 * d.velocity[0], 0.3 * mgl32.Abs(d.velocity[1]), 0.55 * d.velocity[2]}
		d.spin = d.spin.Mul(0.5)
	}
	if rate := d.spin.Len(); rate > 0.01 {
		rotation = mgl32.HomogRotate3D(rate*dt, d.spin.Mul(1/rate)).Mat3().Mul3(rotation)
	}
	d.piece.Matrix, d.piece.Centre, d.piece.Char = trs(at, rotation, 1), at, min(0.4+d.age/2, 0.88)
	return at
}

func (s *Scene) showDebris() {
	for i := range s.debris {
		s.Pieces = append(s.Pieces, s.debris[i].piece)
	}
}
