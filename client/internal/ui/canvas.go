// Package ui is the 2D layer: shapes, images and text gathered into one list of
// triangles, which render.Overlay draws. It needs no display.
//
// The origin is top left with y down. Lengths are in units, which a Canvas scales to pixels.
package ui

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Point is a place or an offset.
type Point = mgl32.Vec2

// Vertex is a corner of a triangle, in pixels, with its colour multiplied by its alpha.
type Vertex struct {
	Position, UV Point
	Color        mgl32.Vec4
}

// Batch is a run of indices that share a picture.
type Batch struct {
	Picture *image.RGBA // nil for the glyph atlas, which plain shapes use too
	First   int
	Count   int
}

// View is a 2D camera. Its position is at the middle of the canvas, and a positive
// rotation turns it anticlockwise, so that what it shows turns clockwise.
type View struct {
	Position Point
	Rotation float32
	Zoom     float32
}

// Canvas gathers one frame's 2D drawing, and reuses its memory for the next.
type Canvas struct {
	Width, Height float32 // in units
	Scale         float32 // pixels to a unit
	Opacity       float32 // of all that is drawn from now on

	Vertices []Vertex
	Indices  []uint32
	Batches  []Batch
	Atlas    Atlas

	// OnText, if set, is told of each line of text and where it lies, so that tests can read the screen.
	OnText func(text string, box Rect)

	toPixels mgl32.Mat3
	outline  []Point // scratch, in pixels
	path     []Point // scratch, in units
	fonts    *fonts
	words    words
}

// NewCanvas returns an empty canvas.
func NewCanvas() *Canvas { return &Canvas{Atlas: newAtlas(), fonts: newFonts(findSystemFont())} }

// Begin starts a frame of a size in pixels. A size of 1280×720 has one pixel to a
// unit and others scale, times the player's own factor, but there are at least 720×480 units.
func (c *Canvas) Begin(width, height int, factor float32) {
	w, h := float32(max(width, 1)), float32(max(height, 1))
	c.Scale = min(min(w/960, h/720)*factor, w/720, h/480)
	c.Width, c.Height, c.Opacity = w/c.Scale, h/c.Scale, 1
	c.Vertices, c.Indices, c.Batches = c.Vertices[:0], c.Indices[:0], c.Batches[:0]
	c.Atlas.makeRoom()
	c.fonts.collect()
	c.ResetView()
}

// Bounds returns the whole canvas.
func (c *Canvas) Bounds() Rect { return Rect{W: c.Width, H: c.Height} }

// Projection returns the orthographic matrix from a vertex's position to clip space.
func (c *Canvas) Projection() mgl32.Mat4 {
	return mgl32.Ortho2D(0, c.Width*c.Scale, c.Height*c.Scale, 0)
}

// SetView draws through a camera from now on. Text and the width of lines keep their size.
func (c *Canvas) SetView(view View) {
	camera := Transform(view.Position, view.Rotation, Point{1 / view.Zoom, 1 / view.Zoom})
	c.toPixels = Transform(c.Bounds().Centre().Mul(c.Scale), 0, Point{c.Scale, c.Scale}).Mul3(camera.Inv())
}

// ResetView goes back to drawing in the canvas's own units.
func (c *Canvas) ResetView() { c.toPixels = mgl32.Scale2D(c.Scale, c.Scale) }

// OnScreen returns where the current view shows a point, in the canvas's own units.
func (c *Canvas) OnScreen(p Point) Point { return c.pixel(p).Mul(1 / c.Scale) }

// Transform returns T·R·S, where a positive rotation turns anticlockwise on screen.
func Transform(position Point, rotation float32, scale Point) mgl32.Mat3 {
	return mgl32.Translate2D(position[0], position[1]).
		Mul3(mgl32.HomogRotate2D(-rotation)).
		Mul3(mgl32.Scale2D(scale[0], scale[1]))
}

// Polar returns the offset of a length at an angle anticlockwise from straight up.
func Polar(angle, length float32) Point {
	sin, cos := math.Sincos(float64(angle))
	return Point{float32(-sin) * length, float32(-cos) * length}
}

func apply(m *mgl32.Mat3, p Point) Point {
	return Point{m[0]*p[0] + m[3]*p[1] + m[6], m[1]*p[0] + m[4]*p[1] + m[7]}
}

func (c *Canvas) pixel(p Point) Point { return apply(&c.toPixels, p) }

// start readies a batch for a picture, and returns the index of the next vertex.
func (c *Canvas) start(picture *image.RGBA) uint32 {
	if n := len(c.Batches); n == 0 || c.Batches[n-1].Picture != picture {
		c.Batches = append(c.Batches, Batch{Picture: picture, First: len(c.Indices)})
	}
	return uint32(len(c.Vertices))
}

func (c *Canvas) triangle(a, b, d uint32) {
	c.Indices = append(c.Indices, a, b, d)
	c.Batches[len(c.Batches)-1].Count += 3
}

// face joins four vertices that go round a quadrilateral.
func (c *Canvas) face(a, b, d, e uint32) {
	c.triangle(a, b, d)
	c.triangle(a, d, e)
}

// quad adds four vertices that go round a quadrilateral.
func (c *Canvas) quad(picture *image.RGBA, corners [4]Vertex) {
	first := c.start(picture)
	c.Vertices = append(c.Vertices, corners[:]...)
	c.face(first, first+1, first+2, first+3)
}

// ink returns a colour as a vertex holds it.
func (c *Canvas) ink(color Color) mgl32.Vec4 {
	alpha := float32(color.A) / 255 * mgl32.Clamp(c.Opacity, 0, 1)
	return mgl32.Vec4{float32(color.R), float32(color.G), float32(color.B), 255}.Mul(alpha / 255)
}

func round(v float32) float32 { return float32(math.Floor(float64(v) + 0.5)) }

func snap(p Point) Point { return Point{round(p[0]), round(p[1])} }
