package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/assets"
	"tankarena/client/netplay"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

const (
	stampSpacing = 0.7 // units that a track runs between stamps
	shellCrater  = 3.6
	wreckCrater  = 6.5
)

// follow measures how far a tank has driven since the last view, and stamps its tracks.
// Each stamp is the whole footprint where the tank stands, so none lies across a jump.
func (s *Scene) follow(t *netplay.Tank) {
	m := &s.tanks[t.ID]
	if m.frame != s.frame-1 || m.jumps != t.Tank.Jumps || m.frame == 0 {
		*m = tankMemory{jumps: t.Tank.Jumps, pose: t.Pose, unstamped: stampSpacing}
	}
	ahead := t.Pose.Position.Sub(m.pose.Position)
	ahead[1] = 0
	m.step = ahead.Dot(tank.Direction(t.Pose.Yaw, 0))
	turn := assets.TrackOffset * float32(math.Remainder(float64(t.Pose.Yaw-m.pose.Yaw), 2*math.Pi))
	m.driven[0] += float64(m.step - turn)
	m.driven[1] += float64(m.step + turn)
	m.unstamped += ahead.Len() + mgl32.Abs(turn)
	m.frame, m.pose = s.frame, t.Pose

	if m.unstamped >= stampSpacing && t.Tank.Solid() && s.snowy(t.Pose.Position) {
		s.Snow.Tracks(plan(t.Pose.Position), t.Pose.Yaw, (m.driven[0]+m.driven[1])/2)
		m.unstamped = 0
	}
}

// dent stamps the crater that an event leaves, if any.
func (s *Scene) dent(event *netplay.Event) {
	switch {
	case event.Kind == netplay.Struck && event.Surface == world.OnGround && s.snowy(event.Position):
		s.Snow.Crater(plan(event.Position), shellCrater)
	case event.Kind == netplay.Destroyed && s.snowy(event.Position):
		s.Snow.Crater(plan(event.Position), wreckCrater)
	}
}

// snowy reports whether the ground under a point is above the waves' reach.
func (s *Scene) snowy(at vec3) bool { return s.World.Ground.Height(at[0], at[2]) > world.HighWater }
