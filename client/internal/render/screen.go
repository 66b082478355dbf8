package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/gfx"
)

// screen takes the world to the window: it smooths edges, and stretches a world that was drawn smaller.
type screen struct {
	smooth, stretch *gfx.Program
	cover           *gfx.Mesh // over the whole view

	width, height int // of the window
	world         *gfx.Target
	picture       *gfx.Texture // what world draws into, unless it is multisampled
	smoothed      *gfx.Target  // nil if the filter writes straight into the window
	finished      *gfx.Texture // what smoothed draws into
}

func (r *Renderer) initScreen() {
	r.screen = screen{smooth: r.program("smooth"), stretch: r.program("stretch"), cover: r.newGrid(1, 1, nil)}
}

// fit returns the target to draw the world into, for a window of some size.
func (s *screen) fit(settings settings, width, height int) *gfx.Target {
	if s.world != nil && s.width == width && s.height == height {
		return s.world
	}
	s.free()
	s.width, s.height = width, height
	width, height = (width+settings.shrink-1)/settings.shrink, (height+settings.shrink-1)/settings.shrink
	format := gfx.BGRA8
	if settings.samples > 0 {
		s.world, format = gfx.NewMultisampledTarget(width, height, settings.samples), gfx.RGBA8 // resolving cannot convert
	} else {
		s.picture = gfx.NewTexture(gfx.RGBA8, width, height, gfx.Sampling{Filter: gfx.Nearest})
		s.world = gfx.NewTextureTarget(s.picture, 0, 0, true)
	}
	if settings.samples > 0 || settings.shrink > 1 {
		s.finished = gfx.NewTexture(format, width, height, gfx.Sampling{Filter: gfx.Linear})
		s.smoothed = gfx.NewTextureTarget(s.finished, 0, 0, false)
	}
	return s.world
}

func (r *Renderer) present(window gfx.Target) {
	s, smoothed := &r.screen, window
	if s.smoothed != nil {
		smoothed = *s.smoothed
	}
	gfx.State{}.Apply()
	if s.picture == nil {
		s.world.CopyTo(smoothed)
	} else {
		smoothed.Bind()
		s.picture.Bind(pictureUnit)
		s.smooth.Use()
		s.smooth.SetVec4("texel", mgl32.Vec4{1 / float32(s.picture.Width), 1 / float32(s.picture.Height)})
		r.count(s.cover.Draw())
	}
	if s.smoothed != nil {
		window.Bind()
		s.finished.Bind(pictureUnit)
		s.stretch.Use()
		r.count(s.cover.Draw())
	}
}

func (s *screen) free() {
	for _, target := range []*gfx.Target{s.world, s.smoothed} {
		if target != nil {
			target.Delete()
		}
	}
	for _, texture := range []*gfx.Texture{s.picture, s.finished} {
		if texture != nil {
			texture.Delete()
		}
	}
	s.world, s.picture, s.smoothed, s.finished = nil, nil, nil, nil
}
