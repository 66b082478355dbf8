package app

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/camera"
	"tankarena/client/internal/input"
	"tankarena/client/internal/settings"
	"tankarena/client/internal/tactical"
	"tankarena/client/internal/ui"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// controls is one frame's input, read through the player's settings.
type controls struct {
	*input.State
	settings *settings.Settings
	canvas   *ui.Canvas
	keyboard ui.Keyboard
}

// gesture sums up the events of a frame that are over too soon to be held.
type gesture struct {
	fired, turnRound bool
	wheel            float32
	drag             ui.Point
}

var untouched input.State

// idle returns the controls with nobody's hands on them.
func (in controls) idle() controls {
	in.State = &untouched
	return in
}

func (in controls) pressed(e input.Event, action input.Action) bool {
	return in.settings.Keys.Match(e, action)
}

func (in controls) held(action input.Action) bool { return in.settings.Keys.Held(in.State, action) }

func (in controls) axis(positive, negative input.Action) float32 {
	return in.settings.Keys.Axis(in.State, positive, negative)
}

// move returns the keys and the left stick together, each from -1 to 1.
func (in controls) move() (right, forward float32) {
	return mgl32.Clamp(in.axis(input.SteerRight, input.SteerLeft)+in.Drive[0], -1, 1),
		mgl32.Clamp(in.axis(input.Forward, input.Back)-in.Drive[1], -1, 1)
}

// turn returns the radians, left and up, by which the mouse and the right stick turn the view.
func (in controls) turn(dt float32) (yaw, pitch float32) {
	const perCount, stickYawRate, stickPitchRate = 0.002, 2.6, 1.2
	stick := in.Look.Mul(in.Look.Len() * dt) // squared, for fine aim near the middle
	sensitivity := share(in.settings.Sensitivity)
	yaw = -(in.Motion[0]*perCount + stick[0]*stickYawRate) * sensitivity
	pitch = -(in.Motion[1]*perCount + stick[1]*stickPitchRate) * sensitivity
	if in.settings.InvertY {
		pitch = -pitch
	}
	return yaw, pitch
}

// zoom returns notches of the wheel, with a step for each zoom key that is held.
func (in controls) zoom(g gesture, step float32) float32 {
	return g.wheel + in.axis(input.ZoomIn, input.ZoomOut)*step
}

func (in controls) cameraControls(g gesture, dt float32) (c camera.Controls) {
	c.Right, c.Forward = in.move()
	c.Yaw, c.Pitch = in.turn(dt)
	c.Up, c.Fast, c.Wheel, c.TurnRound = in.axis(input.Rise, input.Sink), in.held(input.Hurry), in.zoom(g, 30*dt), g.turnRound
	return c
}

func (in controls) mapControls(g gesture) (c tactical.Controls) {
	c.Right, c.Up = in.move()
	c.Rotate = in.axis(input.MapLeft, input.MapRight) - in.Look[0]
	c.Zoom = in.axis(input.MapIn, input.MapOut) + in.axis(input.ZoomIn, input.ZoomOut)
	c.Wheel, c.Drag = g.wheel, g.drag
	return c
}

// driver is where the player aims, which the turret follows as fast as it can.
type driver struct {
	yaw, pitch float32
	keysHeld   float32 // seconds for which an aiming key has been down
}

// face aims along a tank's hull, and over any slope just ahead of it.
func (d *driver) face(w *world.World, pose *tank.Pose) {
	const steepest, clearance = 0.25, 2
	d.yaw, d.pitch = pose.Yaw, 0
	for distance := float32(20); distance <= 80; distance += 10 {
		ahead := pose.Pivot().Add(tank.Direction(d.yaw, 0).Mul(distance))
		d.pitch = mgl32.Clamp((w.Ground.Height(ahead[0], ahead[2])+clearance-ahead[1])/distance, d.pitch, steepest)
	}
}

// read returns the tank's controls. Aiming slows down as the view is magnified.
func (d *driver) read(in controls, tapped bool, magnification, dt float32) tank.Input {
	const keyYawRate, keyPitchRate = 1.9, 0.6
	yaw, pitch := in.turn(dt)
	left, up := in.axis(input.AimLeft, input.AimRight), in.axis(input.AimUp, input.AimDown)
	if d.keysHeld += dt; left == 0 && up == 0 {
		d.keysHeld = 0
	}
	pace := min(0.15+2*d.keysHeld, 1) * dt // a tap nudges, and holding sweeps
	d.yaw = float32(math.Remainder(float64(d.yaw+(yaw+left*keyYawRate*pace)/magnification), 2*math.Pi))
	d.pitch = mgl32.Clamp(d.pitch+(pitch+up*keyPitchRate*pace)/magnification, tank.MinPitch.Radians(), tank.MaxPitch.Radians())

	// A stick's circle is stretched to a square, so that steering costs no speed.
	right, forward := in.move()
	stretch := max(mgl32.Vec2{right, forward}.Len(), 1e-6) / max(mgl32.Abs(right), mgl32.Abs(forward), 1e-6) * tank.FullAxis
	steps := func(axis float32) int32 { return int32(math.Round(float64(axis * stretch))) }
	return tank.Input{
		Throttle: steps(forward), Steer: steps(-right),
		AimYaw: tank.AngleOf(d.yaw), AimPitch: tank.AngleOf(d.pitch), Fire: tapped || in.held(input.Fire),
	}.Clamped()
}
