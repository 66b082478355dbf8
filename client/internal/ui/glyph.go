package ui

import (
	"image"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

// shape is a glyph's outline, with y up.
type shape struct {
	// Each part is filled by itself, so that where two share an edge it stays smooth.
	parts [][]font.Segment
	em    float32 // in the outline's units
}

// rasterise returns the glyph's coverage. Its bounds are pixels from the pen, with y down.
func (s *shape) rasterise(pixels, shift float32) *image.Alpha {
	scale := pixels / s.em
	var bounds image.Rectangle
	for _, part := range s.parts {
		for i := range part {
			for _, p := range part[i].ArgsSlice() {
				x, y := int(math.Floor(float64(p.X*scale+shift))), int(math.Floor(float64(-p.Y*scale)))
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	mask, layer := image.NewAlpha(bounds), image.NewAlpha(bounds)
	for _, part := range s.parts {
		clear(layer.Pix)
		pen := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
		trace(pen, part, scale, Point{shift - float32(bounds.Min.X), -float32(bounds.Min.Y)})
		pen.Draw(layer, bounds, image.Opaque, image.Point{})
		for i, coverage := range layer.Pix {
			mask.Pix[i] = max(mask.Pix[i], coverage)
		}
	}
	return mask
}

func trace(pen *vector.Rasterizer, path []font.Segment, scale float32, origin Point) {
	for _, segment := range path {
		var x, y [3]float32
		for i, p := range segment.Args {
			x[i], y[i] = origin[0]+p.X*scale, origin[1]-p.Y*scale
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			pen.ClosePath()
			pen.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			pen.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			pen.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			pen.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	pen.ClosePath()
}
