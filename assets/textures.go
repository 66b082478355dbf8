package assets

import (
	"image"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
)

// These textures tile. They hold data for shaders rather than colours; slopes are centred on a half.
var (
	// Drifts is wind-blown snow: slope in red and green, broad patches in blue, glints in alpha.
	Drifts = sync.OnceValue(func() *image.RGBA {
		l := newLattice(1)
		height := func(u, v float32) float32 {
			dunes := 1 - mgl32.Abs(l.smooth(u+v+0.05*l.smooth(u, v, 5), 2*v, 4))
			return 0.5*dunes*dunes + 0.22*l.layered(u, v, 8, 2) + 0.03*l.smooth(u, v, 60)
		}
		picture := relief(256, 12, height)
		for i := range len(picture.Pix) / 4 {
			u, v := float32(i%256)/256, float32(i/256)/256
			picture.Pix[4*i+2] = uint8(128 + 60*l.layered(u, v, 4, 3))
			if l[(i*i/7+i)%len(l)][3] > 0.99 {
				picture.Pix[4*i+3] = 255
			}
		}
		return picture
	})

	// Crags is broken rock: slope in red and green, tone in blue, and in alpha how well it holds snow.
	Crags = sync.OnceValue(func() *image.RGBA {
		l := newLattice(2)
		return render(384, func(u, v float32) mgl32.Vec4 {
			slab, crack := l.shard(u+0.012*l.smooth(u, v, 12), v, 11)
			chip, _ := l.shard(u, v, 37)
			slopeX, slopeZ := 0.7*slab[2]+0.3*chip[2], 0.7*slab[3]+0.3*chip[3]
			return mgl32.Vec4{
				slopeX, slopeZ,
				(0.3 + 0.4*slab[0] + 0.3*chip[1]) * mix(0.55, 1, ramp(0, 0.08, crack)),
				0.5 + 0.3*(slab[1]-0.5) + 0.25*(chip[0]-0.5) + 0.2*l.layered(u, v, 6, 2),
			}
		})
	})

	// Ripples is small waves: slope in red and green, and a lace of foam in blue.
	Ripples = sync.OnceValue(func() *image.RGBA {
		l := newLattice(3)
		picture := relief(256, 9, func(u, v float32) float32 { return l.layered(u, 2*v, 5, 3) })
		for i := range len(picture.Pix) / 4 {
			u, v := float32(i%256)/256, float32(i/256)/256
			_, border := l.shard(u+0.02*l.smooth(u, v, 9), v+0.02*l.smooth(v, u, 9), 18)
			picture.Pix[4*i+2] = uint8(255 * ramp(0.6, 0, border))
		}
		return picture
	})

	// Lava is a dark crust with glowing cracks, in colour.
	Lava = sync.OnceValue(func() *image.RGBA {
		l := newLattice(4)
		return render(256, func(u, v float32) mgl32.Vec4 {
			_, crack := l.shard(u+0.025*l.layered(u, v, 8, 2), v+0.025*l.layered(v, u, 8, 2), 14)
			vent := ramp(0.05, 0.75, l.layered(u, v, 3, 2))
			heat := vent * (0.22*vent + 0.78*ramp(0.05+0.2*vent, 0, crack))
			return mgl32.Vec4{heat, 0.4 * heat * heat, 0.05 * heat, 1}
		})
	})

	// Clouds is cover in red, and in green the cover a little way along u, for shading.
	Clouds = sync.OnceValue(func() *image.RGBA {
		l := newLattice(5)
		picture := render(256, func(u, v float32) mgl32.Vec4 { return mgl32.Vec4{0.5 + 0.36*l.layered(u, v, 4, 5)} })
		for i := range len(picture.Pix) / 4 {
			picture.Pix[4*i+1] = picture.Pix[4*(i&^255|(i+3)&255)]
		}
		return picture
	})
)

// relief returns a tiling picture with the slopes of a height field in red and green.
func relief(side int, steepness float32, height func(u, v float32) float32) *image.RGBA {
	heights := make([]float32, side*side)
	for i := range heights {
		heights[i] = height(float32(i%side)/float32(side), float32(i/side)/float32(side))
	}
	return render(side, func(u, v float32) mgl32.Vec4 {
		at := func(right, down int) float32 {
			return heights[(int(v*float32(side))+down+side)%side*side+(int(u*float32(side))+right+side)%side]
		}
		return mgl32.Vec4{0.5 + steepness*(at(-1, 0)-at(1, 0))/8, 0.5 + steepness*(at(0, -1)-at(0, 1))/8}
	})
}
