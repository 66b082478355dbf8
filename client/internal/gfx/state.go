package gfx

import (
	"fmt"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Cull is which side of a triangle is left out.
type Cull uint32

const (
	CullNone  Cull = 0
	CullBack  Cull = gl.BACK
	CullFront Cull = gl.FRONT // for mirror images, whose winding is reversed
)

// State is the whole fixed-function state of a draw. Its zero value paints over everything.
type State struct {
	DepthTest, DepthWrite bool
	Blend                 bool    // of premultiplied colours, so an alpha of 0 adds light
	Veil                  float32 // above 0, the share of what is behind that shows through, whatever the alpha
	Cull                  Cull
	Uncut                 bool // by the near plane
	Wireframe             bool
	Clip                  bool // by the shader's first clip distance
}

// Apply sets the state, whatever was set before.
func (s State) Apply() {
	enable(gl.DEPTH_TEST, s.DepthTest)
	gl.DepthFunc(gl.LEQUAL)
	gl.DepthMask(s.DepthWrite)
	enable(gl.BLEND, s.Blend || s.Veil > 0)
	if s.Veil > 0 {
		gl.BlendColor(0, 0, 0, s.Veil)
		gl.BlendFunc(gl.ONE_MINUS_CONSTANT_ALPHA, gl.CONSTANT_ALPHA)
	} else {
		gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	}
	enable(gl.CLIP_DISTANCE0, s.Clip)
	enable(gl.DEPTH_CLAMP, s.Uncut)
	enable(gl.CULL_FACE, s.Cull != CullNone)
	if s.Cull != CullNone {
		gl.CullFace(uint32(s.Cull))
	}
	if s.Wireframe {
		gl.PolygonMode(gl.FRONT_AND_BACK, gl.LINE)
	} else {
		gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	}
}

func enable(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}

// Error returns the oldest GL error since the last call, if there was one.
func Error() error {
	if code := gl.GetError(); code != gl.NO_ERROR {
		return fmt.Errorf("OpenGL error %#x", code)
	}
	return nil
}

var live int

// Live returns how many of this package's values have been made and not deleted.
func Live() int { return live }
