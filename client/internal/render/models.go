package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/assets"
	"tankarena/client/internal/gfx"
	"tankarena/client/internal/scene"
)

// The radius in pixels from which a model gets each detail.
const (
	finePixels  = 58
	plainPixels = 18
	leastPixels = 1

	// Things smaller than litterRadius are many, so they shrink away well before they are a pixel.
	litterRadius = 5
	litterPixels = 3.5
)

// instance is the instance of shaders/piece.glsl.
type instance struct {
	rows               [3]mgl32.Vec4
	paint              vec3
	shade              float32
	char, flash, tread float32
	cell               vec3
	brightness         float32
}

// batch is a mesh, and the places where it is to be drawn next.
type batch struct {
	mesh      *gfx.Mesh
	instances []instance
}

// shape is an assets.Shape on the GPU.
type shape struct {
	bounds  box
	batches [assets.Details]*batch // nil where it is empty
}

type models struct {
	program *gfx.Program
	lesser  *gfx.Program // for scenery, and for tanks that are not close
	shapes  map[*assets.Shape]*shape
	batches [assets.Details][]*batch
}

func (r *Renderer) initModels() {
	r.models = models{program: r.program("model"), shapes: map[*assets.Shape]*shape{}}
	if r.models.lesser = r.models.program; r.settings.software {
		r.models.lesser = r.program("model", "VERTEX_SHADOWS")
	}
	for _, model := range assets.Models() {
		for _, part := range model.Parts {
			if r.models.shapes[part.Shape] == nil {
				r.loadShape(part.Shape)
			}
		}
	}
}

func (r *Renderer) loadShape(meshes *assets.Shape) {
	loaded := &shape{bounds: boxBetween(meshes.Bounds())}
	for detail, mesh := range meshes {
		if len(mesh.Indices) == 0 {
			continue
		}
		b := &batch{r.own(gfx.NewMesh(gfx.Layout{3, 3, 3, 4}, gfx.Layout{4, 4, 4, 4, 3, 4})), make([]instance, 0, 128)}
		b.mesh.SetVertices(mesh.Vertices)
		b.mesh.SetIndices(mesh.Indices)
		loaded.batches[detail], r.models.batches[detail] = b, append(r.models.batches[detail], b)
	}
	r.models.shapes[meshes] = loaded
}

// gather queues the pieces whose images in a cell are in view, each at the detail that its size calls for.
func (r *Renderer) gather(v *view, pieces []scene.Piece, in cell) {
	for i := range pieces {
		p := &pieces[i]
		centre := in.image(p.Centre)
		if !v.sees(centre, p.Radius) || p.Remote && v.parallel {
			continue
		}
		pixels, scale := v.pixels(centre, p.Radius), float32(1)
		if p.Radius < litterRadius {
			scale = min(pixels/litterPixels-1, 1)
		}
		detail, size := assets.Crude, pixels*r.settings.modelDetail
		switch {
		case pixels < leastPixels || scale <= 0:
			continue
		case size >= finePixels && in.depth <= 2:
			detail = assets.Fine
		case size >= plainPixels:
			detail = assets.Plain
		}
		shape := r.models.shapes[p.Shape]
		if b := shape.batches[detail]; b != nil && (!r.outdoors || v.shows(shape.bounds.moved(&p.Matrix))) {
			b.instances = append(b.instances, r.instanceOf(p, scale, in))
		}
	}
}

func (r *Renderer) instanceOf(p *scene.Piece, scale float32, in cell) instance {
	made := instance{paint: p.Paint, char: p.Char, flash: p.Flash, tread: p.Tread, cell: in.place, brightness: in.brightness}
	for row, m := 0, &p.Matrix; row < len(made.rows); row++ {
		made.rows[row] = mgl32.Vec4{scale * m[row], scale * m[4+row], scale * m[8+row], m[12+row]}
	}
	if r.outdoors {
		made.shade = r.land.shadeAt(p.Centre)
	}
	return made
}

// drawModels draws what has been gathered, and forgets it.
func (r *Renderer) drawModels(program *gfx.Program, state gfx.State) {
	for _, batches := range r.models.batches {
		r.drawBatches(batches, program, state)
	}
}

func (r *Renderer) drawBatches(batches []*batch, program *gfx.Program, state gfx.State) {
	program.Use()
	state.Apply()
	for _, b := range batches {
		if len(b.instances) > 0 {
			b.mesh.SetInstances(b.instances)
			r.count(b.mesh.Draw())
			b.instances = b.instances[:0]
		}
	}
}

// drawVeiled draws the pieces that the camera sees through. Each is drawn into the depth
// buffer first, so that only its nearest faces tint the picture.
func (r *Renderer) drawVeiled(v *view, pieces []scene.Piece) {
	for i := range pieces {
		if pieces[i].Veil == 0 || pieces[i].Veil == 1 {
			continue
		}
		for _, veil := range [...]float32{1, pieces[i].Veil} {
			state := opaque
			state.Veil = veil
			r.gather(v, pieces[i:i+1], homeCell)
			r.drawModels(r.models.lesser, state)
		}
	}
}
