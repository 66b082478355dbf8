package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/scene"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// Tessellation is a way to choose how finely the ground's patches are cut.
type Tessellation int

const (
	ByError    Tessellation = iota // F4: just finely enough to look right
	Fixed                          // F2
	ByDistance                     // F3
)

const (
	perSide    = world.PatchesPerSide
	patchCount = perSide * perSide

	fixedFactor = 20
	maxFactor   = 64 // what OpenGL guarantees

	// Under a tank this near the eye or the focus, ByError is this close to the real ground. It can be
	// twice as far off along an edge that a finer neighbour cuts, where the triangles are skewed.
	groundedRange = 150
	groundedError = 0.115

	// nearFactor is the least that keeps the edge of the hole under the fine snow hidden.
	nearFactor = 8
)

// patch is what tessellation needs to know about one.
type patch struct {
	bounds box
	bend   float32 // cut into n×n cells, it misses the surface by about bend/n² at most
	middle vec3    // the mean of its control points
	edges  [4]vec3 // midway between the ends of each edge, in the order of the outer factors
}

// neighbours are the steps in column and row across the edges u=0, v=0, u=1 and v=1.
var neighbours = [4][2]int{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}

func (l *land) measurePatches() {
	for i := range l.patches {
		p := measurePatch(l.world.Ground, i%perSide, i/perSide)
		inside := p.bounds.half.Sub(vec3{1, 0, 1})
		p.bend = l.bendWithin(p.bounds.centre.Sub(inside), p.bounds.centre.Add(inside))
		l.patches[i] = p
	}
}

func measurePatch(ground *world.Ground, column, row int) (p patch) {
	const last = world.PatchDegree
	control := func(u, v int) vec3 {
		u, v = last*column+u, last*row+v
		return vec3{float32(u * world.ControlSpacing), ground.Control(u, v).Height, float32(v * world.ControlSpacing)}
	}
	low, high := control(0, 0), control(last, last)
	for i := range (last + 1) * (last + 1) {
		point := control(i%(last+1), i/(last+1))
		low[1], high[1] = min(low[1], point[1]), max(high[1], point[1])
		p.middle = p.middle.Add(point)
	}
	for axis := range p.middle {
		p.middle[axis] /= (last + 1) * (last + 1)
	}
	p.bounds = boxBetween(low.Sub(vec3{0, hollowDepth, 0}), high)
	for edge, ends := range [...][4]int{{0, 0, 0, last}, {0, 0, last, 0}, {last, 0, last, last}, {0, last, last, last}} {
		p.edges[edge] = control(ends[0], ends[1]).Add(control(ends[2], ends[3])).Mul(0.5)
	}
	return p
}

// distanceFactor is ByDistance's factor for an edge or an inside that far from the eye.
func distanceFactor(distance float32) float32 {
	const near, far, most, least = 10, 500, 40, 4
	return most + (least-most)*mgl32.Clamp((distance-near)/(far-near), 0, 1)
}

// factorFor returns the least factor at which something that bends so much is missed by no more than a tolerance.
func factorFor(bend, tolerance float32) float32 {
	return mgl32.Clamp(ceil(sqrt(bend/tolerance)), 1, maxFactor)
}

// chooseFactors works out ByError's inner factor of every patch, seen or not, since edges depend on their neighbours'.
func (r *Renderer) chooseFactors(s *scene.Scene, v *view, main bool) {
	factors := &r.ground.factors
	nearest := float32(20)
	if main && v.eye.Sub(s.Focus).Len() < tileRadius {
		nearest = tileRadius // the fine snow covers what is nearer and in view
	}
	for i := range r.land.patches {
		p := &r.land.patches[i]
		factors[i] = factorFor(p.bend, r.settings.tolerance*max(p.bounds.distance(v.eye), nearest)/v.focal)
		if main && p.bounds.distance(p.bounds.level(s.Focus)) < tileRadius {
			factors[i] = max(factors[i], nearFactor)
		}
	}
	for _, at := range s.Tanks {
		fromFocus := at.Sub(s.Focus).Len()
		if !main || min(at.Sub(v.eye).Len(), fromFocus) > groundedRange || fromFocus < holeRadius-tank.Reach {
			continue
		}
		// With cells no larger than tiles, only the ground next to the tank matters.
		around := vec3{1, 0, 1}.Mul(tank.Reach + tileSize/2)
		nearby := max(factorFor(r.land.bendWithin(at.Sub(around), at.Add(around)), groundedError), tilesPerPatch)
		for _, corner := range [...][2]float32{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
			i := patchAt(at[0]+corner[0]*tank.Reach, at[2]+corner[1]*tank.Reach)
			factors[i] = max(factors[i], min(nearby, factorFor(r.land.patches[i].bend, groundedError)))
		}
	}
}

func patchAt(x, z float32) int {
	index := func(at float32) int { return min(max(int(at/world.PatchSize), 0), perSide-1) }
	return index(z)*perSide + index(x)
}

// cut returns a whole patch with its factors. Two patches work out the edge between them from the same numbers.
func (r *Renderer) cut(i int, eye vec3) tile {
	column, row, p := i%perSide, i/perSide, &r.land.patches[i]
	t := tile{column: float32(column), row: float32(row), width: 1}
	switch r.Tessellation {
	case Fixed:
		t.inner, t.outer = fixedFactor, [4]float32{fixedFactor, fixedFactor, fixedFactor, fixedFactor}
	case ByDistance:
		t.inner = distanceFactor(p.middle.Sub(eye).Len())
		for edge, middle := range p.edges {
			t.outer[edge] = distanceFactor(middle.Sub(eye).Len())
		}
	case ByError:
		t.inner = r.ground.factors[i]
		for edge, step := range neighbours {
			beside := min(max(row+step[1], 0), perSide-1)*perSide + min(max(column+step[0], 0), perSide-1)
			t.outer[edge] = max(t.inner, r.ground.factors[beside])
		}
	}
	return t
}

// triangles returns how many the tessellator makes of a tile.
func (t *tile) triangles() int {
	var rim int
	for _, factor := range t.outer {
		rim += int(ceil(factor))
	}
	if rim == 4 && t.inner <= 1 {
		return 2
	}
	inside := max(int(ceil(t.inner)), 2) - 2
	return 2*inside*inside + 4*inside + rim
}
