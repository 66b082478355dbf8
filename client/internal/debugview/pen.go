package debugview

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/camera"
	"tankarena/client/internal/ui"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

const lineWidth = 1.25

// pen draws shapes of the world onto a canvas, over whatever is there.
type pen struct {
	canvas  *ui.Canvas
	screen  camera.Screen
	corners []ui.Point // scratch
}

func (p *pen) point(at mgl32.Vec3, size float32, color ui.Color) {
	if pixel, _ := p.screen.Point(at); p.screen.Shows(at) {
		p.canvas.Fill(ui.Around(pixel, size, size), color)
	}
}

func (p *pen) line(from, to mgl32.Vec3, color ui.Color) {
	a, b, ahead := p.screen.Line(from, to)
	if !ahead {
		return
	}
	// An end near the eye's plane lands millions of pixels away, so cut the line to the canvas.
	half := p.canvas.Bounds().Centre()
	bounds := world.Box{Centre: half.Vec3(0), Axes: mgl32.Ident3(), Half: half.Vec3(1)}
	enter, crosses := bounds.Sweep(a.Vec3(0), b.Vec3(0))
	if leave, _ := bounds.Sweep(b.Vec3(0), a.Vec3(0)); crosses {
		p.canvas.Line(a.Add(b.Sub(a).Mul(enter)), b.Add(a.Sub(b).Mul(leave)), lineWidth, color)
	}
}

// curve draws a line through the points that a function gives from 0 to 1.
func (p *pen) curve(steps int, color ui.Color, at func(share float32) mgl32.Vec3) {
	from := at(0)
	for i := range steps {
		to := at(float32(i+1) / float32(steps))
		p.line(from, to, color)
		from = to
	}
}

// polygon outlines a convex polygon, and tints its inside.
func (p *pen) polygon(color ui.Color, corners ...mgl32.Vec3) {
	p.corners = p.screen.AppendPolygon(p.corners[:0], corners)
	p.canvas.Polygon(color.Fade(0.18), p.corners...)
	for i, corner := range corners {
		p.line(corner, corners[(i+1)%len(corners)], color)
	}
}

func (p *pen) box(b world.Box, color ui.Color) {
	// A corner's three bits say which side of each axis it is on.
	corner := func(bits int) mgl32.Vec3 {
		offset := b.Half
		for axis := range offset {
			offset[axis] *= float32(bits>>axis&1*2 - 1)
		}
		return b.Centre.Add(b.Axes.Mul3x1(offset))
	}
	for bits := range 8 {
		for axis := range 3 {
			if other := bits | 1<<axis; other != bits {
				p.line(corner(bits), corner(other), color)
			}
		}
	}
}

// sphere draws lines of latitude and longitude, a bands-th of a half turn apart.
func (p *pen) sphere(centre mgl32.Vec3, radius float32, bands int, color ui.Color) {
	on := func(longitude, latitude float32) mgl32.Vec3 { // both in half turns
		return centre.Add(tank.Direction(longitude*math.Pi, latitude*math.Pi).Mul(radius))
	}
	for i := range bands {
		angle := float32(i) / float32(bands)
		p.curve(4*bands, color, func(share float32) mgl32.Vec3 { return on(angle, 2*share) })
		if i > 0 {
			p.curve(4*bands, color, func(share float32) mgl32.Vec3 { return on(2*share, angle-0.5) })
		}
	}
}

var axisColors = [3]ui.Color{{R: 255, A: 255}, {G: 220, A: 255}, {G: 64, B: 255, A: 255}}

// axes draws x, y and z in red, green and blue.
func (p *pen) axes(origin mgl32.Vec3, axes mgl32.Mat3, length float32) {
	for i, color := range axisColors {
		tip := origin.Add(axes.Col(i).Mul(length))
		p.line(origin, tip, color)
		p.point(tip, 4, color)
	}
}
