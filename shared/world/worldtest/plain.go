// Package worldtest has a world of simple shapes, on which tests can work out what should happen.
package worldtest

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/world"
)

// Where things are on the plain.
const (
	Level        = 170 // of its ground
	RidgeX       = 792 // a steep ridge runs along z here
	PassZ        = 840 // the ridge has its one gap here
	SeaZ         = 900 // beyond this the ground drops into the sea
	TreeX, TreeZ = 300, 700
)

// Plain returns the world.
var Plain = sync.OnceValue(func() *world.World {
	heights := new(world.Heights)
	for row := range world.Samples {
		for column := range world.Samples {
			x, z := float32(column*world.CellSize), float32(row*world.CellSize)
			ridge := min(50-2*mgl32.Abs(x-RidgeX), 2*(mgl32.Abs(z-PassZ)-36))
			heights.Set(column, row, Level+max(ridge, 0)-mgl32.Clamp(z-SeaZ, 0, 45))
		}
	}
	return &world.World{
		Name:        "plain",
		Ground:      world.NewGround(heights),
		Trees:       []world.Tree{{Position: mgl32.Vec3{TreeX, Level, TreeZ}}},
		Sphere:      mgl32.Vec3{504, Level + 28, 504},
		ReturnPoint: mgl32.Vec3{504, Level + 42, 580},
	}
})
