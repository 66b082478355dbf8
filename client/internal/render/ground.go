package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/gfx"
	"tankarena/client/internal/scene"
	"tankarena/client/internal/snow"
	"tankarena/shared/world"
)

// The fine snow round the focus is the same patches, cut into tiles so that their vertices can be closer
// than one patch's may be. See shaders/ground.tese for how it meets the rest.
const (
	tilesPerPatch = 8
	tileSize      = world.PatchSize / tilesPerPatch
	fineRadius    = 30 // prints have their full depth this far out
	tileRadius    = 38
	nearRadius    = 56 // prints are shaded from the fine picture this far out
	hollowDepth   = snow.Deepest + 0.35
)

// tile is an instance of shaders/ground.vert: a square part of a patch, or all of it.
type tile struct {
	column, row, u, v float32
	outer             [4]float32
	inner, width      float32
}

type ground struct {
	near, far           *gfx.Program // with the fine snow and normals by the vertex; without it, and with normals by the pixel
	mesh                *gfx.Mesh
	factors             [patchCount]float32
	nearTiles, farTiles []tile
}

func (r *Renderer) initGround() {
	g := &r.ground
	g.near, g.far = r.program("ground", "NEAR"), r.program("ground")
	g.mesh = own(r, gfx.NewMesh(gfx.Layout{2}, gfx.Layout{4, 4, 2}))
	gfx.SetVertices(g.mesh, gridPoints(world.PatchDegree, world.PatchDegree, 1, 1))
	g.nearTiles, g.farTiles = make([]tile, 0, patchCount), make([]tile, 0, patchCount)
}

func (r *Renderer) drawGround(s *scene.Scene, v *view, main bool) {
	g := &r.ground
	g.nearTiles, g.farTiles = g.nearTiles[:0], g.farTiles[:0]
	focus := mgl32.Vec4{s.Focus[0], s.Focus[2]}
	if main {
		focus[2] = 1
		r.layFineSnow(s.Focus, s.Snow.Near, v)
	}
	r.layPatches(s, v, main)

	low, high := s.Snow.Window()
	window := low.Add(high).Mul(0.5).Vec4(s.Snow.Near.Scale(), s.Snow.Far.Scale())
	opaque.Apply()
	r.drawTiles(g.near, g.nearTiles, focus, window)
	r.drawTiles(g.far, g.farTiles, focus, window)
	if main && r.Wireframe {
		focus[3] = 1
		gfx.State{DepthTest: true, Cull: gfx.CullBack, Wireframe: true, Veil: 0.65}.Apply()
		r.drawTiles(g.near, g.nearTiles, focus, window)
		r.drawTiles(g.far, g.farTiles, focus, window)
	}
}

// layPatches lists the patches to draw, nearest first.
func (r *Renderer) layPatches(s *scene.Scene, v *view, main bool) {
	g := &r.ground
	if r.Tessellation == ByError {
		r.chooseFactors(s, v, main)
	}
	fine := len(g.nearTiles)
	for i := range r.land.patches {
		bounds := r.land.patches[i].bounds
		if drowned := bounds.centre[1]+bounds.half[1] < world.LowWater; !r.settings.plainWay && (drowned || !v.seesBox(bounds)) {
			continue
		}
		if t := r.cut(i, v.eye); main && t.inner >= nearFactor && bounds.distance(bounds.level(s.Focus)) < nearRadius {
			g.nearTiles = append(g.nearTiles, t)
		} else {
			g.farTiles = append(g.farTiles, t)
		}
	}
	if main {
		r.Stats.Patches = len(g.nearTiles) - fine + len(g.farTiles)
	}
	away := func(t tile) float32 {
		return r.land.patches[int(t.row)*perSide+int(t.column)].middle.Sub(v.eye).LenSqr()
	}
	nearestFirst := func(a, b tile) int { return cmp.Compare(away(a), away(b)) }
	slices.SortFunc(g.nearTiles[fine:], nearestFirst)
	slices.SortFunc(g.farTiles, nearestFirst)
}

// layFineSnow lists the tiles round the focus.
func (r *Renderer) layFineSnow(focus vec3, prints *snow.Picture, v *view) {
	const tiles, reach = perSide * tilesPerPatch, tileRadius/tileSize + 1
	middle := func(column, row int) vec3 { return vec3{float32(column) + 0.5, 0, float32(row) + 0.5}.Mul(tileSize) }
	away := func(column, row int) float32 {
		b := box{middle(column, row), vec3{tileSize / 2, 0, tileSize / 2}}
		return b.distance(b.level(focus))
	}
	// Close vertices would all lie flat on fresh snow, and beyond the fine radius the tiles are only a border.
	factor := func(column, row int) float32 {
		at := middle(column, row)
		if away(column, row) > fineRadius || prints.Fresh(mgl32.Vec2{at[0], at[2]}, tileSize/2+snow.NearWidth/snow.NearSide) {
			return tileSize / 2
		}
		return tileSize / r.settings.snowSpacing
	}
	middleColumn, middleRow := int(focus[0]/tileSize), int(focus[2]/tileSize)
	for row := max(middleRow-reach, 0); row <= min(middleRow+reach, tiles-1); row++ {
		for column := max(middleColumn-reach, 0); column <= min(middleColumn+reach, tiles-1); column++ {
			at := middle(column, row)
			at[1] = r.land.world.Ground.Height(at[0], at[2])
			rise := r.land.patches[patchAt(at[0], at[2])].steepest*tileSize/2 + hollowDepth
			if away(column, row) > tileRadius || !v.seesBox(box{at, vec3{tileSize / 2, rise, tileSize / 2}}) {
				continue
			}
			t := tile{
				column: float32(column / tilesPerPatch), row: float32(row / tilesPerPatch), width: 1.0 / tilesPerPatch,
				u: float32(column%tilesPerPatch) / tilesPerPatch, v: float32(row%tilesPerPatch) / tilesPerPatch, inner: factor(column, row),
			}
			for edge, step := range neighbours {
				t.outer[edge] = max(t.inner, factor(column+step[0], row+step[1]))
			}
			r.ground.nearTiles = append(r.ground.nearTiles, t)
		}
	}
}

func (r *Renderer) drawTiles(program *gfx.Program, tiles []tile, focus, window mgl32.Vec4) {
	if len(tiles) == 0 {
		return
	}
	program.Use()
	program.SetVec4("focus", focus)
	program.SetVec4("snowWindow", window)
	gfx.SetInstances(r.ground.mesh, tiles)
	r.ground.mesh.DrawPatches()
	var triangles int
	for i := range tiles {
		triangles += tiles[i].triangles()
	}
	r.count(triangles)
}
