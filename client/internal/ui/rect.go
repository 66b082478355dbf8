package ui

// Rect is an upright rectangle.
type Rect struct{ X, Y, W, H float32 }

// Box returns the rectangle of a size that has its top left corner at x and y.
func Box(x, y, width, height float32) Rect { return Rect{x, y, width, height} }

// Around returns the rectangle of a size that has a point at its centre.
func Around(centre Point, width, height float32) Rect {
	return Rect{centre[0] - width/2, centre[1] - height/2, width, height}
}

// Right returns the x of the right edge.
func (r Rect) Right() float32 { return r.X + r.W }

// Bottom returns the y of the lower edge.
func (r Rect) Bottom() float32 { return r.Y + r.H }

// Centre returns the middle.
func (r Rect) Centre() Point { return r.At(0.5, 0.5) }

// At returns the point at shares of the width and height.
func (r Rect) At(x, y float32) Point { return Point{r.X + r.W*x, r.Y + r.H*y} }

// Inset returns the rectangle with margins taken off each side.
func (r Rect) Inset(x, y float32) Rect { return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y} }

// Contains reports whether a point is inside.
func (r Rect) Contains(p Point) bool {
	return p[0] >= r.X && p[0] < r.Right() && p[1] >= r.Y && p[1] < r.Bottom()
}

// CutTop takes a strip off the top, and returns it.
func (r *Rect) CutTop(height float32) Rect {
	r.Y, r.H = r.Y+height, r.H-height
	return Rect{r.X, r.Y - height, r.W, height}
}

// CutBottom takes a strip off the bottom, and returns it.
func (r *Rect) CutBottom(height float32) Rect {
	r.H -= height
	return Rect{r.X, r.Bottom(), r.W, height}
}

// CutLeft takes a strip off the left, and returns it.
func (r *Rect) CutLeft(width float32) Rect {
	r.X, r.W = r.X+width, r.W-width
	return Rect{r.X - width, r.Y, width, r.H}
}

// CutRight takes a strip off the right, and returns it.
func (r *Rect) CutRight(width float32) Rect {
	r.W -= width
	return Rect{r.Right(), r.Y, width, r.H}
}

// corners goes round clockwise from the top left.
func (r Rect) corners() [4]Point { return [4]Point{r.At(0, 0), r.At(1, 0), r.At(1, 1), r.At(0, 1)} }
