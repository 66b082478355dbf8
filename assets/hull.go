package assets

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/tank"
)

// The running gear, which snow trails and spray follow too.
const (
	TrackWidth  = 1.7
	TrackOffset = (tank.Width - TrackWidth) / 2 // of a track's middle from the tank's
	TrackLink   = 0.9                           // the length of one link
	WheelRadius = 1.15

	wheelBase  = 4.4  // from the tank's middle to an axle
	axleHeight = 1.15 // so that the tracks reach into the snow that they press
	trackDepth = 0.32
	fenderTop  = 3
	deckHeight = 3.55
)

var (
	paint     = Material{Colour: vec3{1, 1, 1}, Paint: 1, Gloss: 0.5}
	darkPaint = Material{Colour: vec3{0.5, 0.5, 0.5}, Paint: 1, Gloss: 0.3}
	charcoal  = Material{Colour: vec3{0.062, 0.058, 0.066}, Gloss: 0.6}
	steel     = Material{Colour: vec3{0.11, 0.115, 0.13}, Gloss: 0.9}
	rubber    = Material{Colour: vec3{0.016, 0.016, 0.02}}
	trackIron = Material{Colour: vec3{0.075, 0.07, 0.07}, Gloss: 0.2}
	ivory     = Material{Colour: vec3{0.8, 0.78, 0.7}, Gloss: 0.3}
	canvas    = Material{Colour: vec3{0.3, 0.2, 0.1}}
	headLamp  = Material{Colour: vec3{1, 0.8, 0.45}, Glow: 4}
	tailLamp  = Material{Colour: vec3{1, 0.08, 0.02}, Glow: 2.5}
)

// hull builds the body and tracks.
func hull(b *builder, armour Material) {
	body := b.of(armour).gloomyBelow(deckHeight + 0.6)
	if b.detail == Crude {
		b.of(rubber).skin(slab(-0.3, 3.7, -4.8, 4.8, 0), slab(2.2, 3.7, -5.8, 5.8, 0))
		body.mound(slab(2.2, 3.8, -5.8, 6, 0), slab(deckHeight, 3, -5.2, 3.4, 0))
		return
	}
	inner := float32(TrackOffset - TrackWidth/2)
	b.of(charcoal).solid(slab(0.7, inner+0.5, -4.6, 4.4, 0), slab(2.2, inner+0.5, -5.3, 5.2, 0))
	body.mound(slab(1.3, inner, -5.2, 5, 0), slab(2.4, inner, -5.8, 6, 0), slab(fenderTop, inner, -5.7, 4.9, 0))
	body.mound(slab(fenderTop-0.05, 3.35, -5.4, 4.9, 0.7), slab(deckHeight-0.1, 2.95, -5.15, 3.3, 0.6), slab(deckHeight, 2.75, -4.95, 2.9, 0.55))
	for _, side := range b.bothSides() {
		track(side.at(TrackOffset, axleHeight, 0))
		fender(side.at(TrackOffset, 0, 0), armour)
		if b.detail == Fine {
			fittings(side)
		}
	}
	for i := range b.count(5, 0, 0) {
		b.of(steel).at(0, deckHeight, -3.25-0.32*float32(i)).mound(slab(0, 1.6, -0.1, 0.1, 0), slab(0.12, 1.6, -0.1, 0, 0))
	}
	b.of(rubber).at(0, deckHeight+0.03, -3.9).decal(3.5, 1.8)
}

// track builds a band round two axles, whose links the shader moves.
func track(b *builder) {
	type station struct {
		centre, outward vec3
		distance        float32
	}
	const radius = WheelRadius + trackDepth
	var path []station
	steps := b.count(6, 3, 0)
	for end, z := range []float32{wheelBase, -wheelBase} {
		for step := range steps + 1 {
			angle := math.Pi * (float32(end) + float32(step)/float32(steps))
			sin, cos := sincos(angle)
			path = append(path, station{vec3{0, 0, z}, vec3{0, cos, sin}, 1 + radius*angle + 2*wheelBase*float32(end)})
		}
	}
	// The top run is under the fender, so the band is left open there.
	for i := 1; i < len(path); i++ {
		from, to := path[i-1], path[i]
		corner := func(s station, x, r float32) Vertex {
			return Vertex{Position: s.centre.Add(s.outward.Mul(r)).Add(vec3{x * TrackWidth / 2, 0, 0}), Tread: s.distance}
		}
		iron := b.of(trackIron)
		iron.polygon(corner(from, -1, radius), corner(to, -1, radius), corner(to, 1, radius), corner(from, 1, radius))
		iron.polygon(corner(from, 1, radius), corner(to, 1, radius), corner(to, 1, WheelRadius), corner(from, 1, WheelRadius))
		if b.detail == Fine {
			b.of(rubber).polygon(corner(from, 1, WheelRadius), corner(to, 1, WheelRadius), corner(to, -1, WheelRadius), corner(from, -1, WheelRadius))
		}
	}
	// A dark plate behind the wheels, and another on the inside, keep the snow from showing through.
	plate := ring{{0.2, -radius, wheelBase}, {0.2, -radius, -wheelBase}, {0.2, 0, -5.7}, {0.2, 1.4, -5.2}, {0.2, 1.4, 5.2}, {0.2, 0, 5.7}}
	b.of(rubber).face(plate...)
	b.of(rubber).transformed(mgl32.Scale3D(-4, 1, 1)).face(plate...)
	for _, z := range []float32{-2.1, 0, 2.1} {
		hub := b.at(0.2, -0.2, z).along(1, 0, 0)
		if b.detail == Plain {
			hub.of(steel).face(circle(6, 0.85, 0.5)...)
			continue
		}
		hub.of(steel).skin(circle(10, 0.92, 0.45), circle(10, 0.3, 0.6))
		hub.of(ivory).face(circle(10, 0.3, 0.6)...)
	}
}

