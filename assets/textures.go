package assets

import (
	"image"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
)

// GrainSide is the texels along Grain.
const GrainSide = 512

// These textures tile. They hold data for shaders rather than colours; slopes are centred on a half.
var (
	// Grain is the ground's detail, under a sun that lies along u. It holds how far drifts of snow
	// face the sun, the same for broken rock, the rock's tone, and how well the rock holds snow.
	Grain = sync.OnceValue(func() *image.RGBA {
		l := newLattice(1)
		drifts := newHeights(GrainSide, func(u, v float32) float32 {
			crest := 1 - mgl32.Abs(l.smooth(2*u+v+0.09*l.smooth(u, v, 7), v-u, 5))
			return 0.3*crest*crest*crest + 0.3*l.layered(u, v, 7, 2) + 0.022*l.smooth(2*u, v, 47)
		})
		return render(GrainSide, func(u, v float32) mgl32.Vec4 {
			rough := l.smooth(u, v, 50)
			slab, crack := l.shard(u+0.003*rough, v, 17)
			chip, _ := l.shard(u, v+0.003*rough, 53)
			return mgl32.Vec4{
				0.5 + 2.8*drifts.fall(u, v)[0],
				0.6*slab[2] + 0.4*chip[2],
				(0.3 + 0.3*slab[3] + 0.35*chip[3] + 0.08*rough) * mix(0.5, 1, ramp(0, 0.12, crack)),
				0.5 + 0.14*(slab[0]-0.5) + 0.14*(chip[0]-0.5) + 0.22*l.layered(u, v, 5, 2) + 0.03*rough,
			}
		})
	})

	// Ripples is small waves: slope in red and green, and a lace of foam in blue.
	Ripples = sync.OnceValue(func() *image.RGBA {
		l := newLattice(3)
		waves := newHeights(256, func(u, v float32) float32 { return l.layered(u, 2*v, 5, 3) })
		return render(256, func(u, v float32) mgl32.Vec4 {
			_, border := l.shard(u+0.02*l.smooth(u, v, 9), v+0.02*l.smooth(v, u, 9), 14)
			return waves.fall(u, v).Add(mgl32.Vec2{0.5, 0.5}).Vec4(ramp(0.6, 0, border), 1)
		})
	})

	// Lava is a dark crust with glowing cracks, in colour.
	Lava = sync.OnceValue(func() *image.RGBA {
		l := newLattice(4)
		return render(256, func(u, v float32) mgl32.Vec4 {
			_, crack := l.shard(u+0.025*l.layered(u, v, 8, 2), v+0.025*l.layered(v, u, 8, 2), 24)
			vent := ramp(0.05, 0.9, l.layered(u, v, 5, 3))
			heat := vent * (0.22*vent + 0.78*ramp(0.05+0.2*vent, 0, crack))
			return mgl32.Vec4{heat, 0.4 * heat * heat, 0.05 * heat, 1}
		})
	})

	// Clouds is cover in red, and in green how far it faces a sun that lies along u.
	Clouds = sync.OnceValue(func() *image.RGBA {
		l := newLattice(5)
		cover := newHeights(512, func(u, v float32) float32 { return l.layered(u, v, 4, 5) })
		return render(512, func(u, v float32) mgl32.Vec4 {
			here := cover.at(u, v)
			return mgl32.Vec4{here, 0.75 + 1.1*(here-cover.at(u+0.012, v)) - 0.3*here}
		})
	})
)

// heights is a tiling field, sampled once for each texel so that its neighbours are cheap.
type heights struct {
	side   int
	values []float32
}

func newHeights(side int, height func(u, v float32) float32) heights {
	h := heights{side, make([]float32, side*side)}
	for i := range h.values {
		h.values[i] = height(float32(i%side)/float32(side), float32(i/side)/float32(side))
	}
	return h
}

func (h heights) at(u, v float32) float32 {
	return h.values[int((v+1)*float32(h.side))%h.side*h.side+int((u+1)*float32(h.side))%h.side]
}

// fall returns how much the field drops over two texels, along u and along v.
func (h heights) fall(u, v float32) mgl32.Vec2 {
	texel := 1 / float32(h.side)
	return mgl32.Vec2{h.at(u-texel, v) - h.at(u+texel, v), h.at(u, v-texel) - h.at(u, v+texel)}
}
