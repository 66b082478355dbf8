package sim

import (
	"sort"

	"tankarena/shared/game"
	"tankarena/shared/tank"
)

// field is the broad phase: the tanks in order of x, so that those near a place are a short run.
type field []plot

// plot is where a tank was before this tick's collisions, in units.
type plot struct {
	x, z   float32
	member int32 // index
}

// sort brings the field up to date. From one tick to the next it is all but in order.
func (f *field) sort(members []game.Member) {
	if len(*f) != len(members) {
		*f = (*f)[:0]
		for i := range members {
			*f = append(*f, plot{member: int32(i)})
		}
	}
	plots := *f
	for i, p := range plots {
		p.x, p.z = members[p.member].Tank.XZ()
		for ; i > 0 && plots[i-1].x > p.x; i-- {
			plots[i] = plots[i-1]
		}
		plots[i] = p
	}
}

// separate pushes apart the tanks that overlap.
func (f field) separate(members []game.Member) {
	const touching = 2 * tank.Reach
	for i, a := range f {
		for _, b := range f[i+1:] {
			if b.x-a.x > touching {
				break
			}
			if b.z-a.z < touching && a.z-b.z < touching {
				tank.Separate(&members[a.member].Tank, &members[b.member].Tank)
			}
		}
	}
}

// from returns the plots at or beyond an x.
func (f field) from(x float32) field {
	return f[sort.Search(len(f), func(i int) bool { return f[i].x >= x }):]
}
