package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/gfx"
)

// screen takes the world to the window: it smooths edges, and stretches a world that was drawn smaller.
type screen struct {
	smooth *gfx.Program
	cover  *gfx.Mesh // one triangle over the whole view

	width, height int          // of the window
	picture       *gfx.Texture // what world draws into, unless it is multisampled
	world         *gfx.Target
	smoothed      *gfx.Target // nil if the filter writes straight into the window
}

func (r *Renderer) initScreen() {
	r.screen = screen{smooth: r.program("smooth"), cover: own(r, gfx.NewMesh(gfx.Layout{2}, nil))}
	gfx.SetVertices(r.screen.cover, []mgl32.Vec2{{0, 0}, {2, 0}, {0, 2}})
}

// fit returns the target to draw the world into, for a window of some size.
func (s *screen) fit(settings settings, width, height int) *gfx.Target {
	if s.world != nil && s.width == width && s.height == height {
		return s.world
	}
	s.free()
	s.width, s.height = width, height
	width, height = (width+settings.shrink-1)/settings.shrink, (height+settings.shrink-1)/settings.shrink
	if settings.samples > 0 {
		s.world = gfx.NewTarget(width, height, settings.samples)
	} else {
		s.picture = gfx.NewTexture(gfx.RGBA8, width, height, gfx.Sampling{Filter: gfx.Nearest})
		s.world = gfx.NewTextureTarget(s.picture, 0, 0, true)
	}
	if settings.samples > 0 || settings.shrink > 1 {
		s.smoothed = gfx.NewTarget(width, height, 0)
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
	if smoothed != window {
		smoothed.CopyTo(window)
	}
	window.Bind()
}

func (s *screen) free() {
	for _, target := range []*gfx.Target{s.world, s.smoothed} {
		if target != nil {
			target.Delete()
		}
	}
	if s.picture != nil {
		s.picture.Delete()
	}
	s.picture, s.world, s.smoothed = nil, nil, nil
}
