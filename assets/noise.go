package assets

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
)

const latticeSide = 64

// lattice is a table of random numbers in 0..1, behind noises that repeat every unit of u and v.
type lattice [latticeSide * latticeSide]mgl32.Vec4

func newLattice(seed uint64) *lattice {
	random := rand.New(rand.NewPCG(seed, 0))
	l := new(lattice)
	for i := range l {
		l[i] = mgl32.Vec4{random.Float32(), random.Float32(), random.Float32(), random.Float32()}
	}
	return l
}

// cell returns the numbers of a cell, in a lattice cut to a period.
func (l *lattice) cell(column, row, period int) *mgl32.Vec4 {
	return &l[(row+4*period)%period*latticeSide+(column+4*period)%period]
}

// smooth returns a field of about -1..1 with some bumps to a unit.
func (l *lattice) smooth(u, v float32, bumps int) float32 {
	column, x := split(u * float32(bumps))
	row, y := split(v * float32(bumps))
	slope := func(right, down int) float32 {
		c := l.cell(column+right, row+down, bumps)
		return (c[0]-0.5)*(x-float32(right)) + (c[1]-0.5)*(y-float32(down))
	}
	across := ramp(0, 1, x)
	return 4 * mix(mix(slope(0, 0), slope(1, 0), across), mix(slope(0, 1), slope(1, 1), across), ramp(0, 1, y))
}

// layered adds octaves of smooth, each half as strong as the last.
func (l *lattice) layered(u, v float32, bumps, octaves int) (sum float32) {
	for octave := range octaves {
		sum += l.smooth(u, v, bumps<<octave) / float32(int(1)<<octave)
	}
	return sum
}

// shard returns the numbers of the nearest of some scattered points, and how far off the border with the next is.
func (l *lattice) shard(u, v float32, points int) (nearest *mgl32.Vec4, border float32) {
	column, x := split(u * float32(points))
	row, y := split(v * float32(points))
	first, second := float32(9), float32(9)
	for i := range 9 {
		right, down := i%3-1, i/3-1
		c := l.cell(column+right, row+down, points)
		dx, dy := c[0]+float32(right)-x, c[1]+float32(down)-y
		if away := dx*dx + dy*dy; away < first {
			first, second, nearest = away, first, c
		} else if away < second {
			second = away
		}
	}
	return nearest, sqrt(second) - sqrt(first)
}

// render fills a square picture from a function of 0..1 in both directions, whose results are 0..1.
func render(side int, texel func(u, v float32) mgl32.Vec4) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		for channel, value := range texel((float32(i%side)+0.5)/float32(side), (float32(i/side)+0.5)/float32(side)) {
			picture.Pix[4*i+channel] = uint8(255*mgl32.Clamp(value, 0, 1) + 0.5)
		}
	}
	return picture
}

func split(x float32) (whole int, fraction float32) {
	floor := math.Floor(float64(x))
	return int(floor), x - float32(floor)
}

func mix(a, b, share float32) float32 { return a + (b-a)*share }
func sqrt(x float32) float32          { return float32(math.Sqrt(float64(x))) }

// ramp eases from 0 at one value to 1 at another.
func ramp(from, to, x float32) float32 {
	t := mgl32.Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}
