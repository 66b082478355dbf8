// Package showcase plays short scripted matches, the same every time, for screenshots and benchmarks.
package showcase

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/camera"
	"tankarena/client/internal/scene"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/maps"
	"tankarena/shared/pilot"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// Names lists the scenes.
var Names = []string{"arena", "water", "sphere", "mirror", "snow", "win"}

const (
	// Step is the seconds between a show's views.
	Step = 1.0 / tank.TickRate
	// RunUp is how many views after Rehearse the scene's best moment comes. Drawing
	// them all lets the reference mirrors, which deepen frame by frame, fill.
	RunUp = 8

	moment = 12 * tank.TickRate // the tick of the best moment
	hero   = game.TankID(1)
)

// Show is a scripted match.
type Show struct {
	script
	setup  *game.Setup
	tick   int64
	shells []game.Shell
}

// New returns the show of a name, at its start.
func New(name string) (*Show, error) {
	write, known := scripts[name]
	if !known {
		return nil, fmt.Errorf("there is no scene called %q: choose from %v", name, Names)
	}
	w, err := maps.Load("", 1)
	if err != nil {
		return nil, err
	}
	setup := &game.Setup{Match: name, Rules: game.DefaultRules(), World: w, Tuning: tank.DefaultTuning()}
	s := &Show{script: write(w), setup: setup, shells: make([]game.Shell, 0, game.MaxTanks)}
	s.round.Number, setup.Rules.Mode = 1, cmp.Or(s.mode, game.FreeForAll)
	return s, nil
}

// Rehearse plays the show's opening into a scene, so that there are trails and smoke from the first frame drawn.
func (s *Show) Rehearse(view *netplay.View, into *scene.Scene) {
	for s.tick < moment-RunUp {
		cam, subject := s.Next(view)
		into.Update(view, cam, subject, Step)
	}
}

// Next fills in the view one Step on, and says where it is seen from. A show never ends.
func (s *Show) Next(view *netplay.View) (cam camera.Camera, subject game.TankID) {
	s.tick++
	*view = netplay.View{
		Setup: s.setup, Tick: float64(s.tick), Self: hero, Round: s.round,
		Tanks: view.Tanks[:0], Shells: view.Shells[:0], Events: view.Events[:0],
	}
	for i := range s.cast {
		view.Tanks = append(view.Tanks, s.move(i))
	}
	for i := range s.cast {
		s.act(view, &s.cast[i], &view.Tanks[i])
	}
	s.shells = slices.DeleteFunc(s.shells, func(shell game.Shell) bool { return !s.fly(view, shell) })
	return s.frame(&view.Tanks[0].Pose), hero
}

// move returns an actor's tank, at its place on its arc.
func (s *Show) move(i int) netplay.Tank {
	a := &s.cast[i]
	driven := a.speed * float32(s.tick-moment) * Step
	start, turned := s.yaw+a.heading, driven/a.radius
	chord := 2 * a.radius * float32(math.Sin(float64(turned)/2))
	at := s.origin.Add(mgl32.Rotate3DY(s.yaw).Mul3x1(mgl32.Vec3{a.left, 0, a.ahead})).Add(tank.Direction(start+turned/2, 0).Mul(chord))

	t := netplay.Tank{Profile: a.Profile}
	t.ID = game.TankID(i + 1)
	t.Pose = tank.Settle(s.setup.World, s.dimension, mgl32.Vec3{at[0], 0, at[2]}, tank.Seconds(s.tick))
	t.Pose.Yaw = start + turned
	t.Tank = tank.State{
		Yaw: tank.AngleOf(t.Pose.Yaw), Speed: int32(a.speed * tank.SpeedSteps), Dimension: s.dimension,
		Health: s.setup.Tuning.Health - a.damage, Reload: max(s.setup.Tuning.ReloadTicks-s.since(a.fires, firePeriod), 0),
	}
	t.Tank.SetXZ(at[0], at[2])
	if a.dies != 0 && s.since(a.dies, deathPeriod) < s.setup.Tuning.RespawnTicks {
		t.Tank.Health = 0
	}
	return t
}

