package gfx

import (
	"image"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Target is a framebuffer to draw into.
type Target struct {
	Width, Height int
	id            uint32
	colour, depth uint32 // renderbuffers of its own, or 0
}

// Window returns the window's framebuffer, which needs no deleting.
func Window(width, height int) Target { return Target{Width: width, Height: height} }

// NewMultisampledTarget returns a target with RGBA8 colour and depth.
func NewMultisampledTarget(width, height, samples int) *Target {
	t := newTarget(width, height)
	t.colour = t.attachBuffer(gl.COLOR_ATTACHMENT0, gl.RGBA8, samples)
	t.depth = t.attachBuffer(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24, samples)
	return t
}

// NewTextureTarget returns a target that draws into one level of a texture, and of a cube map into one face.
func NewTextureTarget(texture *Texture, face, level int, withDepth bool) *Target {
	t := newTarget(texture.Width>>level, texture.Height>>level)
	side := texture.target
	if side == gl.TEXTURE_CUBE_MAP {
		side = gl.TEXTURE_CUBE_MAP_POSITIVE_X + uint32(face)
	}
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, side, texture.id, int32(level))
	if withDepth {
		t.depth = t.attachBuffer(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24, 0)
	}
	return t
}

// NewShadowTarget returns a target with no colour, whose depth is one layer of a shadow map.
func NewShadowTarget(shadowMap *Texture, layer int) *Target {
	t := newTarget(shadowMap.Width, shadowMap.Height)
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)
	gl.FramebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, shadowMap.id, 0, int32(layer))
	return t
}

func newTarget(width, height int) *Target {
	t := &Target{Width: width, Height: height}
	live++
	gl.GenFramebuffers(1, &t.id)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.id)
	return t
}

func (t *Target) attachBuffer(attachment, format uint32, samples int) (buffer uint32) {
	gl.GenRenderbuffers(1, &buffer)
	gl.BindRenderbuffer(gl.RENDERBUFFER, buffer)
	gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, int32(samples), format, int32(t.Width), int32(t.Height))
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer)
	return buffer
}

// Bind makes all of the target the place to draw into and read from.
func (t Target) Bind() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.id)
	gl.Viewport(0, 0, int32(t.Width), int32(t.Height))
}

// CopyTo stretches the target's colour over another's. A multisampled one is resolved, and must not change size.
func (t Target) CopyTo(other Target) {
	filter := uint32(gl.LINEAR)
	if t.Width == other.Width && t.Height == other.Height {
		filter = gl.NEAREST
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.id)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, other.id)
	gl.BlitFramebuffer(0, 0, int32(t.Width), int32(t.Height), 0, 0, int32(other.Width), int32(other.Height), gl.COLOR_BUFFER_BIT, filter)
}

// Picture reads the target's colour back, opaque and with its top row first.
func (t Target) Picture() *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, t.Width, t.Height))
	t.Bind()
	gl.ReadPixels(0, 0, int32(t.Width), int32(t.Height), gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(unsafe.SliceData(picture.Pix)))
	rows := slices.Collect(slices.Chunk(picture.Pix, max(picture.Stride, 1)))
	slices.Reverse(rows)
	picture.Pix = slices.Concat(rows...)
	for alpha := 3; alpha < len(picture.Pix); alpha += 4 {
		picture.Pix[alpha] = 255
	}
	return picture
}

// Delete frees the target, but not a texture that it draws into.
func (t *Target) Delete() {
	gl.DeleteFramebuffers(1, &t.id)
	gl.DeleteRenderbuffers(1, &t.colour)
	gl.DeleteRenderbuffers(1, &t.depth)
	live--
}
