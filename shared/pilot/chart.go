package pilot

import (
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/tank"
	"tankarena/shared/world"
)

const (
	cellSize     = 16
	cellsPerSide = world.Size / cellSize
	cells        = cellsPerSide * cellsPerSide
)

// What it costs to cross a cell: roughly the time that it takes.
const (
	levelCost  = 10
	gentleCost = 15 // the most for a cell that a tank may start on
	waterCost  = 18
	treeCost   = 14 // on top of the ground's
	cliffCost  = 48 // from here up, a way round is better
	barredCost = 250
)

// Chart is what pilots know about a map. It never changes once made, so matches share it.
type Chart struct {
	// Spawns are the places where a tank may take the field. There is always one at least.
	Spawns []Spawn

	world  *world.World
	costs  [cells]uint8
	routes []route      // to landmarks all over the map
	region [cells]uint8 // the route whose landmark is nearest
}

// Spawn is a place to start from.
type Spawn struct {
	Position mgl32.Vec3 // on the ground or water
	Yaw      tank.Angle // along the way to the middle of the map
}

// NewChart surveys a map.
func NewChart(w *world.World) *Chart {
	c := &Chart{world: w}
	for cell := range cells {
		c.costs[cell] = c.survey(cell)
	}
	for _, tree := range w.Trees {
		cell := cellAt(below(tree.Position))
		c.costs[cell] = min(c.costs[cell], barredCost-treeCost) + treeCost
	}
	starts := c.startingCells()
	c.findRoutes(starts)
	for _, cell := range starts {
		at := centreOf(cell)
		pose := tank.Settle(w, world.Arena, mgl32.Vec3{at.x, 0, at.z}, 0)
		c.Spawns = append(c.Spawns, Spawn{pose.Position, at.bearing(c.routes[0].follow(cell))})
	}
	return c
}

func cellAt(s spot) int {
	index := func(v float32) int { return min(max(int(v/cellSize), 0), cellsPerSide-1) }
	return index(s.z)*cellsPerSide + index(s.x)
}

func centreOf(cell int) spot {
	return spot{(float32(cell%cellsPerSide) + 0.5) * cellSize, (float32(cell/cellsPerSide) + 0.5) * cellSize}
}

func (c *Chart) cost(s spot) uint8 { return c.costs[cellAt(s)] }

// survey returns the cost of a cell's ground.
func (c *Chart) survey(cell int) uint8 {
	const (
		sphereBerth = world.SphereRadius + tank.Length
		fenceBerth  = world.Fence + cellSize
	)
	at := centreOf(cell)
	if at.within(below(c.world.Sphere), sphereBerth) || min(at.x, at.z, world.Size-at.x, world.Size-at.z) < fenceBerth {
		return barredCost
	}
	var sum float32
	for _, corner := range [...]spot{{-4, -4}, {4, -4}, {-4, 4}, {4, 4}} {
		y, up := c.world.Ground.Surface(at.x+corner.x, at.z+corner.z)
		if steep := 1 - up[1]*up[1]; y < world.WaterLevel {
			sum += waterCost
		} else {
			sum += levelCost + 220*steep*steep
		}
	}
	return uint8(sum / 4)
}

// startingCells returns cells that are even and not walled in. A map with
// too few of those starts its tanks in the water as well, or wherever it can.
func (c *Chart) startingCells() []int {
	const enough = 24
	open := c.reachable()
	var starts []int
	for _, suits := range []func(cell int) bool{
		func(cell int) bool { return c.even(cell) && open[cell] },
		c.even,
		func(cell int) bool { return c.costs[cell] <= waterCost },
		func(cell int) bool { return c.costs[cell] < barredCost },
	} {
		starts = starts[:0]
		for cell := 0; cell < cells; cell += 2 { // a chequerboard, since a row has an odd number of cells
			if suits(cell) && c.roomy(centreOf(cell)) {
				starts = append(starts, cell)
			}
		}
		if len(starts) >= enough {
			break
		}
	}
	return starts
}

// even reports whether a cell is dry and gently sloped, and neither a crest nor a ditch.
func (c *Chart) even(cell int) bool {
	const bulge = 1.5 // units that the ground a tank's length away may depart from a plane
	at, ground := centreOf(cell), c.world.Ground
	y := ground.Height(at.x, at.z)
	flat := func(x, z float32) bool {
		return mgl32.Abs((ground.Height(at.x-x, at.z-z)+ground.Height(at.x+x, at.z+z))/2-y) < bulge
	}
	return c.costs[cell] <= gentleCost && y > world.HighWater && flat(tank.Length, 0) && flat(0, tank.Length)
}

// roomy reports whether a place is clear of the trees, the sphere and tanks that come down from the return point.
func (c *Chart) roomy(at spot) bool {
	for i := range c.world.Trees {
		if at.within(below(c.world.Trees[i].Position), 2*tank.Length) {
			return false
		}
	}
	return !at.within(below(c.world.Sphere), 2.5*world.SphereRadius) && !at.within(below(c.world.ReturnPoint), 2*tank.Length)
}

// reachable marks the cells that a tank can drive to from the return point without taking a cliff.
func (c *Chart) reachable() *[cells]bool {
	open := new([cells]bool)
	for queue := []int{cellAt(below(c.world.ReturnPoint))}; len(queue) > 0; queue = queue[1:] {
		for _, step := range steps[:4] {
			if next := queue[0] + step; next >= 0 && next < cells && !open[next] && c.costs[next] < cliffCost {
				open[next] = true
				queue = append(queue, next)
			}
		}
	}
	return open
}

// Sees reports whether a gun at one place has a view of a tank at another, past the ground and the sphere.
// Both places are where the tanks stand.
func (c *Chart) Sees(from, to mgl32.Vec3) bool {
	const stride = 8
	from[1] += tank.GunHeight
	to[1] += tank.GunHeight
	path := to.Sub(from)
	count := int(path.Len()/stride) + 1
	step := path.Mul(1 / float32(count))
	for range count - 1 {
		from = from.Add(step)
		if c.world.Ground.Buries(from) || from.Sub(c.world.Sphere).LenSqr() < world.SphereRadius*world.SphereRadius {
			return false
		}
	}
	return true
}
