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
	nearRadius    = 56    // prints are shaded from the fine picture this far out
	freshError    = 0.025 // units by which a tile with no print may miss the ground
	hollowDepth   = snow.Deepest + 0.35
)

// tile is an instance of shaders/ground.vert: a square part of a patch, or all of it.
type tile struct {
	column, row, u, v float32
	outer             [4]float32
	inner, width      float32
}

type ground struct {
	near    layer // with the fine snow, and normals by the vertex
	fresh   layer // the same, where there is no print to look up
	far     layer // without the fine snow, and with normals by the pixel
	mesh    *gfx.Mesh
	factors [patchCount]float32
}

// layer is the tiles that one program draws.
type layer struct {
	program *gfx.Program
	tiles   []tile
}

func (r *Renderer) initGround() {
	g := &r.ground
	newLayer := func(defines ...string) layer {
		return layer{r.program("ground", defines...), make([]tile, 0, patchCount)}
	}
	g.near, g.fresh, g.far = newLayer("NEAR"), newLayer("NEAR", "FRESH"), newLayer()
	g.mesh = own(r, gfx.NewMesh(gfx.Layout{2}, gfx.Layout{4, 4, 2}))
	gfx.SetVertices(g.mesh, gridPoints(world.PatchDegree, world.PatchDegree, 1, 1))
}

func (r *Renderer) drawGround(s *scene.Scene, v *view, main bool) {
	g := &r.ground
	g.near.tiles, g.fresh.tiles, g.far.tiles = g.near.tiles[:0], g.fresh.tiles[:0], g.far.tiles[:0]
	focus := mgl32.Vec4{s.Focus[0], s.Focus[2]}
	if main {
		focus[2] = 1
		r.layFineSnow(s.Focus, s.Snow.Near, v)
	}
	r.layPatches(s, v, main)

	low, high := s.Snow.Window()
	window := low.Add(high).Mul(0.5).Vec4(s.Snow.Near.Scale(), s.Snow.Far.Scale())
	draw := func(state gfx.State) {
		state.Apply()
		r.drawTiles(g.fresh, focus, window)
		r.drawTiles(g.near, focus, window)
		r.drawTiles(g.far, focus, window)
	}
	draw(opaque)
	if main && r.Wireframe {
		focus[3] = 1
		draw(gfx.State{DepthTest: true, Cull: gfx.CullBack, Wireframe: true, Veil: 0.65})
	}
}

// layPatches lists the patches to draw, nearest first.
func (r *Renderer) layPatches(s *scene.Scene, v *view, main bool) {
	g := &r.ground
	if r.Tessellation == ByError {
		r.chooseFactors(s, v, main)
	}
	fine := len(g.near.tiles)
	for i := range r.land.patches {
		bounds := r.land.patches[i].bounds
		if drowned := bounds.centre[1]+bounds.half[1] < world.LowWater; !r.settings.plainWay && (drowned || !v.seesBox(bounds)) {
			continue
		}
		if t := r.cut(i, v.eye); main && t.inner >= nearFactor && bounds.distance(bounds.level(s.Focus)) < nearRadius {
			g.near.tiles = append(g.near.tiles, t)
		} else {
			g.far.tiles = append(g.far.tiles, t)
		}
	}
	if main {
		r.Stats.Patches = len(g.near.tiles) - fine + len(g.far.tiles)
	}
	away := func(t tile) float32 {
		return r.land.patches[int(t.row)*perSide+int(t.column)].middle.Sub(v.eye).LenSqr()
	}
	nearestFirst := func(a, b tile) int { return cmp.Compare(away(a), away(b)) }
	slices.SortFunc(g.near.tiles[fine:], nearestFirst)
	slices.SortFunc(g.far.tiles, nearestFirst)
}

// layFineSnow lists the tiles round the focus.
func (r *Renderer) layFineSnow(focus vec3, prints *snow.Picture, v *view) {
	const tiles, reach = perSide * tilesPerPatch, tileRadius/tileSize + 1
	middle := func(column, row int) vec3 { return vec3{float32(column) + 0.5, 0, float32(row) + 0.5}.Mul(tileSize) }
	away := func(column, row int) float32 {
		b := box{middle(column, row), vec3{tileSize / 2, 0, tileSize / 2}}
		return b.distance(b.level(focus))
	}
	fresh := func(column, row int) bool {
		at := middle(column, row)
		return prints.Fresh(mgl32.Vec2{at[0], at[2]}, tileSize)
	}
	factor := func(column, row int) float32 {
		const least = tileSize / 2
		most := tileSize / r.settings.snowSpacing
		switch at := middle(column, row); {
		case away(column, row) > fineRadius: // only a border
			return least
		case fresh(column, row): // it need only follow the ground
			return mgl32.Clamp(ceil(sqrt(r.land.patches[patchAt(at[0], at[2])].bend/freshError)/tilesPerPatch), least, most)
		}
		return most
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
			into := &r.ground.near
			if fresh(column, row) {
				into = &r.ground.fresh
			}
			into.tiles = append(into.tiles, t)
		}
	}
}

func (r *Renderer) drawTiles(l layer, focus, window mgl32.Vec4) {
	program, tiles := l.program, l.tiles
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
