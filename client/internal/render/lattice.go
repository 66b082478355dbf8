package render

import (
	"math"

	"tankarena/shared/world"
)

// reflectance is the share of the light that a mirror passes on. Stars show through the rest.
const reflectance = 0.8

// cell is one copy of the mirror room. A box of mirrors looks exactly like a lattice of them, each the
// mirror image of its neighbours; a ray to a cell crosses as many walls as the cell is steps away.
type cell struct {
	place      vec3    // in whole rooms
	flip       vec3    // 1 or -1 on each axis
	depth      int     // reflections
	brightness float32 // as displayed, with a gamma of 2
}

// homeCell is the room itself, or the arena.
var homeCell = cellAt(0, 0, 0)

func cellAt(x, y, z int) cell {
	var c cell
	for axis, steps := range [...]int{x, y, z} {
		c.place[axis], c.flip[axis] = float32(steps), float32(1-2*(steps&1))
		c.depth += max(steps, -steps)
	}
	c.brightness = float32(math.Pow(reflectance, float64(c.depth)/2))
	return c
}

// lattice returns the cells up to a depth, nearest first.
func lattice(depth int) (cells []cell) {
	side := 2*depth + 1
	for shell := range depth + 1 {
		for i := range side * side * side {
			x, y, z := i%side-depth, i/side%side-depth, i/side/side-depth
			if max(x, -x)+max(y, -y)+max(z, -z) == shell {
				cells = append(cells, cellAt(x, y, z))
			}
		}
	}
	return cells
}

// turn returns the image in the cell of a direction in the room.
func (c *cell) turn(d vec3) vec3 { return vec3{d[0] * c.flip[0], d[1] * c.flip[1], d[2] * c.flip[2]} }

// image returns the image in the cell of a point in the room.
func (c *cell) image(p vec3) vec3 {
	const side = world.RoomSide
	return vec3{p[0]*c.flip[0] + side*c.place[0], p[1]*c.flip[1] + side*c.place[1], p[2]*c.flip[2] + side*c.place[2]}
}

// starlight returns how much of a star shows along a ray from an eye in the room, when the star's
// image is flipped as given. The ray picks up a share at each wall that it meets while so flipped.
func starlight(eye, ray, flip vec3, reflections int) (share float32) {
	var next, stride vec3 // distances to the next wall on each axis, and between walls
	for axis, speed := range ray {
		stride[axis] = world.RoomSide / max(speed, -speed, 1e-6)
		next[axis] = stride[axis] * (0.5 - eye[axis]*float32(math.Copysign(1, float64(speed)))/world.RoomSide)
	}
	flipped, left := vec3{1, 1, 1}, float32(1)
	for range reflections + 1 {
		if flipped == flip {
			share += left * (1 - reflectance)
		}
		axis := 0
		for other := 1; other < 3; other++ {
			if next[other] < next[axis] {
				axis = other
			}
		}
		next[axis] += stride[axis]
		flipped[axis], left = -flipped[axis], left*reflectance
	}
	return share
}
