package ui

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-text/typesetting/font"
)

// testCanvas returns a 1280×720 canvas on a system that has no fonts.
func testCanvas() *Canvas {
	c := &Canvas{Atlas: newAtlas(), fonts: newFonts(func(rune) *font.Font { return nil })}
	c.Begin(1280, 720, 1)
	return c
}

func clip(c *Canvas, v Vertex) Point { return c.Projection().Mul4x1(v.Position.Vec3(0).Vec4(1)).Vec2() }

func TestQuadCornersMatchReference(t *testing.T) {
	const topLeft, topRight, bottomRight = 0, 1, 2
	level := View{Position: Point{640, 360}, Zoom: 1}
	for _, tc := range []struct {
		corner int
		quad   Quad
		view   View
		clip   Point
	}{
		{topRight, Quad{Size: Point{100, 100}, Position: Point{640, 360}}, level, Point{0.0781, 0.1389}},
		{topLeft, Quad{Size: Point{64, 64}, Position: Point{32, 32}}, level, Point{-1, 1}},
		{bottomRight, Quad{Size: Point{100, 40}, Position: Point{700, 200}, Rotation: 0.6, Scale: Point{2, 0.5}}, level, Point{0.2315, 0.5784}},
		{topRight, Quad{Size: Point{100, 100}, Position: Point{300, 500}, Rotation: -1, Scale: Point{1, 3}}, View{Point{400, 450}, 0.25, 2}, Point{0.1527, -0.1325}},
	} {
		c := testCanvas()
		c.SetView(tc.view)
		c.Quad(tc.quad)
		if got := clip(c, c.Vertices[tc.corner]); got.Sub(tc.clip).Len() > 1e-4 {
			t.Errorf("%+v through %+v: corner %d at %v, want %v", tc.quad, tc.view, tc.corner, got, tc.clip)
		}
	}
}

func TestBoundsFillEveryFramebuffer(t *testing.T) {
	for _, size := range [][2]int{{1280, 720}, {1920, 1080}, {2560, 1440}, {800, 600}, {0, 0}, {800, 0}, {1, 1}} {
		for _, factor := range []float32{0.75, 1, 2} {
			c := testCanvas()
			c.Begin(size[0], size[1], factor)
			c.Fill(c.Bounds(), White)
			if low, high := clip(c, c.Vertices[0]), clip(c, c.Vertices[2]); !(low.Sub(Point{-1, 1}).Len()+high.Sub(Point{1, -1}).Len() < 1e-4) {
				t.Errorf("%v × %v: spans %v to %v", size, factor, low, high)
			}
			if c.Width < 719.9 || c.Height < 479.9 {
				t.Errorf("%v × %v: only %v×%v units", size, factor, c.Width, c.Height)
			}
		}
	}
}

// coverage sums alpha times area over the canvas's triangles.
func coverage(c *Canvas) (sum float32) {
	for i := 0; i < len(c.Indices); i += 3 {
		a, b, d := c.Vertices[c.Indices[i]], c.Vertices[c.Indices[i+1]], c.Vertices[c.Indices[i+2]]
		area := mgl32.Abs(mgl32.Mat2FromCols(b.Position.Sub(a.Position), d.Position.Sub(a.Position)).Det()) / 2
		sum += area * (a.Color[3] + b.Color[3] + d.Color[3]) / 3
	}
	return sum
}

func TestShapesCoverTheirArea(t *testing.T) {
	for name, tc := range map[string]struct {
		draw func(*Canvas)
		area float32
	}{
		"clockwise":     {func(c *Canvas) { c.Polygon(White, Point{0, 0}, Point{40, 0}, Point{0, 30}) }, 600},
		"anticlockwise": {func(c *Canvas) { c.Polygon(White, Point{0, 0}, Point{0, 30}, Point{40, 0}) }, 600},
		"disc":          {func(c *Canvas) { c.Disc(Point{50, 50}, 20, White) }, 400 * math.Pi},
		"line":          {func(c *Canvas) { c.Line(Point{0, 0}, Point{30, 40}, 3, White) }, 150},
		"hairline":      {func(c *Canvas) { c.Line(Point{0, 0}, Point{30, 40}, 0.5, White) }, 25},
		"ring":          {func(c *Canvas) { c.Ring(Point{50, 50}, 20, 2, White) }, 80 * math.Pi},
		"no length":     {func(c *Canvas) { c.Line(Point{5, 5}, Point{5, 5}, 3, White) }, 0},
	} {
		c := testCanvas()
		tc.draw(c)
		if got := coverage(c); !(mgl32.Abs(got-tc.area) <= tc.area*0.02) {
			t.Errorf("%s covers %v, want %v", name, got, tc.area)
		}
	}
}

func TestSteadyFrameIsOneBatchAndAllocatesNothing(t *testing.T) {
	c := testCanvas()
	frame := func() {
		c.Begin(1280, 720, 1)
		c.Plate(Rect{10, 10, 200, 40}, Glass)
		c.Ring(Point{100, 100}, 30, 2, Snow)
		c.Polygon(Gold, Point{0, 0}, Point{9, 0}, Point{0, 9})
		c.Text(Point{20, 30}, c.Join("Ping ", c.Int(1234), " at ", c.Clock(75)), Style{Size: 16, Halo: true, MaxWidth: 60})
		c.Paragraph(Rect{W: 100}, "Several words that need a few lines", Style{Size: 16})
	}
	if allocations := testing.AllocsPerRun(10, frame); allocations != 0 || len(c.Batches) != 1 {
		t.Errorf("%v allocations and %d batches", allocations, len(c.Batches))
	}
}
