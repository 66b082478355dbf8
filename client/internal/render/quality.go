package render

import (
	"slices"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tankarena/client/internal/gfx"
)

// Quality is a trade between looks and speed.
type Quality string

const (
	Low    Quality = "low"
	Medium Quality = "medium"
	High   Quality = "high"
	// Reference is High drawn the plain way, to measure High against: a fixed tessellation,
	// every patch in every view, six cube faces and six mirror targets every frame.
	Reference Quality = "reference"
)

// Qualities lists them all.
var Qualities = []Quality{Low, Medium, High, Reference}

type settings struct {
	shrink      int     // the world is drawn at the window's width and height divided by this
	samples     int     // per pixel; 0 is no multisampling
	tolerance   float32 // pixels by which ByError may miss the ground
	snowSpacing float32 // units between vertices of the fine snow
	shadowSide  int     // texels along a cascade
	softShadows bool
	flashes     int // that light the scene at once
	reflections int // how deep the mirror room goes
	filter      gfx.Filter
	plainWay    bool
}

func (q Quality) settings() (s settings, known bool) {
	switch q {
	case Low:
		return settings{shrink: 2, tolerance: 1, snowSpacing: 1, shadowSide: 640, flashes: 2, reflections: 3, filter: gfx.NearestMip}, true
	case Medium:
		return settings{shrink: 1, tolerance: 1.5, snowSpacing: 0.5, shadowSide: 1024, flashes: 2, reflections: 5, filter: gfx.NearestMip}, true
	}
	return settings{
		shrink: 1, samples: 4, tolerance: 0.8, snowSpacing: 0.5, shadowSide: 1536, softShadows: true,
		flashes: maxFlashes, reflections: 8, filter: gfx.Trilinear, plainWay: q == Reference,
	}, q == High || q == Reference
}

// DefaultQuality returns the quality that suits the current context's GPU.
func DefaultQuality() Quality { return qualityFor(gl.GoStr(gl.GetString(gl.RENDERER))) }

func qualityFor(renderer string) Quality {
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(renderer), word) })
	}
	switch {
	case mentions("llvmpipe", "softpipe", "swiftshader", "software", "basic render", "svga3d"):
		return Low
	case mentions("hd graphics"):
		return Medium
	}
	return High
}
