package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/netplay"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

const (
	safeAspect = 4.0 / 3 // a shot's tanks fit any window at least this wide
	safeShare  = 0.62    // of the way from the middle to the edge, which leaves room for the HUD

	widestZoom, longestZoom = 0.45, 1.25

	driftRate = 0.07 // radians/s at which a camera with no fight to show circles
	rethink   = 0.3  // seconds between searches for a better place to stand
)

// stance is where a camera stands, seen from its near tank.
type stance struct {
	swing     float32 // radians round from straight behind, on the line to the far tank
	elevation float32
}

// stances are tried in this order, which goes from the best looking to the most revealing.
var stances = func() (all []stance) {
	for _, elevation := range []float32{0.2, 0.34, 0.55, 0.9} {
		for _, swing := range []float32{0.42, 0.22, 0.7, 1.1} {
			all = append(all, stance{swing, elevation}, stance{-swing, elevation})
		}
	}
	return all
}()

// framing is the camera work of one shot. It keeps two tanks in the picture, the near one
// large, and glides to a new stance when something comes between.
type framing struct {
	rolling bool
	stance  stance
	wait    float32 // until the next search
	line    float32 // the yaw from the near tank to the far one

	near, far                      pointSpring
	yaw, elevation, distance, zoom spring
}

// update returns the camera after dt seconds of the match. Far may be nil.
func (f *framing) update(view *netplay.View, near, far *netplay.Tank, dt float32) Camera {
	space := space{view.Setup.World, near.Tank.Dimension}
	from := near.Pose.Centre()
	if !f.rolling {
		f.line = near.Pose.Yaw
	}
	var to mgl32.Vec3
	if far != nil {
		to = far.Pose.Centre()
		f.line = bearing(from, to)
	} else { // look past the tank, with room ahead of it
		f.line += driftRate * dt
		to = above(from.Add(tank.Direction(f.line, 0).Mul(20)), 4)
	}
	distance := 36 + 0.1*to.Sub(from).Len()

	if f.wait -= dt; f.wait <= 0 {
		f.stance, f.wait = f.bestStance(space, from, to, distance), rethink
	}
	if !f.rolling {
		f.rolling, dt = true, atOnce
	}
	gun := from
	from, to = f.near.follow(from, 0.15, dt), f.far.follow(to, 0.35, dt)
	eye := standAt(space, from,
		f.yaw.turn(f.line+f.stance.swing, 1, dt),
		f.elevation.follow(f.stance.elevation, 0.6, dt),
		f.distance.follow(distance, 1, dt))

	cam, fit := frame(Camera{Eye: space.boom(gun, eye), Dimension: space.dimension}, from, to)
	// The lens eases, but never lags so far that a tank leaves the picture.
	cam.Zoom = min(f.zoom.follow(min(fit, longestZoom), 0.9, dt), max(fit/safeShare*0.95, widestZoom))
	return cam
}

func standAt(space space, near mgl32.Vec3, yaw, elevation, distance float32) mgl32.Vec3 {
	eye := near.Sub(tank.Direction(yaw, -elevation).Mul(distance))
	return above(eye, space.lift(above(near, tank.Height/2), eye))
}

// bestStance returns the stance with the clearest view of two points. Within a shot it
// prefers to stay where it is, and on its side of the line between them.
func (f *framing) bestStance(space space, near, far mgl32.Vec3, distance float32) (best stance) {
	least := float32(math.Inf(1))
	for rank, s := range stances {
		cost := 0.4 * float32(rank) / float32(len(stances))
		if f.rolling && s != f.stance {
			cost += 0.15 + 0.3*mgl32.Abs(s.swing-f.stance.swing)
		}
		if cost >= least {
			continue
		}
		wanted := standAt(space, near, f.line+s.swing, s.elevation, distance)
		eye := space.boom(near, wanted)
		cost += eye.Sub(wanted).Len()/distance*2 + 1.5*space.obstruction(eye, near) + space.obstruction(eye, far)
		if cost < least {
			best, least = s, cost
		}
	}
	return best
}

// frame turns a camera to midway between two tanks, and returns the zoom that just holds both.
func frame(cam Camera, near, far mgl32.Vec3) (Camera, float32) {
	toNear, toFar := cam.LookAt(near).Forward(), cam.LookAt(far).Forward()
	cam = cam.LookAt(cam.Eye.Add(toNear.Add(toFar).Mul(100)))
	screen := cam.Screen(0, 0)
	var spread float32 // the most that a tank reaches from the middle, over its depth
	for _, point := range [...]mgl32.Vec3{near, far} {
		right, up, depth := screen.local(point).Elem()
		reach := max((mgl32.Abs(right)+tank.Length/2)/safeAspect, mgl32.Abs(up)+tank.Height/2)
		spread = max(spread, reach/max(depth, 1))
	}
	return cam, max(safeShare/2/focalHeights/spread, widestZoom)
}

// obstruction returns 1 if a point is hidden from an eye, 0.6 if only branches are in the
// way, and 0 if the view is clear.
func (s space) obstruction(eye, point mgl32.Vec3) float32 {
	if s.dimension != world.Arena {
		return 0
	}
	// Any time will do: the waves are too low to matter.
	if surface, _ := s.Sweep(eye, point, 0); surface != world.Nothing && surface != world.OnWater {
		return 1
	}
	const crown = 7 // units that branches reach from a trunk
	for _, tree := range s.Trees {
		box := world.Box{Centre: above(tree.Position, world.TreeHeight*0.65), Axes: mgl32.Ident3(), Half: mgl32.Vec3{crown, world.TreeHeight / 2, crown}}
		if _, hit := box.Sweep(eye, point); hit {
			return 0.6
		}
	}
	return 0
}
