package render

import (
	"image"
	"slices"

	"tankarena/client/internal/gfx"
	"tankarena/client/internal/ui"
)

// Overlay draws one ui.Canvas over the window's picture, at the window's full size.
type Overlay struct {
	forGlyphs, forPictures *gfx.Program
	mesh                   *gfx.Mesh
	atlas                  *gfx.Texture
	pictures               map[*image.RGBA]*gfx.Texture
}

// NewOverlay needs a current context.
func NewOverlay() (*Overlay, error) {
	forGlyphs, err := gfx.NewProgram("overlay")
	if err != nil {
		return nil, err
	}
	forPictures, err := gfx.NewProgram("overlay", "PICTURE")
	if err != nil {
		forGlyphs.Delete()
		return nil, err
	}
	return &Overlay{
		forGlyphs:   forGlyphs,
		forPictures: forPictures,
		mesh:        gfx.NewMesh(gfx.Layout{2, 2, 4}, nil),
		// Glyphs are drawn texel for pixel.
		atlas:    gfx.NewTexture(gfx.R8, ui.AtlasSide, ui.AtlasSide, gfx.Sampling{Filter: gfx.Nearest}),
		pictures: map[*image.RGBA]*gfx.Texture{},
	}, nil
}

// Draw draws the canvas in one call for each of its batches.
func (o *Overlay) Draw(canvas *ui.Canvas, width, height int) {
	if atlas := &canvas.Atlas; !atlas.Changed.Empty() {
		first := atlas.Pixels.PixOffset(atlas.Changed.Min.X, atlas.Changed.Min.Y)
		o.atlas.Upload(atlas.Changed, atlas.Pixels.Pix[first:], atlas.Pixels.Stride)
		atlas.Changed = image.Rectangle{}
	}
	gfx.Window(width, height).Bind()
	gfx.State{Blend: true}.Apply()
	o.mesh.SetVertices(canvas.Vertices)
	o.mesh.SetIndices(canvas.Indices)
	for _, batch := range canvas.Batches {
		program, texture := o.forGlyphs, o.atlas
		if batch.Picture != nil {
			program, texture = o.forPictures, o.texture(batch.Picture)
		}
		program.Use()
		program.SetMat4("projection", canvas.Projection())
		texture.Bind(0)
		o.mesh.DrawIndices(batch.First, batch.Count)
	}
	o.keepPicturesOf(canvas.Batches)
}

func (o *Overlay) texture(picture *image.RGBA) *gfx.Texture {
	if o.pictures[picture] == nil {
		o.pictures[picture] = gfx.NewPicture(picture, gfx.Sampling{Filter: gfx.Linear})
	}
	return o.pictures[picture]
}

// keepPicturesOf frees the textures that no batch uses.
func (o *Overlay) keepPicturesOf(batches []ui.Batch) {
	for picture, texture := range o.pictures {
		if !slices.ContainsFunc(batches, func(b ui.Batch) bool { return b.Picture == picture }) {
			texture.Delete()
			delete(o.pictures, picture)
		}
	}
}

// Delete frees what the overlay holds.
func (o *Overlay) Delete() {
	o.keepPicturesOf(nil)
	o.forGlyphs.Delete()
	o.forPictures.Delete()
	o.mesh.Delete()
	o.atlas.Delete()
}
