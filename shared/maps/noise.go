package maps

import (
	"math"
	"math/rand/v2"
)

const noiseSide = 32

// noise is a smooth random field of about -1 to 1, made of a lattice of random slopes.
type noise [noiseSide * noiseSide]point

func newNoise(random *rand.Rand) *noise {
	n := new(noise)
	for i := range n {
		n[i] = polar(1.6, random.Float64()*2*math.Pi)
	}
	return n
}

// at returns the field with bumps about a given size across.
func (n *noise) at(p point, size float64) float64 {
	// Each size has its own offset and a slant, so that lattices line up with nothing.
	x, z := (0.8*p.x+0.6*p.z)/size+size*0.37, (0.8*p.z-0.6*p.x)/size+size*0.71
	left, top := math.Floor(x), math.Floor(z)
	corner := func(column, row float64) float64 {
		return n[int(row)&(noiseSide-1)*noiseSide+int(column)&(noiseSide-1)].dot(point{x - column, z - row})
	}
	u := ramp(0, 1, x-left)
	return mix(mix(corner(left, top), corner(left+1, top), u), mix(corner(left, top+1), corner(left+1, top+1), u), ramp(0, 1, z-top))
}

// rolling adds two finer layers to the field.
func (n *noise) rolling(p point, size float64) float64 {
	return 0.7*n.at(p, size) + 0.33*n.at(p, size/2.1) + 0.14*n.at(p, size/4.3)
}

// craggy returns 0 to 1, with sharp crests and round gullies.
func (n *noise) craggy(p point, size float64) float64 {
	coarse, fine := 1-math.Abs(n.at(p, size)), 1-math.Abs(n.at(p, size/2.2))
	return coarse * coarse * (0.7 + 0.3*fine)
}

// warp moves a point by up to a distance, which bends straight shapes into natural ones.
func (n *noise) warp(p point, size, distance float64) point {
	return p.add(point{n.at(p, size), n.at(p, size*1.13)}.mul(distance))
}

func between(random *rand.Rand, low, high float64) float64 { return mix(low, high, random.Float64()) }
