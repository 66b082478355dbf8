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

// survey samples a landform, sinking it into open sea along every border.
func survey(form landform) *relief {
	const shelf = 60 // units from the border over which the land rises
	land := new(relief)
	for i := range land {
		p := controlPlace(i)
		inland := ramp(0, shelf, world.Size/2-math.Abs(p.x)) * ramp(0, shelf, world.Size/2-math.Abs(p.z))
		land[i] = mix(seaBed, min(max(form(p), seaBed), summit), inland)
	}
	return land
}

func (r *relief) at(column, row int) float64 {
	return r[min(max(row, 0), side-1)*side+min(max(column, 0), side-1)]
}

// heights fills in the samples between the control points, which give the ground its normals.
func (r *relief) heights() *world.Heights {
	const stride = world.ControlStride
	heights := new(world.Heights)
	for row := range world.Samples {
		var line [side + 4]float64 // from column -1
		above, v := row/stride, float64(row%stride)/stride
		for i := range line {
			line[i] = spline(r.at(i-1, above-1), r.at(i-1, above), r.at(i-1, above+1), r.at(i-1, above+2), v)
		}
		for column := range world.Samples {
			near := line[column/stride:]
			heights.Set(column, row, float32(spline(near[0], near[1], near[2], near[3], float64(column%stride)/stride)))
		}
	}
	return heights
}

// spline is the Catmull-Rom curve from b to c.
func spline(a, b, c, d, t float64) float64 {
	leaving, arriving := (c-a)/2-(c-b), (d-b)/2-(c-b)
	return mix(b, c, t) + t*(1-t)*mix(leaving, -arriving, t)
}

func mix(from, to, share float64) float64 { return from + (to-from)*share }

// ramp eases from 0 where v is at zero to 1 where it is at one. Either end may be the larger.
func ramp(zero, one, v float64) float64 {
	t := min(max((v-zero)/(one-zero), 0), 1)
	return t * t * (3 - 2*t)
}
