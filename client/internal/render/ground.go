package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/gfx"
	"tankarena/client/internal/scene"
	"tankarena/shared/world"
)

// tile is an instance of shaders/ground.vert: a square part of a patch, or all of it.
type tile struct {
	column, row, u, v float32
	outer             [4]float32
	inner, width      float32
}

type ground struct {
	layers  [len(layerTraits)]layer
	mesh    *gfx.Mesh
	factors [patchCount]float32

	focus, window mgl32.Vec4 // the uniforms of shaders/ground.tese
}

// layer is the tiles that one program draws.
type layer struct {
	program *gfx.Program
	tiles   []tile
}

func (r *Renderer) initGround() {
	g := &r.ground
	for i, has := range layerTraits {
		g.layers[i] = layer{r.program("ground", has.defines()...), make([]tile, 0, patchCount)}
	}
	g.mesh = r.own(gfx.NewMesh(gfx.Layout{2}, gfx.Layout{4, 4, 2}))
	g.mesh.SetVertices(gridPoints(world.PatchDegree, world.PatchDegree, 1, 1))
}

// layerFor returns the cheapest layer that has some traits.
func (g *ground) layerFor(needed traits) *layer {
	return &g.layers[slices.IndexFunc(layerTraits[:], func(has traits) bool { return has&needed == needed })]
}

// layGround lists the tiles to draw in a view.
func (r *Renderer) layGround(s *scene.Scene, v *view, main bool) {
	g := &r.ground
	for i := range g.layers {
		g.layers[i].tiles = g.layers[i].tiles[:0]
	}
	g.focus = mgl32.Vec4{s.Focus[0], s.Focus[2]}
	if main {
		g.focus[2] = 1
		r.layFineSnow(s, v)
	}
	r.layPatches(s, v, main)
	low, high := s.Snow.Window()
	g.window = low.Add(high).Mul(0.5).Vec4(s.Snow.Near.Scale(), s.Snow.Far.Scale())
}

// layPatches lists the patches to draw, nearest first.
func (r *Renderer) layPatches(s *scene.Scene, v *view, main bool) {
	if r.Tessellation == ByError {
		r.chooseFactors(s, v, main)
	}
	l := r.ground.layerFor(whole)
	for i := range r.land.patches {
		bounds := r.land.patches[i].bounds
		if r.settings.plainWay || !drowned(bounds) && v.shows(bounds) {
			l.tiles = append(l.tiles, r.cut(i, v.eye))
		}
	}
	if main {
		r.Stats.Patches = len(l.tiles)
	}
	away := func(t tile) float32 {
		return r.land.patches[int(t.row)*perSide+int(t.column)].middle.Sub(v.eye).LenSqr()
	}
	slices.SortFunc(l.tiles, func(a, b tile) int { return cmp.Compare(away(a), away(b)) })
}

// drowned reports whether the water always hides some ground.
func drowned(ground box) bool { return ground.centre[1]+ground.half[1] < world.LowWater }

func (r *Renderer) drawLayers(layers []layer, state gfx.State) {
	g := &r.ground
	state.Clip = true  // the hole for the fine snow
	state.Uncut = true // or an eye beside a cliff would see into it
	state.Apply()
	focus := g.focus
	if state.Wireframe {
		focus[3] = 1
	}
	for _, l := range layers {
		if len(l.tiles) == 0 {
			continue
		}
		l.program.Use()
		l.program.SetVec4("focus", focus)
		l.program.SetVec4("snowWindow", g.window)
		g.mesh.SetInstances(l.tiles)
		g.mesh.DrawPatches()
		var triangles int
		for i := range l.tiles {
			triangles += l.tiles[i].triangles()
		}
		r.count(triangles)
	}
}
