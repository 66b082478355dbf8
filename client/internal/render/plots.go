package render

// lightError is how far, in 255ths, the relief at a tile's vertices may miss it in between.
const lightError = 4

// plot is the ground under one tile.
type plot struct {
	bounds box
	normal vec3    // in the middle
	bend   float32 // cut into n×n cells, it misses the surface by about bend/n² at most
	least  float32 // the factor at which its vertices can carry the light
	snowy  bool    // all over
}

// measurePlot works from the relief's samples of height and light.
func (l *land) measurePlot(column, row int, heights []float32, relief [][4]uint8) plot {
	const steps = tileSize / reliefSpacing
	const rimHeight = 0.5 // of a print, at most
	first := steps * (row*reliefSide + column)
	low, high, steepest := heights[first], heights[first], uint8(0)
	var bend, lightBend float32
	for i := range (steps + 1) * (steps + 1) {
		across, along := i%(steps+1), i/(steps+1)
		at := first + along*reliefSide + across
		low, high, steepest = min(low, heights[at]), max(high, heights[at]), max(steepest, relief[at][1])
		if across%steps == 0 || along%steps == 0 {
			continue
		}
		// A chord misses a curve by an eighth of the second difference over it, and a cell's diagonal misses most.
		for _, way := range [...]int{1, reliefSide, reliefSide + 1, reliefSide - 1} {
			miss := func(before, here, after float32) float32 { return abs(before+after-2*here) * steps * steps / 8 }
			bend = max(bend, miss(heights[at-way], heights[at], heights[at+way]))
			for _, channel := range [...]int{0, 2} {
				lightBend = max(lightBend, miss(float32(relief[at-way][channel]), float32(relief[at][channel]), float32(relief[at+way][channel])))
			}
		}
	}
	corner := vec3{float32(column * tileSize), low - hollowDepth, float32(row * tileSize)}
	_, normal := l.world.Ground.Surface(corner[0]+tileSize/2, corner[2]+tileSize/2)
	return plot{
		bounds: boxBetween(corner, vec3{corner[0] + tileSize, high + rimHeight, corner[2] + tileSize}), normal: normal,
		bend: bend, least: min(factorFor(lightBend, lightError), steps), snowy: low > snowyHeight && steepest < toByte(snowySteepness),
	}
}

// bendWithin returns the most that the ground bends between two corners, measured as for a whole patch.
func (l *land) bendWithin(low, high vec3) (bend float32) {
	index := func(at float32) int { return min(max(int(at/tileSize), 0), tilesPerSide-1) }
	for row := index(low[2]); row <= index(high[2]); row++ {
		for column := index(low[0]); column <= index(high[0]); column++ {
			bend = max(bend, l.plots[row*tilesPerSide+column].bend)
		}
	}
	return bend * tilesPerPatch * tilesPerPatch
}
