package render

import (
	"tankarena/client/internal/scene"
	"tankarena/client/internal/snow"
	"tankarena/shared/world"
)

// The fine snow round the focus is the same patches, cut into tiles so that their vertices can be closer
// than one patch's may be. See shaders/ground.tese for how it meets the rest.
const (
	tilesPerPatch = 8
	tilesPerSide  = perSide * tilesPerPatch
	tileSize      = world.PatchSize / tilesPerPatch
	fineRadius    = 30 // prints have their full depth this far out
	holeRadius    = 36 // in the patches, which have risen from it again before the tiles dip
	tileRadius    = 56
	tileReach     = tileRadius/tileSize + 2 // tiles from the middle one, with a border that is never drawn
	freshPixels   = 1                       // by which a tile with no print may miss the ground, and so jump when it gets one
	hollowDepth   = snow.Deepest + 0.35
)

// layFineSnow lists the tiles round the focus.
func (r *Renderer) layFineSnow(s *scene.Scene, v *view) {
	const side = 2*tileReach + 1
	firstColumn, firstRow := int(s.Focus[0]/tileSize)-tileReach, int(s.Focus[2]/tileSize)-tileReach
	var grid [side][side]struct {
		factor float32
		traits traits
		seen   bool
	}
	for i := range side * side {
		column, row, cell := firstColumn+i%side, firstRow+i/side, &grid[i/side][i%side]
		if min(column, row) < 0 || max(column, row) >= tilesPerSide {
			continue
		}
		plot := &r.land.plots[row*tilesPerSide+column]
		away := plot.bounds.distance(plot.bounds.level(s.Focus))
		if cell.seen = away <= tileRadius && v.shows(plot.bounds) && (r.settings.plainWay || !drowned(plot.bounds)); !cell.seen {
			continue
		}
		cell.traits = r.traitsOf(plot, s.Snow, v, away)
		cell.factor = r.tileFactor(plot, cell.traits, v, away)
	}
	for i := range side * side {
		column, row, cell := firstColumn+i%side, firstRow+i/side, &grid[i/side][i%side]
		if !cell.seen {
			continue
		}
		t := tile{
			column: float32(column / tilesPerPatch), row: float32(row / tilesPerPatch), width: 1.0 / tilesPerPatch,
			u: float32(column%tilesPerPatch) / tilesPerPatch, v: float32(row%tilesPerPatch) / tilesPerPatch, inner: cell.factor,
		}
		for edge, step := range neighbours {
			t.outer[edge] = max(t.inner, grid[i/side+step[1]][i%side+step[0]].factor)
		}
		l := r.ground.layerFor(cell.traits)
		l.tiles = append(l.tiles, t)
	}
}

// tileFactor gives close vertices to prints that show their depth. Any other tile need only follow the ground.
func (r *Renderer) tileFactor(p *plot, has traits, v *view, away float32) float32 {
	most := tileSize / r.settings.snowSpacing
	if has&printed != 0 && away <= fineRadius {
		return most
	}
	tolerance := min(freshPixels/v.pixels(p.bounds.centre, 1), groundedError)
	return min(max(factorFor(p.bend, tolerance), p.least), most)
}
