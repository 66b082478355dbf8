package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/game"
	"tankarena/shared/pilot"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// A safe place is no nearer than safeDistance to any opponent, and out of view of those within firingDistance.
const (
	safeDistance   = 130
	firingDistance = 400
	livelyDistance = 300 // with an opponent and the sphere this near, a fight is seconds away
)

// The merit of a place. Below distant, it is the distance to the nearest opponent.
const (
	distant = safeDistance + iota
	safe
	safeAndLively
)

// spawn puts a tank on the field, whole and shielded.
func (g *Game) spawn(m *game.Member) {
	place := g.choosePlace(m)
	m.Tank = tank.State{
		Yaw:    place.Yaw,
		AimYaw: place.Yaw,
		Health: g.setup.Tuning.Health,
		Shield: g.setup.Tuning.ShieldTicks,
		Jumps:  m.Tank.Jumps + 1,
	}
	m.Tank.SetXZ(place.Position[0], place.Position[2])
}

// choosePlace tries the places in a random order, and takes the first of the best.
func (g *Game) choosePlace(m *game.Member) (best *pilot.Spawn) {
	order, most := g.spawnOrder, float32(-1)
	for i := 0; i < len(order) && most < safeAndLively; i++ {
		pick := i + g.random.IntN(len(order)-i)
		order[i], order[pick] = order[pick], order[i]
		place := &g.chart.Spawns[order[i]]
		if merit := g.merit(place.Position, m, most); merit > most {
			best, most = place, merit
		}
	}
	return best
}

// merit rates a place for a tank. It stops as soon as the place cannot beat a given merit.
func (g *Game) merit(place mgl32.Vec3, m *game.Member, toBeat float32) float32 {
	nearest := float32(world.Size)
	for i := range g.now.Members {
		other := &g.now.Members[i]
		if !other.Tank.InArena() {
			continue
		}
		switch away := distance(place, &other.Tank); {
		case away < 2*tank.Reach:
			return 0
		case away < nearest && m.Hostile(&other.Profile):
			if nearest = away; nearest < safeDistance && nearest <= toBeat {
				return nearest
			}
		}
	}
	switch lively := max(nearest, place.Sub(g.setup.World.Sphere).Len()) <= livelyDistance; {
	case nearest < safeDistance:
		return nearest
	case !lively && toBeat >= safe, g.watched(place, m):
		return distant
	case !lively:
		return safe
	}
	return safeAndLively
}

// watched reports whether any opponent within firing distance has a view of a place.
func (g *Game) watched(place mgl32.Vec3, m *game.Member) bool {
	for i := range g.now.Members {
		other := &g.now.Members[i]
		if !other.Tank.InArena() || !m.Hostile(&other.Profile) || distance(place, &other.Tank) > firingDistance {
			continue
		}
		if g.chart.Sees(other.Tank.Pose(g.setup.World, tank.Seconds(g.now.Tick)).Position, place) {
			return true
		}
	}
	return false
}

func distance(place mgl32.Vec3, s *tank.State) float32 {
	x, z := s.XZ()
	return mgl32.Vec3{x - place[0], 0, z - place[2]}.Len()
}
