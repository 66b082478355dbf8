package input

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestEveryNameReadsBack(t *testing.T) {
	for button := range buttonCount {
		var read Button
		if name := button.String(); name != "" && (read.UnmarshalText([]byte(name)) != nil || read != button) {
			t.Errorf("%q reads back as %d, want %d", name, read, button)
		}
	}
}

func TestStickDriftMovesNothing(t *testing.T) {
	var s State
	s.SetPad(Pad{Left: mgl32.Vec2{0.08, 0.08}, Right: mgl32.Vec2{-0.08, 0}})
	if s.Drive.Len() != 0 || s.Look.Len() != 0 {
		t.Errorf("sticks read %v and %v", s.Drive, s.Look)
	}
}

func TestUnpluggingOrLosingFocusLetsGo(t *testing.T) {
	tilted := Pad{Left: mgl32.Vec2{0, -1}, Right: mgl32.Vec2{1, 0}}
	tilted.Buttons[PadRightTrigger-PadA] = true
	for name, letGo := range map[string]func(*State){
		"unplugged": func(s *State) { s.SetPad(Pad{}) },
		"blurred":   func(s *State) { s.Blur(); s.SetPad(tilted) },
	} {
		var s State
		if s.SetPad(tilted); s.Drive != tilted.Left || !s.Held(PadRightTrigger) || len(s.Events) != 1 {
			t.Fatalf("at full tilt: %+v", s)
		}
		if letGo(&s); s.Drive.Len() != 0 || s.Look.Len() != 0 || s.Held(PadRightTrigger) {
			t.Errorf("%s: sticks at %v and %v, trigger %v", name, s.Drive, s.Look, s.Held(PadRightTrigger))
		}
	}
}

func TestBindReplacesTheSameDeviceAndSwaps(t *testing.T) {
	b := DefaultBindings()
	if b.Bind(Fire, 'G'); !slices.Equal(b.Of(Fire), []Button{MouseLeft, 'G', PadRightTrigger}) {
		t.Errorf("fire is on %v", b.Of(Fire))
	}
	if other, clashed := b.Bind(Forward, 'S'); !clashed || other != Back || !slices.Equal(b.Of(Back), []Button{'W'}) {
		t.Errorf("displaced %v (%v); back is on %v", other, clashed, b.Of(Back))
	}
}

func TestNoButtonEverDoesTwoThingsAtOnce(t *testing.T) {
	b, random := DefaultBindings(), rand.New(rand.NewPCG(1, 2))
	for range 300 {
		for action := range Actions {
			for _, button := range b.Of(action) {
				if other, clash := b.rival(action, button); clash {
					t.Fatalf("%v is both %v and %v", button, action, other)
				}
			}
		}
		wanted := actions[Action(random.IntN(int(Actions)))].buttons
		b.Bind(Action(random.IntN(int(Actions))), wanted[random.IntN(len(wanted))])
	}
}
