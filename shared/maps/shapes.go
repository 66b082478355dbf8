package maps

import (
	"math"
	"math/rand/v2"
)

// ridge is a crest along a line, highest at its middle, with flanks that fall away to nothing at its width.
type ridge struct {
	from, to      point
	height, width float64
}

// distance returns how far a place is from the crest, and how far along it, from 0 to 1.
func (r *ridge) distance(p point) (away, along float64) {
	line, offset := r.to.sub(r.from), p.sub(r.from)
	along = min(max(offset.dot(line)/(line.dot(line)+1e-9), 0), 1)
	return offset.to(line.mul(along)), along
}

// rise returns the height of the highest ridge over a place.
func rise(ridges []ridge, p point) float64 {
	var highest float64
	for i := range ridges {
		r := &ridges[i]
		if away, along := r.distance(p); away < r.width {
			flank := 1 - away/r.width
			highest = max(highest, r.height*flank*math.Sqrt(flank)*(1-0.4*math.Abs(2*along-1)))
		}
	}
	return highest
}

// arc returns a ridge that follows a circle round the centre, between two bearings.
func arc(radius, first, last, height, width float64) ridge {
	return ridge{polar(radius, first), polar(radius, last), height, width}
}

// scatter returns up to count places in a ring round the centre, each at least a distance from the rest.
func scatter(random *rand.Rand, count int, inner, outer, apart float64) []point {
	var places []point
	for try := 0; try < 40*count && len(places) < count; try++ {
		p := polar(math.Sqrt(between(random, inner*inner, outer*outer)), between(random, 0, 2*math.Pi))
		if nearest(places, p) >= apart {
			places = append(places, p)
		}
	}
	return places
}

func nearest(places []point, p point) float64 {
	least := math.Inf(1)
	for _, place := range places {
		offset := place.sub(p)
		least = min(least, offset.dot(offset))
	}
	return math.Sqrt(least)
}

// tors returns short outcrops, each just enough to hide a tank.
func tors(random *rand.Rand, places []point) []ridge {
	outcrops := make([]ridge, len(places))
	for i, p := range places {
		half := polar(between(random, 8, 22), between(random, 0, math.Pi))
		outcrops[i] = ridge{p.sub(half), p.add(half), between(random, 22, 36), between(random, 24, 32)}
	}
	return outcrops
}

// offshore returns the distance from the centre, shortened toward the corners so that land fills more of the square.
func offshore(p point) float64 {
	return mix(p.length(), max(math.Abs(p.x), math.Abs(p.z)), 0.45)
}

// shore lowers land to a beach and on down to the sea bed. Inland is the distance from the water line.
func shore(height, inland, depth float64) float64 {
	const beach = 156
	if inland < 0 {
		return mix(beach, depth, ramp(25, -70, inland)*1.2-0.2)
	}
	return mix(beach+inland*0.2, height, ramp(0, 50, inland))
}
