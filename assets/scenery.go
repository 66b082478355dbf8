package assets

import (
	"math"
	"math/rand/v2"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/world"
)

var (
	snow    = Material{Colour: vec3{0.82, 0.84, 0.88}}
	bark    = Material{Colour: vec3{0.09, 0.045, 0.028}}
	needles = Material{Colour: vec3{0.014, 0.085, 0.062}}
	leaves  = []Material{{Colour: vec3{0.55, 0.1, 0.016}}, {Colour: vec3{0.4, 0.045, 0.014}}, {Colour: vec3{0.62, 0.17, 0.02}}}
	granite = Material{Colour: vec3{0.085, 0.08, 0.1}}
	straw   = Material{Colour: vec3{0.42, 0.22, 0.07}, Glow: 0.1}
	ice     = Material{Colour: vec3{0.3, 0.62, 0.8}, Gloss: 1, Glow: 0.12}
	warning = Material{Colour: vec3{0.8, 0.12, 0.02}, Gloss: 0.5}
)

// SceneryModels are all the models but the tanks. Each stands on its origin.
type SceneryModels struct {
	Trees                               [world.TreeModels]*Model
	Stones, Grass, Buoy, Iceberg, Range *Model
	Shell, Parachute, Sphere            *Model
}

// BuoyHeight is that of a buoy's lamp.
const BuoyHeight = 9

// Scenery returns the scenery models.
var Scenery = sync.OnceValue(func() SceneryModels {
	return SceneryModels{
		Trees:     [...]*Model{rigid("spruce", spruce), rigid("rowan", rowan)},
		Stones:    rigid("stones", stones),
		Grass:     rigid("grass", grass),
		Buoy:      rigid("buoy", buoy),
		Iceberg:   rigid("iceberg", iceberg),
		Range:     rigid("range", mountainRange),
		Shell:     rigid("shell", shell),
		Parachute: rigid("parachute", parachute),
		Sphere:    rigid("sphere", sphere),
	}
})

// roughened returns the ring with each point moved by up to an amount on every axis.
func (r ring) roughened(random *rand.Rand, amount float32) ring {
	rough := make(ring, len(r))
	for i, p := range r {
		rough[i] = p.Add(vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(2 * amount))
	}
	return rough
}

// boughs returns a ring whose every other point reaches out and droops.
func boughs(points int, radius, y, droop float32) ring {
	r := circle(points, radius, y)
	for i := 0; i < points; i += 2 {
		r[i] = vec3{r[i][0] * 1.3, y - droop, r[i][2] * 1.3}
	}
	return r
}

// Trees are too large to change shape unnoticed, so they have no Plain form of their own.
func spruce(b *builder) {
	const foot, top = 8.5, 36
	random := rand.New(rand.NewPCG(1, 1))
	b.of(bark).skin(circle(b.count(7, 5, 3), world.TreeWidth/2, -2), circle(b.count(7, 5, 3), 0.9, foot+3))
	tiers, points := b.count(6, 6, 5), b.count(14, 14, 8)
	for i := range tiers {
		share := float32(i) / float32(tiers)
		radius, y, rise := 7.4*(1-0.88*share), foot+(top-foot)*share, 1.7*(top-foot)/float32(tiers)
		tier := b.transformed(mgl32.HomogRotate3DY(2.1 * float32(i)))
		rim := boughs(points, radius, y, 1.2).roughened(random, 0.05*radius)
		edge := boughs(points, 0.72*radius, y+0.3*rise, 1.3).roughened(random, 0.05*radius)
		tier.of(needles).facets(circle(points, 0, y+0.5), rim, edge)
		tier.of(snow).facets(edge, circle(points, 0, y+rise))
	}
}

// lump builds a rough ball round the origin.
func lump(b *builder, random *rand.Rand, sides int, radius, height float32) {
	band := func(r, y float32) ring {
		return circle(sides, r*radius, y*height).roughened(random, 0.14*min(radius, height))
	}
	if b.detail != Crude {
		b.facets(circle(sides, 0, -0.8*height), band(0.75, -0.55), band(1, 0.05), band(0.7, 0.65), circle(sides, 0, height))
	} else {
		b.facets(circle(sides, 0, -0.9*height), band(1, -0.3), band(0.8, 0.6), circle(sides, 0, height))
	}
}

// rowan builds a tree that has kept its red leaves under the snow.
func rowan(b *builder) {
	random := rand.New(rand.NewPCG(2, 2))
	sides := b.count(6, 6, 4)
	b.of(bark).skin(circle(sides, world.TreeWidth/2+0.3, -2), circle(sides, 1.2, 2.5), circle(sides, 0.7, 22))
	crowns := []mgl32.Vec4{{0, 26, 0, 5}, {6, 19.5, 1.5, 4.2}, {-4.6, 20.5, 4.4, 4}, {-2, 17.5, -6, 4}, {3, 23.5, -4.6, 3.4}, {1, 14.5, 6.4, 2.9}}
	for i, crown := range crowns {
		x, y, z, radius := crown.Elem()
		foliage := b.of(leaves[i%len(leaves)]).snowy(0.72).at(x, y, z)
		lump(foliage, random, sides, radius*float32(b.count(10, 10, 13))/10, 0.8*radius)
		for tuft, at := range circle(b.count(3, 3, 0), 0.85*radius, -0.25*radius).roughened(random, 0.25*radius) {
			small := foliage.of(leaves[(i+tuft+1)%len(leaves)]).at(at.Elem())
			small.detail = Crude
			lump(small, random, 4, 0.58*radius, 0.48*radius)
		}
		if reach := (vec3{x, 8, z}); b.detail != Crude {
			b.of(bark).at(0, y-9, 0).along(reach.Elem()).skin(circle(4, 0.65, 0), circle(4, 0.35, reach.Len()))
		}
	}
}