// since returns the ticks since something that happens every period, and once at a tick counted from the best moment.
func (s *Show) since(cue, period int64) int32 {
	return int32(((s.tick-moment-cue)%period + period) % period)
}

// act aims an actor's gun, and reports its shot or its death when the script says so.
func (s *Show) act(view *netplay.View, a *actor, t *netplay.Tank) {
	mark := view.Tanks[a.target].Pose.Centre()
	if a.misses > 0 {
		mark = mark.Sub(mark.Sub(t.Pose.Position).Normalize().Mul(a.misses))
		mark[1] = s.setup.World.Ground.Height(mark[0], mark[2])
	}
	aim := pilot.Aim(&s.setup.Tuning, t.Pose.Pivot(), mark)
	t.Tank.AimYaw, t.Tank.AimPitch = aim.Yaw, aim.Pitch
	t.Pose.AimYaw, t.Pose.AimPitch = aim.Yaw.Radians(), aim.Pitch.Radians()
	if a.dies != 0 && s.since(a.dies, deathPeriod) == 0 {
		view.Events = append(view.Events, netplay.Event{Kind: netplay.Destroyed, Tank: game.TankID(a.target + 1), Victim: t.ID, Position: t.Pose.Position})
	}
	if a.fires == 0 || !t.Tank.Alive() || s.since(a.fires, firePeriod) != 0 {
		return
	}
	shot := t.Pose.Shot()
	view.Events = append(view.Events, netplay.Event{Kind: netplay.Fired, Tank: t.ID, Dimension: s.dimension, Position: t.Pose.Muzzle(), Shot: shot})
	if s.dimension == world.Arena {
		s.shells = append(s.shells, game.Shell{Owner: t.ID, Tick: s.tick, Shot: shot})
	}
}

// fly adds a shell to the view, or else its impact, and reports whether it is still in the air.
func (s *Show) fly(view *netplay.View, shell game.Shell) bool {
	age := float32(s.tick - shell.Tick)
	from, velocity := s.setup.Tuning.Flight(shell.Shot, age)
	to, _ := s.setup.Tuning.Flight(shell.Shot, age+1)
	impact := netplay.Event{Kind: netplay.Struck, Tank: shell.Owner, Shot: shell.Shot}
	var first float32
	impact.Surface, first = s.setup.World.Sweep(from, to, view.Seconds())
	for i := range view.Tanks {
		t := &view.Tanks[i]
		if share, hit := t.Pose.HitBox().Sweep(from, to); hit && share < first && t.ID != shell.Owner && t.Tank.Alive() {
			first, impact.Surface, impact.Victim, impact.Hurt = share, world.OnTank, t.ID, true
		}
	}
	if impact.Surface == world.Nothing {
		view.Shells = append(view.Shells, netplay.Shell{Owner: shell.Owner, Shot: shell.Shot, Age: age, Position: from, Velocity: velocity})
		return true
	}
	impact.Position = from.Add(to.Sub(from).Mul(first))
	view.Events = append(view.Events, impact)
	return false
}

// frame returns the camera, which keeps the hero between itself and the stage's origin.
func (s *Show) frame(subject *tank.Pose) camera.Camera {
	toward := camera.Camera{Eye: subject.Position}.LookAt(s.origin).Yaw
	eye := subject.Position.Add(mgl32.Rotate3DY(toward).Mul3x1(s.boom))
	if s.dimension == world.Arena {
		eye[1] = max(eye[1], s.setup.World.Ground.Height(eye[0], eye[2])+4, world.HighWater+2)
	}
	return camera.Camera{Eye: eye, Yaw: toward + s.pan, Pitch: s.tilt, Zoom: s.zoom, Dimension: s.dimension}
}
