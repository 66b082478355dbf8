package app

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/input"
	"tankarena/client/internal/settings"
	"tankarena/shared/tank"
)

func TestControlsBecomeATanksInput(t *testing.T) {
	keys := func(buttons ...input.Button) func(controls) {
		return func(in controls) {
			for _, button := range buttons {
				in.Add(input.Event{Kind: input.Pressed, Button: button})
			}
		}
	}
	mouse := func(in controls) { in.Motion = mgl32.Vec2{100, -50} }
	for name, tc := range map[string]struct {
		act           func(controls)
		magnification float32
		want          tank.Input
	}{
		"at rest":        {keys(), 1, tank.Input{}},
		"ahead and left": {keys('W', 'A'), 1, tank.Input{Throttle: 100, Steer: 100}},
		"back, firing":   {keys('S', input.Space), 1, tank.Input{Throttle: -100, Fire: true}},
		"opposite keys":  {keys('A', 'D'), 1, tank.Input{}},
		"stick aslant":   {func(in controls) { in.SetPad(input.Pad{Left: mgl32.Vec2{0.71, -0.71}}) }, 1, tank.Input{Throttle: 100, Steer: -100}},
		"drifting":       {func(in controls) { in.SetPad(input.Pad{Left: mgl32.Vec2{0.08, 0}, Right: mgl32.Vec2{0, 0.08}}) }, 1, tank.Input{}},
		"right and up":   {mouse, 1, tank.Input{AimYaw: tank.AngleOf(-0.2), AimPitch: tank.AngleOf(0.1)}},
		"zoomed in":      {mouse, 4, tank.Input{AimYaw: tank.AngleOf(-0.05), AimPitch: tank.AngleOf(0.025)}},
		"inverted, fast": {
			func(in controls) { mouse(in); in.settings.InvertY, in.settings.Sensitivity = true, 200 },
			1, tank.Input{AimYaw: tank.AngleOf(-0.4), AimPitch: tank.AngleOf(-0.2)},
		},
		"rebound": {func(in controls) { in.settings.Keys.Bind(input.Forward, 'I'); keys('I', 'D')(in) }, 1, tank.Input{Throttle: 100, Steer: -100}},
	} {
		in := controls{State: &input.State{}, settings: new(settings.Default())}
		tc.act(in)
		if got := new(driver).read(in, false, tc.magnification, 0.1); got != tc.want {
			t.Errorf("%s: %+v, want %+v", name, got, tc.want)
		}
	}
}

func TestAimComesStraightBackFromItsLimit(t *testing.T) {
	in := controls{State: &input.State{Motion: mgl32.Vec2{0, -5000}}, settings: new(settings.Default())}
	var d driver
	top := d.read(in, false, 1, 0.1).AimPitch
	in.Motion[1] = 10
	if lower := d.read(in, false, 1, 0.1).AimPitch; top != tank.MaxPitch || lower >= top {
		t.Errorf("the pitch went to %v and then %v", top, lower)
	}
}
