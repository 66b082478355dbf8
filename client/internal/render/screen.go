package render

import "tankarena/client/internal/gfx"

// screen holds the targets that the world passes through on its way to the window.
type screen struct {
	width, height int // of the window
	world         *gfx.Target
	resolved      *gfx.Target // nil without multisampling
}

// fit returns the target to draw the world into, for a window of some size.
func (s *screen) fit(settings settings, width, height int) *gfx.Target {
	if s.world == nil || s.width != width || s.height != height {
		s.free()
		s.width, s.height = width, height
		width, height = (width+settings.shrink-1)/settings.shrink, (height+settings.shrink-1)/settings.shrink
		s.world = gfx.NewTarget(width, height, settings.samples)
		if settings.samples > 0 {
			s.resolved = gfx.NewTarget(width, height, 0)
		}
	}
	return s.world
}

func (s *screen) present(window gfx.Target) {
	gfx.State{}.Apply()
	finished := s.world
	if s.resolved != nil {
		finished = s.resolved
		s.world.CopyTo(*finished)
	}
	finished.CopyTo(window)
	window.Bind()
}

func (s *screen) free() {
	for _, target := range []*gfx.Target{s.world, s.resolved} {
		if target != nil {
			target.Delete()
		}
	}
	s.world, s.resolved = nil, nil
}
