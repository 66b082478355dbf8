package pilot

import (
	"math"
	"slices"
)

const landmarks = 32

// steps lead from a cell to its neighbours: first the straight ones, then the diagonal.
// The cells along the border are barred, so no route steps off one side and onto the other.
var steps = [8]int{1, -1, cellsPerSide, -cellsPerSide, cellsPerSide + 1, cellsPerSide - 1, 1 - cellsPerSide, -1 - cellsPerSide}

// route holds the quickest way to one landmark from everywhere.
type route struct {
	landmark int
	next     [cells]int8 // the step to take from each cell
}

// follow returns a place a few cells along the route, which cuts the grid's corners.
func (r *route) follow(cell int) spot {
	const lookAhead = 3
	for range lookAhead {
		cell += int(r.next[cell])
	}
	return centreOf(cell)
}

// findRoutes puts the first landmark by the sphere, and each further one on the start that is farthest from the rest.
func (c *Chart) findRoutes(starts []int) {
	var search search
	var nearest [cells]int32
	c.routes = make([]route, landmarks)
	landmark := cellAt(below(c.world.ReturnPoint))
	for i := range c.routes {
		search.spread(&c.costs, landmark, &c.routes[i])
		for cell, cost := range &search.total {
			if i == 0 || cost < nearest[cell] {
				nearest[cell], c.region[cell] = cost, uint8(i)
			}
		}
		landmark = slices.MaxFunc(starts, func(a, b int) int { return int(nearest[a] - nearest[b]) })
	}
}

// search is Dijkstra's, with a ring of buckets for its queue since costs are small whole numbers.
type search struct {
	total   [cells]int32
	buckets [512][]int16 // more than the dearest step
}

func (s *search) spread(costs *[cells]uint8, landmark int, r *route) {
	for cell := range s.total {
		s.total[cell] = math.MaxInt32
	}
	r.landmark, s.total[landmark] = landmark, 0
	s.buckets[0] = append(s.buckets[0], int16(landmark))
	for total, waiting := int32(0), 1; waiting > 0; total++ {
		bucket := &s.buckets[int(total)%len(s.buckets)]
		for _, cell := range *bucket {
			if s.total[cell] == total {
				waiting += s.relax(costs, int(cell), r)
			}
		}
		waiting -= len(*bucket)
		*bucket = (*bucket)[:0]
	}
}

// relax offers each neighbour the way through a cell, and returns how many took it.
func (s *search) relax(costs *[cells]uint8, cell int, r *route) (queued int) {
	straight := s.total[cell] + int32(costs[cell])
	diagonal := straight + int32(costs[cell])*2/5
	for i, step := range &steps {
		next, total := cell+step, straight
		if i >= 4 {
			total = diagonal
		}
		if next < 0 || next >= cells || total >= s.total[next] {
			continue
		}
		s.total[next], r.next[next] = total, int8(-step)
		bucket := &s.buckets[int(total)%len(s.buckets)]
		*bucket = append(*bucket, int16(next))
		queued++
	}
	return queued
}

// waypoint returns where to head for a goal, and whether that is the goal itself
// for want of a better way, which happens close to the goal's landmark.
func (c *Chart) waypoint(from, goal spot) (next spot, forced bool) {
	if c.straightRun(from, goal) {
		return goal, false
	}
	r := &c.routes[c.region[cellAt(goal)]]
	if from.within(centreOf(r.landmark), 2*cellSize) {
		return goal, true
	}
	return r.follow(cellAt(from)), false
}

// straightRun reports whether a goal is near, with no cliff on the line to it.
func (c *Chart) straightRun(from, goal spot) bool {
	const farthest = 240
	distance := from.distance(goal)
	if distance > farthest {
		return false
	}
	path := goal.sub(from)
	for along := float32(cellSize); along < distance; along += cellSize * 0.75 {
		if c.cost(spot{from.x + path.x*along/distance, from.z + path.z*along/distance}) >= cliffCost {
			return false
		}
	}
	return true
}
