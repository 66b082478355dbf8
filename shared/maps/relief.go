package maps

import (
	"math"

	"tankarena/shared/world"
)

// The range of the ground's height.
const (
	seaBed = 120
	summit = 260
)

const side = world.ControlsPerSide

// point is a place seen from above, measured from the arena's centre.
type point struct{ x, z float64 }

func polar(radius, angle float64) point {
	sin, cos := math.Sincos(angle)
	return point{radius * sin, radius * cos}
}

func (p point) add(q point) point   { return point{p.x + q.x, p.z + q.z} }
func (p point) sub(q point) point   { return point{p.x - q.x, p.z - q.z} }
func (p point) mul(k float64) point { return point{p.x * k, p.z * k} }
func (p point) dot(q point) float64 { return p.x*q.x + p.z*q.z }
func (p point) length() float64     { return math.Sqrt(p.dot(p)) }
func (p point) to(q point) float64  { return p.sub(q).length() }
func (p point) arena() (x, z float32) {
	return float32(p.x + world.Size/2), float32(p.z + world.Size/2)
}

// landform gives the ground's height at a place.
type landform func(point) float64

// relief holds the heights of the control points, row by row. The ground cannot show finer detail.
type relief [side * side]float64

func controlPlace(i int) point {
	return point{float64(i%side*world.ControlSpacing - world.Size/2), float64(i/side*world.ControlSpacing - world.Size/2)}
}

// wholeArena is the corner of land that fills the arena.
var wholeArena = point{world.Size / 2, world.Size / 2}

// survey samples a landform that reaches out to a corner, sinking it into open sea along every border.
func survey(form landform, corner point) *relief {
	const shelf = 60 // units from the border over which the land rises
	land := new(relief)
	for i := range land {
		p := controlPlace(i)
		inland := ramp(0, shelf, corner.x-math.Abs(p.x)) * ramp(0, shelf, corner.z-math.Abs(p.z))
		land[i] = mix(seaBed, min(max(form(p), seaBed), summit), inland)
	}
	return land
}

func (r *relief) at(column, row int) float64 {
	return r[min(max(row, 0), side-1)*side+min(max(column, 0), side-1)]
}

// joinPatches puts each control point on a patch's border midway between its neighbours. Patches then
// meet without a crease, and the blended normal that tilts a tank agrees with the slope under it.
func (r *relief) joinPatches() {
	for _, axis := range [...]struct{ across, along int }{{1, side}, {side, 1}} {
		for border := world.PatchDegree; border < side-1; border += world.PatchDegree {
			for line := range side {
				i := border*axis.across + line*axis.along
				r[i] = (r[i-axis.across] + r[i+axis.across]) / 2
			}
		}
	}
}

// heights fills in the samples between the control points, which give the ground its normals.
func (r *relief) heights() *world.Heights {
	const stride = world.ControlStride
	heights := new(world.Heights)
	for row := range world.Samples {
		for column := range world.Samples {
			i, j := column/stride, row/stride
			u, v := float64(column%stride)/stride, float64(row%stride)/stride
			heights.Set(column, row, float32(mix(mix(r.at(i, j), r.at(i+1, j), u), mix(r.at(i, j+1), r.at(i+1, j+1), u), v)))
		}
	}
	return heights
}

func mix(from, to, share float64) float64 { return from + (to-from)*share }

// ramp eases from 0 where v is at zero to 1 where it is at one. Either end may be the larger.
func ramp(zero, one, v float64) float64 {
	t := min(max((v-zero)/(one-zero), 0), 1)
	return t * t * (3 - 2*t)
}
