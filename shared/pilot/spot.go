package pilot

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/tank"
)

// spot is a place or an offset seen from above.
type spot struct{ x, z float32 }

func spotOf(s *tank.State) spot {
	x, z := s.XZ()
	return spot{x, z}
}

func below(p mgl32.Vec3) spot { return spot{p[0], p[2]} }

func (s spot) sub(other spot) spot    { return spot{s.x - other.x, s.z - other.z} }
func (s spot) dot(other spot) float32 { return s.x*other.x + s.z*other.z }

func (s spot) distance(other spot) float32 {
	offset := s.sub(other)
	return float32(math.Sqrt(float64(offset.dot(offset))))
}

func (s spot) within(other spot, distance float32) bool {
	offset := s.sub(other)
	return offset.dot(offset) < distance*distance
}

func (s spot) bearing(to spot) tank.Angle {
	return tank.AngleOf(float32(math.Atan2(float64(to.x-s.x), float64(to.z-s.z))))
}

func (s spot) ahead(heading tank.Angle, distance float32) spot {
	sin, cos := heading.Sincos()
	return spot{s.x + sin*distance, s.z + cos*distance}
}

func abs(a tank.Angle) tank.Angle { return max(a, -a) }
