// Package snow keeps the tracks and craters that one client shows. It needs no display.
package snow

import (
	"image"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// HalfLife is the seconds in which a print loses half its depth.
	HalfLife = 17.3
	// Deepest is the most, in units, that snow can be pressed.
	Deepest = 1.25

	stepsPerUnit = math.MaxInt16 / (2 * Deepest) // half the range is headroom for growth
	tileSide     = 32                            // cells; changes are reported by the tile
	slideShare   = 5                             // the window slides when its subject is a fifth of its width off centre
)

// Picture is a square window of heights: 0 is fresh snow and negative is pressed.
//
// The cell of a place is its coordinates modulo the window, so sliding moves nothing.
// Refilling touches no cell either: new prints are stored ever larger, by growth, and all are
// read divided by it. When growth reaches 2, every cell is halved, which is exact and ends at zero.
type Picture struct {
	Side  int     // in cells
	Width float32 // in units
	Cells []int16 // row by row: x varies fastest

	corner  image.Point // the window's first cell, counted from the world's origin
	age     float64     // in half-lives since the last halving
	growth  float32
	changed []bool // by tile
}

// NewPicture returns fresh snow over 0..width in x and z. Its side is a multiple of 32.
func NewPicture(side int, width float32) *Picture {
	p := &Picture{Side: side, Width: width, Cells: make([]int16, side*side), changed: make([]bool, side*side/tileSide/tileSide)}
	p.Clear()
	return p
}

// Clear makes all the snow fresh.
func (p *Picture) Clear() {
	clear(p.Cells)
	p.age, p.growth = 0, 1
	p.Touch()
}

// Touch counts every cell as changed.
func (p *Picture) Touch() {
	for i := range p.changed {
		p.changed[i] = true
	}
}

// Changes yields the areas of Cells that have changed since it was last called.
func (p *Picture) Changes() iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		tiles := p.Side / tileSide
		for i := 0; i < len(p.changed); i++ {
			if !p.changed[i] {
				continue
			}
			first := i
			for (i+1)%tiles != 0 && p.changed[i+1] {
				i++
			}
			clear(p.changed[first : i+1])
			if !yield(image.Rect(first%tiles*tileSide, i/tiles*tileSide, (i%tiles+1)*tileSide, (i/tiles+1)*tileSide)) {
				return
			}
		}
	}
}

// Scale returns the height in units of a cell that holds the largest int16.
func (p *Picture) Scale() float32 { return math.MaxInt16 / stepsPerUnit / p.growth }

// Window returns the x and z of the window's corners.
func (p *Picture) Window() (low, high mgl32.Vec2) {
	low = mgl32.Vec2{float32(p.corner.X), float32(p.corner.Y)}.Mul(p.cellSize())
	return low, low.Add(mgl32.Vec2{p.Width, p.Width})
}

// Height returns the snow's height at a place, in units. Outside the window it is fresh.
func (p *Picture) Height(at mgl32.Vec2) float32 {
	cell := p.cellAt(at)
	if !cell.In(p.bounds()) {
		return 0
	}
	return float32(p.Cells[p.wrap(cell.Y)*p.Side+p.wrap(cell.X)]) / stepsPerUnit / p.growth
}

// Fresh reports whether nothing shows in a square, even to a filter that reaches past its edge.
func (p *Picture) Fresh(centre mgl32.Vec2, width float32) bool {
	const invisible = 0.004 // units
	most, reach := int16(invisible*stepsPerUnit*p.growth), width/2+1.2*p.cellSize()
	area := p.cellsAround(centre, mgl32.Vec2{reach, reach})
	for z := area.Min.Y; z < area.Max.Y; z++ {
		row, first := p.Cells[p.wrap(z)*p.Side:][:p.Side], p.wrap(area.Min.X)
		for _, cells := range [...][]int16{row[first:min(first+area.Dx(), p.Side)], row[:max(first+area.Dx()-p.Side, 0)]} {
			if slices.ContainsFunc(cells, func(cell int16) bool { return cell > most || cell < -most }) {
				return false
			}
		}
	}
	return true
}

// Refill lets some seconds pass.
func (p *Picture) Refill(seconds float32) {
	p.age += float64(seconds) / HalfLife
	if halvings := math.Floor(p.age); halvings > 0 {
		p.age -= halvings
		divisor := int32(1) << int(min(halvings, 16))
		for i, cell := range p.Cells {
			if cell != 0 {
				p.Cells[i] = int16(int32(cell) / divisor)
			}
		}
		p.Touch()
	}
	p.growth = float32(math.Exp2(p.age))
}

// Follow slides the window to centre on its subject, once that has strayed far enough.
func (p *Picture) Follow(subject mgl32.Vec2) {
	shift := p.cellAt(subject).Sub(p.corner).Sub(image.Pt(p.Side/2, p.Side/2))
	if max(shift.X, -shift.X, shift.Y, -shift.Y) < p.Side/slideShare {
		return
	}
	before := p.bounds()
	p.corner = p.corner.Add(shift)
	kept := before.Intersect(p.bounds())
	for z := p.corner.Y; z < p.corner.Y+p.Side; z++ {
		row := p.Cells[p.wrap(z)*p.Side:][:p.Side]
		if z < kept.Min.Y || z >= kept.Max.Y {
			clear(row)
			continue
		}
		// What enters lies, modulo the window, between the end of what is kept and its start.
		first, count := p.wrap(kept.Max.X), p.Side-kept.Dx()
		clear(row[first:min(first+count, p.Side)])
		clear(row[:max(first+count-p.Side, 0)])
	}
	p.Touch()
}

// stamp presses a shape into the cells within reach of a centre, on each axis. The shape gives a height
// for an offset from the centre. Pressing takes the minimum, and only unpressed snow can rise.
func (p *Picture) stamp(centre, reach mgl32.Vec2, shape func(dx, dz float32) float32) {
	area := p.cellsAround(centre, reach)
	size := p.cellSize()
	for z := area.Min.Y; z < area.Max.Y; z++ {
		row, column := p.wrap(z), p.wrap(area.Min.X)
		for x := area.Min.X; x < area.Max.X; x++ {
			if height := shape((float32(x)+0.5)*size-centre[0], (float32(z)+0.5)*size-centre[1]); height != 0 {
				cell, steps := &p.Cells[row*p.Side+column], int16(height*stepsPerUnit*p.growth)
				if steps < 0 && steps < *cell || *cell >= 0 && steps > *cell {
					*cell = steps
					p.changed[row/tileSide*(p.Side/tileSide)+column/tileSide] = true
				}
			}
			if column++; column == p.Side {
				column = 0
			}
		}
	}
}

func (p *Picture) cellSize() float32 { return p.Width / float32(p.Side) }
func (p *Picture) wrap(cell int) int { return (cell%p.Side + p.Side) % p.Side }

func (p *Picture) bounds() image.Rectangle { return image.Rect(0, 0, p.Side, p.Side).Add(p.corner) }

func (p *Picture) cellsAround(centre, reach mgl32.Vec2) image.Rectangle {
	return image.Rectangle{p.cellAt(centre.Sub(reach)), p.cellAt(centre.Add(reach)).Add(image.Pt(1, 1))}.Intersect(p.bounds())
}

func (p *Picture) cellAt(at mgl32.Vec2) image.Point {
	return image.Pt(int(math.Floor(float64(at[0]/p.cellSize()))), int(math.Floor(float64(at[1]/p.cellSize()))))
}