// stones builds a few that are low enough to drive over.
func stones(b *builder) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, stone := range []vec3{{0, 0, 1.5}, {2.1, 0.9, 0.8}, {-0.8, 2.3, 0.6}}[:b.count(3, 2, 1)] {
		lump(b.of(granite).snowy(0.93).at(stone[0], 0.1, stone[1]), random, 5, stone[2], 0.7*stone[2])
	}
}

func grass(b *builder) {
	random := rand.New(rand.NewPCG(4, 4))
	for _, foot := range circle(b.count(12, 7, 4), 0.6, -0.3).roughened(random, 0.25) {
		tip, across := vec3{2.2 * foot[0], 1.3 + 1.3*random.Float32(), 2.2 * foot[2]}, vec3{foot[2], 0, -foot[0]}.Mul(0.28)
		b.of(straw).face(foot.Sub(across), foot.Add(across), tip)
		b.of(straw).face(foot.Add(across), foot.Sub(across), tip)
	}
}

func buoy(b *builder) {
	sides := b.count(10, 5, 3)
	b = b.rounded()
	b.of(warning).skin(circle(sides, 2.4, -1.5), circle(sides, 2.4, 0.9), circle(sides, 1.2, 1.6), circle(sides, 0.9, 4))
	b.of(ivory).skin(circle(sides, 0.9, 4), circle(sides, 0.7, 6))
	b.of(warning).skin(circle(sides, 0.7, 6), circle(sides, 0.5, BuoyHeight-0.7))
	b.of(headLamp).skin(circle(sides, 0, BuoyHeight-1), circle(sides, 0.8, BuoyHeight), circle(sides, 0, BuoyHeight+1))
}

func iceberg(b *builder) {
	random := rand.New(rand.NewPCG(5, 5))
	for _, crag := range []mgl32.Vec4{{0, 0, 14, 26}, {13, 5, 12, 13}, {-10, -8, 13, 8}} {
		x, z, radius, height := crag.Elem()
		band := func(r, y float32) ring { return circle(6, r*radius, y).roughened(random, 2) }
		b.of(ice).snowy(0.5).at(x, 0, z).facets(band(1.1, -8), band(0.85, 0.55*height), band(0.45, 0.85*height), circle(6, 0, height))
	}
}

// mountainRange builds an island for the horizon, about 1000 units long.
func mountainRange(b *builder) {
	const length, width, height = 1300, 600, 250
	l := newLattice(7)
	columns, rows := b.count(30, 14, 8), b.count(9, 5, 3)
	point := func(column, row int) vec3 {
		u, v := (float32(column)+0.5*float32(row%2))/float32(columns), float32(row)/float32(rows)
		x, z := 2*u-1, 2*v-1
		crags := 1.1 - 0.6*mgl32.Abs(l.smooth(u, v/2, 5)) - 0.35*mgl32.Abs(l.smooth(u, v/2, 12))
		return vec3{x * length / 2, height*crags*max(1-x*x, 0)*(1-mgl32.Abs(z)) - 12, z*width/2 + 50*l.smooth(u, 0, 4)}
	}
	slopes := b.of(Material{Colour: vec3{0.5, 0.58, 0.74}}).gloomyBelow(0.8 * height)
	for i := range columns * rows {
		column, row := i%columns, i/columns
		odd := row % 2
		slopes.face(point(column, row), point(column+odd, row+1), point(column+1, row))
		slopes.face(point(column+1-odd, row), point(column, row+1), point(column+1, row+1))
	}
}

// shell builds a glowing round that points along +z.
func shell(b *builder) {
	b.of(headLamp).along(0, 0, 1).skin(circle(5, 0, -1.4), circle(5, 0.42, 0.3), circle(5, 0, 1.1))
}

// parachute builds a striped canopy, with cords that meet at a tank's turret.
func parachute(b *builder) {
	gores := b.count(16, 12, 6)
	rings := []ring{circle(gores, 11, 17), circle(gores, 9.6, 20.5), circle(gores, 6, 23), circle(gores, 0, 24)}
	for gore := range gores {
		cloth, next := b.of([]Material{paint, ivory}[gore%2]), (gore+1)%gores
		cloth.material.Glow = 0.6 // the sun shines through it
		for r := 1; r < len(rings); r++ {
			low, high := rings[r-1], rings[r]
			cloth.face(low[gore], low[next], high[next], high[gore])
			cloth.face(high[gore], high[next], low[next], low[gore])
		}
		if cord := rings[0][gore].Sub(vec3{0, 5, 0}); gore%2 == 0 {
			b.of(steel).at(0, 5, 0).along(cord.Elem()).skin(circle(3, 0.07, 0), circle(3, 0.07, cord.Len()))
		}
	}
}

func sphere(b *builder) {
	bands := b.count(24, 12, 6)
	var rings []ring
	for band := range bands + 1 {
		sin, cos := sincos(math.Pi * float32(band) / float32(bands))
		rings = append(rings, circle(2*bands, world.SphereRadius*max(sin, 0), -world.SphereRadius*cos))
	}
	b.rounded().skin(rings...)
}
