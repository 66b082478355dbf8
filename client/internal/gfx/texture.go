package gfx

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Format is how a texture's texels are stored, and how Go hands them over.
type Format struct {
	internal     int32
	layout, kind uint32
}

// The formats in use.
var (
	RGBA8    = Format{gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE}
	BGRA8    = Format{gl.RGBA, gl.BGRA, gl.UNSIGNED_BYTE} // a window's order, which Mesa keeps only if no size is named
	R8       = Format{gl.R8, gl.RED, gl.UNSIGNED_BYTE}
	Signed16 = Format{gl.R16_SNORM, gl.RED, gl.SHORT}
	RGBA32F  = Format{gl.RGBA32F, gl.RGBA, gl.FLOAT}
	depth16  = Format{gl.DEPTH_COMPONENT16, gl.DEPTH_COMPONENT, gl.UNSIGNED_SHORT}
)

// Filter is how a texture is read between and across texels.
type Filter int32

const (
	Nearest    Filter = gl.NEAREST
	Linear     Filter = gl.LINEAR
	NearestMip Filter = gl.LINEAR_MIPMAP_NEAREST
	Trilinear  Filter = gl.LINEAR_MIPMAP_LINEAR
)

// Sampling is how a texture is read.
type Sampling struct {
	Filter Filter
	Repeat bool // otherwise it clamps to its edge
}

// Texture is a 2D texture, a cube map or a shadow map.
type Texture struct {
	Width, Height int
	id, target    uint32
	format        Format
}

// NewTexture returns a 2D texture with undefined texels.
func NewTexture(format Format, width, height int, sampling Sampling) *Texture {
	t := newTexture(gl.TEXTURE_2D, format, width, height, sampling)
	t.allocate(gl.TEXTURE_2D, 0)
	return t
}

// NewShadowMap returns square layers of depths, for a sampler2DArrayShadow.
func NewShadowMap(side, layers int) *Texture {
	t := newTexture(gl.TEXTURE_2D_ARRAY, depth16, side, side, Sampling{Filter: Linear})
	gl.TexImage3D(t.target, 0, depth16.internal, int32(side), int32(side), int32(layers), 0, depth16.layout, depth16.kind, nil)
	gl.TexParameteri(t.target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	return t
}

// NewPicture returns a texture of a picture's bytes, with mipmaps if its filter needs them.
func NewPicture(picture *image.RGBA, sampling Sampling) *Texture {
	t := NewTexture(RGBA8, picture.Rect.Dx(), picture.Rect.Dy(), sampling)
	t.Upload(t.Bounds(), picture.Pix, picture.Stride/4)
	if sampling.Filter == NearestMip || sampling.Filter == Trilinear {
		gl.GenerateMipmap(t.target)
	}
	return t
}

// NewCubeMap returns a cube map with some mipmap levels, which are filled by drawing into them.
func NewCubeMap(size, levels int, filter Filter) *Texture {
	t := newTexture(gl.TEXTURE_CUBE_MAP, RGBA8, size, size, Sampling{Filter: filter})
	gl.TexParameteri(t.target, gl.TEXTURE_MAX_LEVEL, int32(levels-1))
	gl.Enable(gl.TEXTURE_CUBE_MAP_SEAMLESS)
	for face := range uint32(6) {
		for level := range levels {
			t.allocate(gl.TEXTURE_CUBE_MAP_POSITIVE_X+face, level)
		}
	}
	return t
}

func newTexture(target uint32, format Format, width, height int, sampling Sampling) *Texture {
	t := &Texture{Width: width, Height: height, target: target, format: format}
	live++
	gl.GenTextures(1, &t.id)
	t.Bind(0)
	magnify, wrap := Linear, int32(gl.CLAMP_TO_EDGE)
	if sampling.Filter == Nearest {
		magnify = Nearest
	}
	if sampling.Repeat {
		wrap = gl.REPEAT
	}
	gl.TexParameteri(target, gl.TEXTURE_MIN_FILTER, int32(sampling.Filter))
	gl.TexParameteri(target, gl.TEXTURE_MAG_FILTER, int32(magnify))
	gl.TexParameteri(target, gl.TEXTURE_WRAP_S, wrap)
	gl.TexParameteri(target, gl.TEXTURE_WRAP_T, wrap)
	return t
}

func (t *Texture) allocate(face uint32, level int) {
	f := t.format
	gl.TexImage2D(face, int32(level), f.internal, int32(t.Width>>level), int32(t.Height>>level), 0, f.layout, f.kind, nil)
}

// Bounds returns the whole texture as a rectangle.
func (t *Texture) Bounds() image.Rectangle { return image.Rect(0, 0, t.Width, t.Height) }

// Upload replaces an area of a 2D texture, which it leaves bound to unit 0.
// The area's first texel is data[0], and its rows are stride texels apart.
func (t *Texture) Upload[T any](area image.Rectangle, data []T, stride int) {
	t.Bind(0)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(stride))
	gl.TexSubImage2D(t.target, 0, int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()),
		t.format.layout, t.format.kind, unsafe.Pointer(unsafe.SliceData(data)))
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
}

// Bind puts the texture on a unit. Making or filling any texture uses unit 0.
func (t *Texture) Bind(unit int) {
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	gl.BindTexture(t.target, t.id)
}

// Delete frees the texture.
func (t *Texture) Delete() {
	gl.DeleteTextures(1, &t.id)
	live--
}
