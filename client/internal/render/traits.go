package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/snow"
	"tankarena/shared/world"
)

const (
	grainWidth      = 90   // units over which assets.Grain repeats
	closeGrainPixel = 0.35 // units that a pixel may cover before that needs mipmaps: two texels

	// No rock shows where the square of the slope's sine is less than this, and no shingle above this height.
	snowySteepness = 0.13
	snowyHeight    = world.HighWater + 1.6
)

// traits are what a tile's pixels have to look up or work out. Each is a define in shaders/ground.*.
type traits uint8

const (
	distant   traits = 1 << iota // so that the grain needs its mipmaps
	printed                      // in the near picture of the snow
	trailed                      // in the far one
	farShaded                    // as the near cascade does not hold all of it
	rocky                        // or on the shore
	whole                        // a patch, whose vertices are too far apart to carry the light
)

func (t traits) defines() (names []string) {
	for bit, name := range [...]string{"DISTANT", "PRINTED", "TRAILED", "FAR_SHADED", "ROCKY", "WHOLE"} {
		if t&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// layerTraits are those of the ground's programs, cheapest first.
var layerTraits = [...]traits{
	0, printed, distant, distant | printed | trailed, distant | rocky, distant | printed | trailed | farShaded | rocky,
	distant | trailed | farShaded | rocky | whole,
}

// closeLayers is how many of those are not distant.
const closeLayers = 2

// traitsOf returns those of a plot's tile, which is some way from the focus.
func (r *Renderer) traitsOf(p *plot, field *snow.Field, v *view, away float32) (has traits) {
	at := mgl32.Vec2{p.bounds.centre[0], p.bounds.centre[2]}
	// A pixel covers most ground along the line of sight.
	if toEye := v.eye.Sub(p.bounds.centre); toEye.LenSqr() > closeGrainPixel*v.focal*toEye.Dot(p.normal) {
		has |= distant
	}
	if !field.Near.Fresh(at, tileSize) {
		has |= printed
	}
	// Closer in, the far picture only tints what the near one shows, and the vertices can carry that.
	if away > fineRadius && !field.Far.Fresh(at, tileSize) {
		has |= trailed
	}
	if !r.shadows.nearHolds(p.bounds) {
		has |= farShaded
	}
	if !p.snowy {
		has |= rocky
	}
	return has
}
