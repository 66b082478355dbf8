package assets

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/tank"
)

// The parts of every tank.
const (
	Hull   = "hull"
	Turret = "turret"
	Barrel = "barrel"
)

// Wheels names a tank's other parts. Those on the right are the left ones mirrored.
var Wheels = [4]string{"front left wheel", "rear left wheel", "front right wheel", "rear right wheel"}

// TankModels are four silhouettes, so that colour is never the only sign of whose a tank is.
type TankModels struct {
	Wedge  *Model // a low wedge under a pennant
	Dome   *Model // a round turret under a ring aerial
	Block  *Model // a tall box between rocket pods
	Horned *Model // black, with horns and a plough
}

// Tanks returns the tank models.
var Tanks = sync.OnceValue(func() TankModels {
	left := newShape(wheel)
	right := newShape(func(b *builder) { wheel(b.transformed(mgl32.Scale3D(-1, 1, 1))) })
	assemble := func(hull, barrel *Shape, turret func(*builder)) *Model {
		return &Model{Centre: vec3{0, 3.5, 0}, Radius: 9.5, Parts: []Part{
			{Hull, "", vec3{}, hull},
			{Turret, Hull, vec3{0, deckHeight, 0}, newShape(turret)},
			{Barrel, Turret, vec3{0, tank.GunHeight - deckHeight, 0}, barrel},
			{Wheels[0], Hull, vec3{TrackOffset, axleHeight, wheelBase}, left},
			{Wheels[1], Hull, vec3{TrackOffset, axleHeight, -wheelBase}, left},
			{Wheels[2], Hull, vec3{-TrackOffset, axleHeight, wheelBase}, right},
			{Wheels[3], Hull, vec3{-TrackOffset, axleHeight, -wheelBase}, right},
		}}
	}
	painted := newShape(func(b *builder) { hull(b, paint) })
	black := newShape(func(b *builder) { hull(b, charcoal); plough(b) })
	gun := newShape(barrel)
	return TankModels{
		Wedge:  assemble(painted, gun, wedgeTurret),
		Dome:   assemble(painted, gun, domeTurret),
		Block:  assemble(painted, gun, blockTurret),
		Horned: assemble(black, gun, hornedTurret),
	}
})

func barrel(b *builder) {
	const tip = tank.BarrelLength
	sides := b.count(10, 5, 3)
	gun := b.along(0, 0, 1).rounded()
	gun.of(steel).skin(circle(sides, 0.4, 1), circle(sides, 0.3, tip))
	if b.detail == Crude {
		return
	}
	gun.of(darkPaint).lathe(sides, vec2{0.8, 1.2}, vec2{0.75, 3}, vec2{0.45, 3.6})
	gun.of(steel).lathe(sides, vec2{0.3, tip - 1.3}, vec2{0.52, tip - 1.05}, vec2{0.48, tip})
	if b.detail == Fine {
		gun.of(paint).skin(circle(sides, 0.36, 4.6), circle(sides, 0.48, 4.8), circle(sides, 0.48, 5.8), circle(sides, 0.33, 6))
		gun.of(rubber).face(circle(sides, 0.32, tip+0.02)...)
	}
}

// plating builds a turret's shell from its widest outline: undercut below, sloped above.
func plating(b *builder, widest ring, height, taper float32) {
	b = b.gloomyBelow(0.9 * height)
	roof := widest.inset(height, taper, taper)
	if b.detail == Crude {
		b.mound(widest.inset(0, 1, 1), roof)
		return
	}
	b.solid(widest.inset(0, 0.8, 0.8), widest, widest.inset(height-0.14, taper+0.06, taper+0.05), roof)
}

// hatch builds the commander's cupola.
func hatch(b *builder, lid Material) {
	if b.detail == Crude {
		return
	}
	sides := b.count(10, 5, 0)
	b.of(steel).rounded().lathe(sides, vec2{0.75, -0.2}, vec2{0.72, 0.25})
	if b.detail == Fine {
		b.of(lid).rounded().lathe(sides, vec2{0.66, 0.25}, vec2{0.45, 0.44})
		b.of(rubber).at(0, 0.2, -0.65).box(0.6, 0.22, 0.25)
	}
}

func mast(b *builder, height float32) { b.of(steel).lathe(3, vec2{0.1, 0}, vec2{0.05, height}) }

