package maps

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/world"
)

const (
	dryLand = world.HighWater + 1

	sphereGap = 4 // under the sphere; a tank is taller

	returnDistance = 75 // from the sphere, seen from above
	returnHeight   = 42

	treeSpacing   = 21 // a tank can turn round between two trunks
	treeClearance = 45 // from the sphere and the return point
)

// furnish turns bare land into a world, with its sphere, return point and trees.
func furnish(name string, land *relief, random *rand.Rand) *world.World {
	centre := levelSphereSite(land)
	land.joinPatches()
	ground := world.NewGround(land.heights())
	landing := chooseLanding(ground, centre)
	w := &world.World{
		Name:        name,
		Ground:      ground,
		Sphere:      above(ground, centre, sphereGap+world.SphereRadius),
		ReturnPoint: above(ground, landing, returnHeight),
	}
	for _, p := range treePlaces(ground, []point{centre, landing}, random) {
		w.Trees = append(w.Trees, world.Tree{Position: above(ground, p, 0), Yaw: float32(between(random, -math.Pi, math.Pi))})
	}
	return w
}

// above returns the point at a height over the ground, or over the water where that is higher.
func above(ground *world.Ground, p point, height float32) mgl32.Vec3 {
	x, z := p.arena()
	return mgl32.Vec3{x, max(ground.Height(x, z), world.WaterLevel) + height, z}
}

// levelSphereSite picks dry, even land near the centre and makes it flat, so that
// the sphere can be driven into from every side.
func levelSphereSite(land *relief) point {
	const (
		flat, apron = 22, 62 // radii
		reach       = 2      // control points
		farthest    = 250
	)
	best, least := len(land)/2, math.Inf(1)
	for i, height := range land {
		away := controlPlace(i).length()
		if away > farthest {
			continue
		}
		column, row := i%side, i/side
		uneven := max(math.Abs(land.at(column-reach, row)-height), math.Abs(land.at(column+reach, row)-height),
			math.Abs(land.at(column, row-reach)-height), math.Abs(land.at(column, row+reach)-height))
		if cost := away + 8*uneven + 20*max(dryLand-height, 0); cost < least {
			best, least = i, cost
		}
	}
	centre, level := controlPlace(best), max(land[best], dryLand+2)
	for i := range land {
		land[i] = mix(land[i], level, ramp(apron, flat, controlPlace(i).to(centre)))
	}
	return centre
}

// chooseLanding returns the driest and most even of the places round the sphere.
func chooseLanding(ground *world.Ground, centre point) point {
	const bearings = 24
	var best point
	most := float32(math.Inf(-1))
	for i := range bearings {
		p := centre.add(polar(returnDistance, 2*math.Pi*float64(i)/bearings))
		y, up := ground.Surface(p.arena())
		if merit := up[1] - max(dryLand-y, 0); merit > most {
			best, most = p, merit
		}
	}
	return best
}

// treePlaces draws random places until enough of them are fit for a tree. Most are tried
// beside the tree before, which makes copses. A map with little land gets fewer trees.
func treePlaces(ground *world.Ground, keepClear []point, random *rand.Rand) []point {
	const (
		draws    = 20000
		copse    = 3    // trees
		steepest = 0.93 // y of the ground's normal
		extent   = world.Size/2 - 3*world.Fence
	)
	var places []point
	for draw := 0; draw < draws && len(places) < world.TreeCount; draw++ {
		p := point{between(random, -extent, extent), between(random, -extent, extent)}
		if len(places)%copse != 0 && draw%8 != 0 {
			p = places[len(places)-1].add(polar(between(random, 1, 1.8)*treeSpacing, between(random, 0, 2*math.Pi)))
		}
		y, up := ground.Surface(p.arena())
		level := up[1] >= steepest || draw > draws/2
		if y >= dryLand && level && nearest(places, p) >= treeSpacing && nearest(keepClear, p) >= treeClearance {
			places = append(places, p)
		}
	}
	return places
}