// fender builds the guard over a track, and the skirt that hangs from it.
func fender(b *builder, armour Material) {
	const half = TrackWidth/2 + 0.08
	b = b.gloomyBelow(deckHeight)
	b.of(armour).mound(slab(2.35, half, -5.75, 6, 0), slab(fenderTop-0.12, half, -5.35, 5.1, 0), slab(fenderTop, half-0.15, -5.2, 4.8, 0))
	if b.detail == Plain {
		b.of(paint).at(half, 1.7, 0).box(0.14, 0.9, 6.4)
		return
	}
	for _, z := range []float32{-2.15, 0, 2.15} {
		b.of(paint).at(half, 0, z).mound(slab(1.65, 0.16, -0.85, 0.85, 0), slab(2, 0.2, -1.02, 1.02, 0), slab(2.8, 0.06, -1.02, 1.02, 0))
	}
}

// fittings builds the small things on one side of the hull.
func fittings(b *builder) {
	b.of(steel).at(2.9, fenderTop-0.1, 4.7).box(0.8, 0.55, 0.6)
	b.of(headLamp).at(2.9, fenderTop+0.2, 5.02).along(0, 0, 1).decal(0.6, 0.32)
	b.of(tailLamp).at(3, 2.55, -5.62).box(0.75, 0.24, 0.2)
	b.of(canvas).at(3.35, fenderTop, -3.6).box(0.7, 0.5, 2)
	b.of(steel).rounded().at(0.3, 2.95, -5.95).along(1, 0, 0).solid(circle(8, 0.55, 0), circle(8, 0.55, 1.7))
	b.of(ivory).rounded().at(1, 2.95, -5.95).along(1, 0, 0).skin(circle(8, 0.58, 0), circle(8, 0.58, 0.3))
	b.of(rubber).at(1.3, 1.8, -5.4).along(0, 0, -1).lathe(6, vec2{0.3, 0}, vec2{0.3, 0.6})
	b.of(ivory).face(vec3{0, 3.22, 4.2}, vec3{0, 3.1, 4.6}, vec3{1.7, 3.32, 3.9}, vec3{1.7, 3.44, 3.5})
}

// plough builds the toothed blade that marks an enemy.
func plough(b *builder) {
	blade := outline(0.5, vec2{0, 7}, vec2{3.7, 5.7}, vec2{3.7, 5.3})
	b.of(paint).mound(blade, blade.inset(2.3, 0.95, 0.9))
	if b.detail == Crude {
		return
	}
	for _, side := range b.bothSides() {
		for _, z := range []float32{-2.15, 0, 2.15} {
			side.of(steel).at(3.8, 2.4, z).along(1, 0.5, 0).lathe(4, vec2{0.4, 0}, vec2{0, 1})
		}
	}
}

// wheel builds a sprocket on the x axis, with spokes that show it turning.
func wheel(b *builder) {
	if b.detail == Crude {
		return
	}
	sides := b.count(12, 6, 0)
	b = b.along(1, 0, 0)
	b.of(darkPaint).face(circle(sides, WheelRadius, 0.6)...)
	if b.detail == Fine {
		b.of(steel).skin(circle(sides, WheelRadius, 0.8), circle(sides, WheelRadius-0.22, 0.8), circle(sides, WheelRadius-0.3, 0.6))
		b.of(steel).lathe(6, vec2{0.34, 0.6}, vec2{0.24, 0.95})
	}
	rim := circle(6, WheelRadius-0.2, 0.66)
	for i := 0; i < len(rim); i += 2 {
		b.of(ivory).face(vec3{0, 0.7, 0}, rim[i], rim[i].Add(rim[i+1]).Mul(0.5))
	}
}
