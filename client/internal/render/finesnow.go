package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/scene"
	"tankarena/client/internal/snow"
	"tankarena/shared/world"
)

// The fine snow round the focus is the same patches, cut into tiles so that their vertices can be closer
// than one patch's may be. See shaders/ground.tese for how it meets the rest.
const (
	tilesPerPatch   = 8
	tilesPerSide    = perSide * tilesPerPatch
	tileSize        = world.PatchSize / tilesPerPatch
	fineRadius      = 30 // prints have their full depth this far out
	holeRadius      = 36 // in the patches, which have risen from it again before the tiles dip
	tileRadius      = 56
	tileReach       = tileRadius/tileSize + 2 // tiles from the middle one, with a border that is never drawn
	leastTileFactor = 2                       // that can carry the light
	freshError      = 0.025                   // units by which a tile with no print may miss the ground
	hollowDepth     = snow.Deepest + 0.35

	grainWidth      = 90   // units over which assets.Grain repeats
	closeGrainPixel = 0.35 // units that a pixel may cover before that needs mipmaps: two texels

	// No rock shows where the square of the slope's sine is less than this, and no shingle this far above the waves.
	snowySteepness = 0.13
	snowyHeight    = world.HighWater + 1.6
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
		if cell.seen = away <= tileRadius && v.seesBox(plot.bounds) && (r.settings.plainWay || !drowned(plot.bounds)); !cell.seen {
			continue
		}
		at := mgl32.Vec2{plot.bounds.centre[0], plot.bounds.centre[2]}
		if !plot.snowy {
			cell.traits |= rocky
		}
		// A pixel covers most ground along the line of sight.
		if toEye := v.eye.Sub(plot.bounds.centre); toEye.LenSqr() > closeGrainPixel*v.focal*toEye.Dot(plot.normal) {
			cell.traits |= distant
		}
		if !s.Snow.Near.Fresh(at, tileSize) {
			cell.traits |= printed
		}
		if away > fineRadius && !s.Snow.Far.Fresh(at, tileSize) {
			cell.traits |= trailed
		}
		// Close vertices are for prints that show their depth. Any other tile need only follow the ground.
		cell.factor = tileSize / r.settings.snowSpacing
		if away > fineRadius || cell.traits&printed == 0 {
			tolerance := float32(freshError)
			if away > fineRadius {
				tolerance = groundedError
			}
			cell.factor = mgl32.Clamp(ceil(sqrt(r.land.patches[patchAt(at[0], at[1])].bend/tolerance)/tilesPerPatch), leastTileFactor, cell.factor)
		}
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

// plot is the ground under one tile.
type plot struct {
	bounds box
	normal vec3 // in the middle
	snowy  bool // all over
}

// measurePlots works from the relief's samples of height and steepness.
func (l *land) measurePlots(heights []float32, relief [][4]uint8) {
	const samples = tileSize/reliefSpacing + 1
	for i := range l.plots {
		column, row := i%tilesPerSide, i/tilesPerSide
		first := (samples - 1) * (row*reliefSide + column)
		low, high, steepest := heights[first], heights[first], uint8(0)
		for j := range samples * samples {
			at := first + j/samples*reliefSide + j%samples
			low, high, steepest = min(low, heights[at]), max(high, heights[at]), max(steepest, relief[at][1])
		}
		corner := vec3{float32(column * tileSize), low - hollowDepth, float32(row * tileSize)}
		_, normal := l.world.Ground.Surface(corner[0]+tileSize/2, corner[2]+tileSize/2)
		l.plots[i] = plot{boxBetween(corner, vec3{corner[0] + tileSize, high + 0.5, corner[2] + tileSize}), normal, low > snowyHeight && steepest < toByte(snowySteepness)}
	}
}