func wedgeTurret(b *builder) {
	const roof = 1.75
	plating(b.of(paint), outline(0.6, vec2{0.9, 3.1}, vec2{2.6, 1.2}, vec2{2.5, -2}, vec2{1.8, -3.1}), roof, 0.74)
	hatch(b.at(0.75, roof, -0.6), darkPaint)
	flagpole := b.at(-1.5, roof-0.3, -1.9)
	mast(flagpole, 3.6)
	flagpole.of(paint).solid(slab(2.5, 0.04, -0.1, 0, 0), slab(3.05, 0.3, -2.1, 0, 0), slab(3.6, 0.04, -0.1, 0, 0))
	if b.detail == Crude {
		return
	}
	for _, x := range []float32{-0.35, -0.85} {
		b.of(ivory).at(x, roof+0.03, -0.2).decal(0.3, 4)
	}
	b.of(canvas).at(0, 0.65, -3.15).mound(slab(0, 1.3, -0.4, 0.5, 0.2), slab(0.6, 1.35, -0.45, 0.5, 0.2), slab(0.85, 1.1, -0.2, 0.5, 0.2))
	if b.detail == Plain {
		return
	}
	b.of(steel).at(0.8, roof, 1).box(0.7, 0.4, 0.6)
	for _, side := range b.bothSides() {
		side.of(rubber).at(0.7, 0.62, -3.2).box(0.16, 0.92, 0.9)
		for i := range 3 {
			side.of(steel).at(2.25, 0.9, -0.3-0.5*float32(i)).along(0.7, 1, 0.5).lathe(5, vec2{0.18, 0}, vec2{0.18, 0.8})
		}
	}
}

func domeTurret(b *builder) {
	sides := b.count(16, 8, 5)
	dome := b.of(paint).rounded().gloomyBelow(1.5)
	dome.lathe(sides, vec2{2.3, 0}, vec2{2.6, 0.5}, vec2{2.35, 1.25}, vec2{1.7, 1.85}, vec2{0.8, 2.1})
	aerial := b.at(0, 1.4, -1.7)
	mast(aerial, 1.6)
	hoop := aerial.of(ivory).at(0, 2.4, 0).along(0, 0, 1)
	hoop.skin(circle(sides, 0.75, 0), circle(sides, 0.95, -0.25), circle(sides, 0.95, 0.25), circle(sides, 0.75, 0))
	if b.detail != Crude {
		hatch(b.at(0.3, 2, 0), ivory)
		b.of(ivory).rounded().skin(circle(sides, 2.58, 0.7), circle(sides, 2.46, 1.05))
	}
}

func blockTurret(b *builder) {
	const roof = 2.05
	plating(b.of(paint), slab(0.45, 2, -2.7, 2.3, 0.4), roof, 0.86)
	hatch(b.at(-0.6, roof, -0.9), darkPaint)
	for _, side := range b.bothSides() {
		pod := side.at(2.6, 1.5, -0.4).transformed(mgl32.HomogRotate3DX(-0.25))
		pod.of(charcoal).box(1.3, 1.35, 3)
		for i := range b.count(4, 0, 0) {
			pod.of(ivory).at(0.6*float32(i%2)-0.3, 0.38+0.6*float32(i/2), 1.5).along(0, 0, 1).lathe(5, vec2{0.24, 0}, vec2{0, 0.45})
		}
	}
	if b.detail != Crude {
		b.of(charcoal).at(0, roof+0.03, 0.9).decal(3, 0.6)
	}
}

func hornedTurret(b *builder) {
	const roof = 1.7
	plating(b.of(paint), outline(0.55, vec2{0.7, 3}, vec2{2.8, -0.2}, vec2{1, -3.2}), roof, 0.6)
	hatch(b.at(0, roof, -0.6), charcoal)
	for _, side := range b.bothSides() {
		horn := side.of(charcoal).at(1.5, 1, -0.4).along(1, 0.8, -0.2)
		horn.skin(circle(4, 0.7, 0), circle(4, 0.5, 1.7))
		horn.of(ivory).at(0, 1.5, 0).along(-0.8, 1, 0.3).lathe(4, vec2{0.52, 0}, vec2{0, 2})
		if b.detail != Crude {
			side.of(headLamp).at(1.25, 1.05, 1.35).transformed(mgl32.HomogRotate3DY(-0.58)).box(0.4, 0.25, 1.1)
		}
	}
}
