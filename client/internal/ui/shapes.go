package ui

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Quad is a rectangle around its position, moved by T·R·S.
type Quad struct {
	Size     Point
	Color    Color
	Position Point
	Rotation float32     // anticlockwise on screen
	Scale    Point       // zero means 1
	Picture  *image.RGBA // stretched over it and tinted by Color; it must not change once drawn
}

// Quad draws a quad, with its vertices clockwise from the top left.
func (c *Canvas) Quad(q Quad) {
	if q.Scale == (Point{}) {
		q.Scale = Point{1, 1}
	}
	matrix := c.toPixels.Mul3(Transform(q.Position, q.Rotation, q.Scale))
	var vertices [4]Vertex
	for i, corner := range Around(Point{}, q.Size[0], q.Size[1]).corners() {
		vertices[i] = Vertex{apply(&matrix, corner), solid, c.ink(q.Color)}
		if q.Picture != nil {
			vertices[i].UV = Rect{W: 1, H: 1}.corners()[i]
		}
	}
	c.quad(q.Picture, vertices)
}

// Fill draws a rectangle on whole pixels.
func (c *Canvas) Fill(r Rect, color Color) {
	if r.W <= 0 || r.H <= 0 {
		return
	}
	r.W, r.H = max(r.W, 1/c.Scale), max(r.H, 1/c.Scale)
	var vertices [4]Vertex
	for i, corner := range r.corners() {
		vertices[i] = Vertex{snap(c.pixel(corner)), solid, c.ink(color)}
	}
	c.quad(nil, vertices)
}

// Plate draws a rectangle with its top left and bottom right corners cut, the shape of the game's panels.
func (c *Canvas) Plate(r Rect, color Color) {
	cut := min(r.H/4, r.W/4, 10)
	c.setOutline([]Point{
		{r.X + cut, r.Y}, {r.Right(), r.Y}, {r.Right(), r.Bottom() - cut},
		{r.Right() - cut, r.Bottom()}, {r.X, r.Bottom()}, {r.X, r.Y + cut},
	})
	for i, corner := range c.outline {
		c.outline[i] = snap(corner)
	}
	c.fillOutline(nil, color)
}

// Polygon fills a convex polygon, wound either way, with smooth edges.
func (c *Canvas) Polygon(color Color, points ...Point) {
	c.setOutline(points)
	c.fillOutline(nil, color)
}

// Disc fills a circle.
func (c *Canvas) Disc(centre Point, radius float32, color Color) {
	c.Polygon(color, c.circle(centre, radius)...)
}

// PictureDisc fills a circle with a picture. The matrix takes a point of the canvas to
// its place in the picture, which spans 0 to 1 and repeats its edge beyond.
func (c *Canvas) PictureDisc(centre Point, radius float32, picture *image.RGBA, toPicture mgl32.Mat3, tint Color) {
	first := len(c.Vertices)
	c.setOutline(c.circle(centre, radius))
	c.fillOutline(picture, tint)
	fromPixels := toPicture.Mul3(c.toPixels.Inv())
	for i := first; i < len(c.Vertices); i++ {
		c.Vertices[i].UV = apply(&fromPixels, c.Vertices[i].Position)
	}
}

// Line draws a smooth line.
func (c *Canvas) Line(from, to Point, width float32, color Color) { c.Polyline(width, color, from, to) }

// Polyline draws a line through points.
func (c *Canvas) Polyline(width float32, color Color, points ...Point) {
	c.setOutline(points)
	c.strokeOutline(width, color, false)
}

// Loop draws a line through points and back to the first.
func (c *Canvas) Loop(width float32, color Color, points ...Point) {
	c.setOutline(points)
	c.strokeOutline(width, color, true)
}

// Ring draws a circle's edge.
func (c *Canvas) Ring(centre Point, radius, width float32, color Color) {
	c.Loop(width, color, c.circle(centre, radius)...)
}

// Arc draws part of a ring between two angles, as Polar takes them.
func (c *Canvas) Arc(centre Point, radius, width, from, to float32, color Color) {
	c.Polyline(width, color, c.arc(centre, radius, from, to)...)
}

