package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/gfx"
	"tankarena/client/internal/scene"
	"tankarena/shared/world"
)

const (
	waterTile   = 2 * world.PatchSize
	swellMargin = 2 * waterTile // beyond the arena, where the waves have died away
	seaReach    = 10000

	// The cells of a tile. The wave along z is the longer and lower one.
	waterColumns, waterRows = 8, 4

	textureTile = 9 // units of the water mesh across which its textures repeat
)

// water is a grid of tiles, whose outermost are stretched to the horizon.
type water struct {
	program *gfx.Program
	mesh    *gfx.Mesh
	coarse  *gfx.Mesh    // for the sphere
	wet     []mgl32.Vec4 // x and z of the corners of the tiles that ever show
	seen    []mgl32.Vec4
}

func (r *Renderer) initWater() {
	r.water.program = r.program("water")
	r.water.mesh = r.newGrid(waterColumns, waterRows, gfx.Layout{4})
	r.water.coarse = r.newGrid(waterColumns/4, waterRows/4, gfx.Layout{4})
}

func (w *water) findTiles(l *land) {
	lines := []float32{-seaReach}
	for at := float32(-swellMargin); at < world.Size+swellMargin+waterTile; at += waterTile {
		lines = append(lines, at)
	}
	lines = append(lines, seaReach)

	w.wet = w.wet[:0]
	for row := range len(lines) - 1 {
		for column := range len(lines) - 1 {
			tile := mgl32.Vec4{lines[column], lines[row], lines[column+1], lines[row+1]}
			wet := min(tile[0], tile[1]) < 0 || max(tile[2], tile[3]) > world.Size
			for i := range 4 {
				bounds := l.patches[patchAt(tile[0]+float32(i%2*world.PatchSize), tile[1]+float32(i/2*world.PatchSize))].bounds
				wet = wet || bounds.centre[1]-bounds.half[1] < world.HighWater
			}
			if wet {
				w.wet = append(w.wet, tile)
			}
		}
	}
	w.seen = make([]mgl32.Vec4, 0, len(w.wet))
}

// waterUV returns the matrix that scales and scrolls the water's textures.
func waterUV(seconds float64) mgl32.Mat4 {
	const speedU, speedV = 0.012, 0.007 // repeats per second
	u, v := float32(math.Mod(speedU*seconds, 1)), float32(math.Mod(speedV*seconds, 1))
	return mgl32.Translate3D(u, v, 0).Mul4(mgl32.Scale3D(1.0/textureTile, 1.0/textureTile, 1))
}

func (r *Renderer) drawWater(s *scene.Scene, v *view, main bool) {
	w := &r.water
	w.seen = w.seen[:0]
	for _, tile := range w.wet {
		if v.seesBox(boxBetween(vec3{tile[0], world.LowWater, tile[1]}, vec3{tile[2], world.HighWater, tile[3]})) {
			w.seen = append(w.seen, tile)
		}
	}
	opaque.Apply()
	w.program.Use()
	w.program.SetMat4("uvMatrix", waterUV(s.Seconds))
	mesh := w.mesh
	if !main && !r.settings.plainWay {
		mesh = w.coarse
	}
	gfx.SetInstances(mesh, w.seen)
	r.count(mesh.Draw())
}
