package render

import (
	"math"
	"slices"

	"tankarena/shared/tank"
	"tankarena/shared/world"
)

const (
	horizonSectors = 384
	sectorAngle    = 2 * math.Pi / horizonSectors
	horizonRings   = 56
	firstRing      = 12    // units from the eye
	ringGrowth     = 1.075 // of each ring's radius over the last
)

// horizon tells what the hills hide from an eye. It divides the land round that into sectors and rings.
type horizon struct {
	land       *land
	eye, focus vec3
	allowance  float32 // the slope by which drawn ground may differ from the real
	sectors    [horizonSectors]sector
}

// sector holds, for each ring, the slope from the eye to the highest ground so far.
type sector struct {
	surveyed bool
	slopes   [horizonRings]float32
}

var ringRadii = func() (radii [horizonRings]float32) {
	for ring := range radii {
		radii[ring] = firstRing * float32(math.Pow(ringGrowth, float64(ring)))
	}
	return radii
}()

// moveTo forgets the last eye. A sector is surveyed when it is first asked about, so most never are.
func (h *horizon) moveTo(l *land, eye, focus vec3, allowance float32) {
	h.land, h.eye, h.focus, h.allowance = l, eye, focus, allowance
	for i := range h.sectors {
		h.sectors[i].surveyed = false
	}
}

func (h *horizon) survey(index int) {
	left, right := tank.Direction(float32(index)*sectorAngle, 0), tank.Direction(float32(index+1)*sectorAngle, 0)
	s, highest := &h.sectors[index], float32(-math.MaxFloat32)
	for ring, radius := range ringRadii {
		floor := min(h.floor(left, radius), h.floor(right, radius))
		highest = max(highest, (floor-h.eye[1])/radius-h.allowance)
		s.slopes[ring] = highest
	}
	s.surveyed = true
}

// floor returns the lowest that the ground gets round a place some way from the eye.
func (h *horizon) floor(toward vec3, distance float32) float32 {
	x, z := h.eye[0]+distance*toward[0], h.eye[2]+distance*toward[2]
	if min(x, z) < 0 || max(x, z) >= world.Size {
		return -math.MaxFloat32
	}
	lowest := h.land.plots[int(z/tileSize)*tilesPerSide+int(x/tileSize)].bounds.bottom()
	if max(abs(x-h.focus[0]), abs(z-h.focus[2])) > holeRadius {
		return lowest + hollowDepth // nothing presses the snow here
	}
	return lowest
}

// hides reports whether all of a box is behind the hills. A nil horizon hides nothing.
func (h *horizon) hides(b box) bool {
	if h == nil {
		return false
	}
	offset := b.centre.Sub(h.eye)
	nearest, distance := b.distance(b.level(h.eye)), sqrt(offset[0]*offset[0]+offset[2]*offset[2])
	radius := sqrt(b.half[0]*b.half[0] + b.half[2]*b.half[2])
	passed, _ := slices.BinarySearch(ringRadii[:], nearest)
	if passed == 0 || distance <= radius {
		return false
	}
	top := offset[1] + b.half[1]
	slope := max(top/nearest, top/(distance+radius))
	bearing, spread := math.Atan2(float64(offset[0]), float64(offset[2]))+4*math.Pi, math.Asin(float64(radius/distance))
	for turned := int((bearing - spread) / sectorAngle); turned <= int((bearing+spread)/sectorAngle); turned++ {
		index := turned % horizonSectors
		if !h.sectors[index].surveyed {
			h.survey(index)
		}
		if h.sectors[index].slopes[passed-1] < slope {
			return false
		}
	}
	return true
}
