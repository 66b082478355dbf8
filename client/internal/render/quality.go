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
	tolerance   float32 // pixels by which ByError may miss the ground
	modelDetail float32 // below 1, models turn plainer when they are larger on screen
	snowSpacing float32 // units between vertices of pressed snow
	shadowSide  int     // texels along a cascade
	reflections int     // how deep the mirror room goes
	plainWay    bool
	software    bool

	samples     int // per pixel; with 0, a filter smooths the edges instead
	softShadows bool
	filter      gfx.Filter
}

func (q Quality) settings(software bool) (s settings, known bool) {
	s = settings{shrink: 1, tolerance: 3, modelDetail: 0.6, snowSpacing: 0.5, shadowSide: 1024, reflections: 8, filter: gfx.NearestMip}
	s.software, s.plainWay = software, q == Reference
	switch {
	case q == Low:
		s.shrink, s.tolerance, s.modelDetail, s.snowSpacing, s.shadowSide, s.reflections = 2, 1.5, 1, 1, 768, 3
	case q == Medium:
		s.reflections = 5
	case !software:
		// Full detail and these cost a GPU next to nothing, and would triple a software rasteriser's frame.
		s.tolerance, s.modelDetail = 1, 1
		s.samples, s.softShadows, s.filter, s.shadowSide = 4, true, gfx.Trilinear, 2048
	}
	return s, slices.Contains(Qualities, q)
}

// DefaultQuality returns the quality that suits the current context's GPU.
func DefaultQuality() Quality { return qualityFor(device()) }

func qualityFor(device string) Quality {
	switch {
	case inSoftware(device):
		return Low
	case strings.Contains(device, "HD Graphics"):
		return Medium
	}
	return High
}

func device() string { return gl.GoStr(gl.GetString(gl.RENDERER)) }

func inSoftware(device string) bool {
	return slices.ContainsFunc([]string{"llvmpipe", "softpipe", "SwiftShader", "Software Renderer", "Basic Render"},
		func(name string) bool { return strings.Contains(device, name) })
}