// Spinner draws the sign of waiting, as it looks after some seconds.
func (c *Canvas) Spinner(centre Point, radius, seconds float32, color Color) {
	angle := -float32(math.Mod(float64(seconds)*5, 2*math.Pi))
	c.Arc(centre, radius, radius/4, angle, angle+4.2, color)
}

func (c *Canvas) circle(centre Point, radius float32) []Point {
	return c.arc(centre, radius, 0, 2*math.Pi)[1:]
}

// arc returns points close enough together to look round at the current zoom.
func (c *Canvas) arc(centre Point, radius, from, to float32) []Point {
	pixels := float64(radius * c.toPixels.Col(0).Vec2().Len())
	steps := min(int(math.Abs(float64(to-from))*math.Sqrt(max(pixels, 1)))+2, 256)
	c.path = c.path[:0]
	for i := range steps + 1 {
		c.path = append(c.path, centre.Add(Polar(from+(to-from)*float32(i)/float32(steps), radius)))
	}
	return c.path
}

func (c *Canvas) setOutline(points []Point) {
	c.outline = c.outline[:0]
	for _, p := range points {
		c.outline = append(c.outline, c.pixel(p))
	}
}

// fillOutline draws a fan inside the outline, and a strip one pixel wide that fades out across it.
func (c *Canvas) fillOutline(picture *image.RGBA, color Color) {
	count := uint32(len(c.outline))
	if count < 3 {
		return
	}
	var area float32
	for i, p := range c.outline[1:] {
		a, b := c.outline[i].Sub(c.outline[0]), p.Sub(c.outline[0])
		area += a[0]*b[1] - a[1]*b[0]
	}
	first, ink := c.start(picture), c.ink(color)
	for i, p := range c.outline {
		out := c.mitre(i, true).Mul(float32(math.Copysign(0.5, float64(area))))
		c.Vertices = append(c.Vertices, Vertex{p.Sub(out), solid, ink}, Vertex{p.Add(out), solid, mgl32.Vec4{}})
	}
	for i := range count {
		this, next := first+2*i, first+2*((i+1)%count)
		c.face(this, this+1, next+1, next)
		if i > 0 && i < count-1 {
			c.triangle(first, this, next)
		}
	}
}

// strokeOutline draws three strips along the outline: the line, and a fading pixel on each side.
func (c *Canvas) strokeOutline(width float32, color Color, closed bool) {
	count := uint32(len(c.outline))
	if count < 2 {
		return
	}
	pixels := width * c.Scale
	first, ink, core := c.start(nil), c.ink(color.Fade(pixels)), max(pixels-1, 0)/2
	for i, p := range c.outline {
		side := c.mitre(i, closed)
		inner, outer := side.Mul(core), side.Mul(core+1)
		c.Vertices = append(c.Vertices,
			Vertex{p.Sub(outer), solid, mgl32.Vec4{}}, Vertex{p.Sub(inner), solid, ink},
			Vertex{p.Add(inner), solid, ink}, Vertex{p.Add(outer), solid, mgl32.Vec4{}})
	}
	segments := count - 1
	if closed {
		segments++
	}
	for i := range segments {
		this, next := first+4*i, first+4*((i+1)%count)
		for strip := range uint32(3) {
			c.face(this+strip, this+strip+1, next+strip+1, next+strip)
		}
	}
}

// mitre returns the offset from a point of the outline that is one pixel to the side of both its edges.
func (c *Canvas) mitre(i int, closed bool) Point {
	last := len(c.outline) - 1
	before := sideOf(c.outline[(i+last)%(last+1)], c.outline[i])
	after := sideOf(c.outline[i], c.outline[(i+1)%(last+1)])
	switch {
	case !closed && i == 0:
		return after
	case !closed && i == last:
		return before
	}
	const sharpest = 0.25 // keeps the spike at a hairpin short
	return before.Add(after).Mul(1 / max(1+before.Dot(after), sharpest))
}

// sideOf returns the unit normal of an edge, or zero if it has no length.
func sideOf(from, to Point) Point {
	d := to.Sub(from)
	return Point{d[1], -d[0]}.Mul(1 / max(float32(math.Sqrt(float64(d.LenSqr()))), 1e-6))
}
