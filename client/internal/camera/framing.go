package camera

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

const (
	driftRate = 0.07 // radians/s at which a camera with no fight to show circles
	rethink   = 0.25 // seconds between searches for a better place to stand

	// weighedFights is how many of the best fights a shot tries to include.
	weighedFights = 6
	worthWidening = 0.15 // the least interest of those
)

// stance is where a camera stands, seen from its near tank.
type stance struct {
	swing     float32 // radians round from straight behind, on the line to the far tank
	elevation float32
	back      float32 // times the closest distance
}

// plainness is how far a stance falls short of the best-looking: low, close, and over the shoulder.
func (s stance) plainness() float32 {
	return 0.05*mgl32.Abs(mgl32.Abs(s.swing)-0.45) + 0.1*s.elevation + 0.06*s.back
}

// travel is how much a move to another stance would unsettle the picture.
func (s stance) travel(to stance) float32 {
	if s == to {
		return 0
	}
	return 0.03 + 0.5*mgl32.Abs(s.swing-to.swing) + 0.1*mgl32.Abs(s.elevation-to.elevation) + 0.02*mgl32.Abs(s.back-to.back)
}

var stances = func() (all []stance) {
	for _, back := range []float32{1, 1.6, 2.6, 4} {
		for _, elevation := range []float32{0.2, 0.36, 0.6} {
			for _, swing := range []float32{0.45, 0.22, 0.8, 1.2, 1.8, 2.4, 2.9} {
				all = append(all, stance{swing, elevation, back}, stance{-swing, elevation, back})
			}
		}
	}
	return all
}()

// framing is the camera work of one shot. It keeps two tanks in the picture, the near one
// large. It glides to a new stance when something comes between, and stands back to take
// in other tanks that are about to be destroyed.
type framing struct {
	rolling bool
	wait    float32 // until the next search
	line    float32 // the yaw from the near tank to the far one
	plan    plan

	near                     pointSpring
	yaw, elevation, distance spring
	pan, tilt, zoom          spring
}

// plan is a stance, and the tanks besides the two that fit in the picture from there.
type plan struct {
	stance
	extras [weighedFights]game.TankID
}

// scene is what a shot is about.
type scene struct {
	space
	view      *netplay.View
	near, far mgl32.Vec3
	closest   float32 // that the camera may stand to the near tank
	fights    []fight
	own       [2]game.TankID
}

// survey sets the scene, and the line that stances are measured from.
func (f *framing) survey(view *netplay.View, near, far *netplay.Tank, fights []fight, dt float32) scene {
	s := scene{space: space{view.Setup.World, near.Tank.Dimension}, view: view, near: near.Pose.Centre()}
	if s.own[0] = near.ID; near.Tank.Dimension == world.Arena {
		s.fights = fights
	}
	if !f.rolling {
		f.line = near.Pose.Yaw
	}
	if far != nil {
		s.far, s.own[1] = far.Pose.Centre(), far.ID
		f.line = bearing(s.near, s.far)
	} else { // look past the tank, with room ahead of it
		f.line += driftRate * dt
		s.far = above(s.near.Add(tank.Direction(f.line, 0).Mul(20)), 4)
	}
	// Standing back keeps a distant tank from being dwarfed, and an explosion from filling the picture.
	if s.closest = 44 + 0.1*s.far.Sub(s.near).Len(); far == nil || hitsLeft(view, near) <= 1 {
		s.closest += 18
	}
	return s
}

// update returns the camera after dt seconds of the match. Far may be nil.
func (f *framing) update(view *netplay.View, near, far *netplay.Tank, fights []fight, dt float32) Camera {
	s := f.survey(view, near, far, fights, dt)
	if f.wait -= dt; f.wait <= 0 {
		f.plan, f.wait = f.bestPlan(&s), rethink
	}
	if !f.rolling {
		f.rolling, dt = true, atOnce
	}

	eye := s.standAt(f.near.follow(s.near, 0.2, dt),
		f.yaw.turn(f.line+f.plan.swing, 1, dt),
		f.elevation.follow(f.plan.elevation, 0.6, dt),
		f.distance.follow(s.closest*f.plan.back, 0.7, dt))
	frame := frameOn(s.boom(s.near, eye), s.near).with(s.far)
	for _, id := range f.plan.extras {
		if t := view.Tank(id); t != nil && t.Tank.Dimension == s.dimension {
			if wider := frame.with(t.Pose.Centre()); wider.zoom() >= widestZoom*0.8 {
				frame = wider
			}
		}
	}
	zoom := f.zoom.follow(mgl32.Clamp(frame.zoom(), widestZoom, longestZoom), 0.4, dt)
	yaw, pitch := frame.aim()
	return Camera{
		Eye: frame.eye, Dimension: s.dimension,
		Yaw:   f.pan.turn(yaw, 0.25, dt),
		Pitch: f.tilt.follow(pitch, 0.25, dt) - raise/(focalHeights*zoom),
		Zoom:  zoom,
	}
}

func (s *scene) standAt(near mgl32.Vec3, yaw, elevation, distance float32) mgl32.Vec3 {
	eye := near.Sub(tank.Direction(yaw, -elevation).Mul(distance))
	return above(eye, s.lift(above(near, tank.Height/2), eye))
}

// bestPlan searches the stances for the one that shows most for the least.
func (f *framing) bestPlan(s *scene) (best plan) {
	var elsewhere float32
	for _, fight := range s.fights {
		if !slices.Contains(s.own[:], fight.target) {
			elsewhere += fight.interest
		}
	}
	least := float32(math.Inf(1))
	try := func(stance stance) {
		cost := stance.plainness()
		if f.rolling {
			cost += f.plan.travel(stance)
		}
		if cost-elsewhere < least {
			if plan, fault := s.judge(stance, f.line, least-cost); cost+fault < least {
				best, least = plan, cost+fault
			}
		}
	}
	if f.rolling {
		try(f.plan.stance) // a good bound spares most of the work
	}
	for _, stance := range stances {
		try(stance)
	}
	return best
}

// judge returns what fits in the picture from a stance, and how poor the picture is: less
// for each other fight in it. It may give up on one that is no better than a bound.
func (s *scene) judge(stance stance, line, bound float32) (p plan, fault float32) {
	distance := s.closest * stance.back
	wanted := s.standAt(s.near, line+stance.swing, stance.elevation, distance)
	frame := frameOn(s.boom(s.near, wanted), s.near).with(s.far)
	p.stance, fault = stance, frame.eye.Sub(wanted).Len()/distance*2
	if !frame.legible() {
		fault += 0.6
	}
	for i, fight := range s.fights {
		if slices.Contains(s.own[:], fight.target) || fight.interest < worthWidening {
			continue
		}
		centre := s.view.Tank(fight.target).Pose.Centre()
		if wider := frame.with(centre); wider.legible() && s.obstruction(frame.eye, centre) < 1 {
			frame, p.extras[i] = wider, fight.target
			fault -= fight.interest
		}
	}
	if fault < bound {
		// Asking to see the tracks from a little lower down gives warning before a crest hides a tank.
		low := s.confine(above(frame.eye, -3))
		fault += 1.5*s.obstruction(low, above(s.near, -1.5)) + 0.8*s.obstruction(low, above(s.far, -1.5))
	}
	return p, fault
}
