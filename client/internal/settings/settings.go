// Package settings keeps a player's choices in a TOML file.
package settings

import (
	"fmt"
	"slices"
	"strings"

	"tankarena/client/internal/input"
	"tankarena/shared/wire"
)

// Settings are the contents of the file. A key, once released, keeps its name and meaning.
type Settings struct {
	Name string `toml:"name"`

	Sensitivity int  `toml:"mouse_sensitivity" comment:"percent"`
	InvertY     bool `toml:"invert_y"`
	FieldOfView int  `toml:"field_of_view" comment:"degrees, top to bottom"`
	CameraShake int  `toml:"camera_shake" comment:"percent"`

	Quality    string `toml:"quality" comment:"auto, low, medium, high or reference"`
	FullScreen bool   `toml:"full_screen"`
	VSync      bool   `toml:"vsync"`
	FrameCap   int    `toml:"frame_cap" comment:"frames a second; 0 is no cap"`
	HUDScale   int    `toml:"hud_scale" comment:"percent"`

	MasterVolume  int `toml:"master_volume" comment:"percent"`
	EffectsVolume int `toml:"effects_volume"`
	EngineVolume  int `toml:"engine_volume"`

	RecordReplays bool     `toml:"record_replays"`
	Hints         bool     `toml:"hints" comment:"first-run hints; they turn themselves off"`
	RecentServers []string `toml:"recent_servers"`

	Keys input.Bindings `toml:"keys" comment:"keys are places on the keyboard, named as on a US layout"`
}

// Range is the values that a number may take, and the step that a menu moves it by.
type Range struct{ Min, Max, Step int }

var (
	SensitivityRange = Range{10, 400, 10}
	FieldOfViewRange = Range{40, 100, 5}
	PercentRange     = Range{0, 100, 5}
	HUDScaleRange    = Range{70, 150, 10}
	frameCapRange    = Range{10, 1000, 1}
)

// AutoQuality is the quality that suits the GPU found.
const AutoQuality = "auto"

// Qualities are the values of Quality.
var Qualities = []string{AutoQuality, "low", "medium", "high", "reference"}

// Default returns the settings of a first start.
func Default() Settings {
	return Settings{
		Name:        wire.DefaultName,
		Sensitivity: 100, FieldOfView: 60, CameraShake: 100,
		Quality: AutoQuality, VSync: true, HUDScale: 100,
		MasterVolume: 80, EffectsVolume: 100, EngineVolume: 100,
		RecordReplays: true, Hints: true,
		Keys: input.DefaultBindings(),
	}
}

// AddRecentServer puts an address at the head of the list.
func (s *Settings) AddRecentServer(address string) {
	const kept = 6
	others := slices.DeleteFunc(slices.Clone(s.RecentServers), func(old string) bool { return old == address })
	s.RecentServers = append([]string{address}, others[:min(len(others), kept-1)]...)
}

// check returns the first key whose value is of the right type but cannot be used, and why.
func (s *Settings) check() (key string, err error) {
	for _, number := range []struct {
		key   string
		value int
		Range
	}{
		{"mouse_sensitivity", s.Sensitivity, SensitivityRange},
		{"field_of_view", s.FieldOfView, FieldOfViewRange},
		{"camera_shake", s.CameraShake, PercentRange},
		{"frame_cap", s.FrameCap, frameCapRange},
		{"hud_scale", s.HUDScale, HUDScaleRange},
		{"master_volume", s.MasterVolume, PercentRange},
		{"effects_volume", s.EffectsVolume, PercentRange},
		{"engine_volume", s.EngineVolume, PercentRange},
	} {
		uncapped := number.Range == frameCapRange && number.value == 0
		if !uncapped && (number.value < number.Min || number.value > number.Max) {
			return number.key, fmt.Errorf("%s must be from %d to %d", number.key, number.Min, number.Max)
		}
	}
	if !slices.Contains(Qualities, s.Quality) {
		return "quality", fmt.Errorf("quality must be one of %s", strings.Join(Qualities, ", "))
	}
	if _, err := wire.CleanName(s.Name); err != nil {
		return "name", err
	}
	known := input.DefaultBindings()
	for action, buttons := range s.Keys {
		if known[action] == nil {
			return action, fmt.Errorf("no action is called %q", action)
		}
		if slices.ContainsFunc(buttons, func(b input.Button) bool { return !b.Exists() }) {
			return action, fmt.Errorf("%s must list names of keys", action)
		}
	}
	return "", nil
}
