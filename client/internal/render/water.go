package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/gfx"
	"tankarena/client/internal/scene"
	"tankarena/shared/world"
)

const (
	swellMargin = 4 * world.PatchSize // beyond the arena, where the waves have died away
	seaReach    = 10000
	seaOverlap  = 2 // of the pieces of water that share no vertices, so that no crack shows between them

	// The cells of a tile. The wave along z is the longer and lower one.
	waterColumns, waterRows = 8, 4

	textureTile = 9 // units of the water mesh across which its textures repeat
)

// water is a grid of tiles whose lines run right across it, so that neighbours always share whole edges.
type water struct {
	program *gfx.Program
	mesh    *gfx.Mesh
	sea     *gfx.Mesh // flat, all round the waves
	xs, zs  []float32
	tiles   []mgl32.Vec4 // x and z of their corners
}

func (r *Renderer) initWater() {
	const lines = perSide + 16
	r.water = water{xs: make([]float32, 0, lines), zs: make([]float32, 0, lines),
		program: r.program("water"), mesh: r.newGrid(waterColumns, waterRows, gfx.Layout{4}), tiles: make([]mgl32.Vec4, 0, patchCount)}
	const low, high = -swellMargin, world.Size + swellMargin
	r.water.sea = r.newGrid(1, 1, gfx.Layout{4})
	r.water.sea.SetInstances([]mgl32.Vec4{
		{-seaReach, -seaReach, high + seaOverlap, low}, {high, -seaReach, seaReach, high + seaOverlap},
		{low - seaOverlap, high, seaReach, seaReach}, {-seaReach, low - seaOverlap, low, seaReach},
	})
}

// waterLines appends the grid's lines on one axis: every patch's border near the focus, and fewer farther off.
func waterLines(lines []float32, focus, fineness float32) []float32 {
	const near, middle = 72, 330
	for i := 0; i*world.PatchSize < world.Size+3*swellMargin; i++ {
		at := float32(i*world.PatchSize - swellMargin)
		if away := abs(at - focus); i%4 == 0 || i%2 == 0 && away < middle*fineness || away < near*fineness {
			lines = append(lines, at)
		}
	}
	lines[0] -= seaOverlap
	lines[len(lines)-1] += seaOverlap
	return lines
}

// showsWater reports whether a view may see waves anywhere in a tile.
func (l *land) showsWater(v *view, tile mgl32.Vec4) bool {
	if min(tile[0], tile[1]) < 0 || max(tile[2], tile[3]) > world.Size {
		return v.shows(waves(tile))
	}
	for z := tile[1]; z < tile[3]; z += world.PatchSize {
		for x := tile[0]; x < tile[2]; x += world.PatchSize {
			ground := l.patches[patchAt(x, z)].bounds
			if ground.bottom() < world.HighWater && v.shows(waves(mgl32.Vec4{x, z, x + world.PatchSize, z + world.PatchSize})) {
				return true
			}
		}
	}
	return false
}

func waves(tile mgl32.Vec4) box {
	return boxBetween(vec3{tile[0], world.LowWater, tile[1]}, vec3{tile[2], world.HighWater, tile[3]})
}

// waterUV returns the matrix that scales and scrolls the water's textures.
func waterUV(seconds float64) mgl32.Mat4 {
	const speedU, speedV = 0.012, 0.007 // repeats per second
	u, v := float32(math.Mod(speedU*seconds, 1)), float32(math.Mod(speedV*seconds, 1))
	return mgl32.Translate3D(u, v, 0).Mul4(mgl32.Scale3D(1.0/textureTile, 1.0/textureTile, 1))
}

func (r *Renderer) drawWater(s *scene.Scene, v *view, main bool) {
	w := &r.water
	var fineness float32
	if main || r.settings.plainWay {
		fineness = 1
	}
	w.xs, w.zs, w.tiles = waterLines(w.xs[:0], s.Focus[0], fineness), waterLines(w.zs[:0], s.Focus[2], fineness), w.tiles[:0]
	for row := range len(w.zs) - 1 {
		for column := range len(w.xs) - 1 {
			if tile := (mgl32.Vec4{w.xs[column], w.zs[row], w.xs[column+1], w.zs[row+1]}); r.land.showsWater(v, tile) {
				w.tiles = append(w.tiles, tile)
			}
		}
	}
	opaque.Apply()
	w.program.Use()
	w.program.SetMat4("uvMatrix", waterUV(s.Seconds))
	w.mesh.SetInstances(w.tiles)
	r.count(w.mesh.Draw())
	r.count(w.sea.Draw())
}
