package menu

import (
	"fmt"

	"tankarena/client/internal/input"
	"tankarena/client/internal/settings"
	"tankarena/client/internal/ui"
	"tankarena/shared/wire"
)

// setting returns a row whose changes are saved.
func (m *Menu) setting(label string) labelled {
	return labelled{label, func() { m.edited = true }}
}

func (m *Menu) nameField() *field {
	f := &field{editor: ui.Editor{Limit: wire.MaxName}, placeholder: wire.DefaultName}
	f.editor.SetText(m.Settings.Name)
	f.labelled = labelled{"Your name", func() {
		if name, err := wire.CleanName(f.editor.Text()); err != nil {
			m.Fail(err)
		} else {
			m.Settings.Name, m.edited, m.notice = name, true, notice{}
		}
	}}
	return f
}

func (m *Menu) openSettings() {
	s := &m.Settings.Settings
	number := func(label string, target *int, values settings.Range, unit string) item {
		return &slider{m.setting(label), target, values, unit}
	}
	m.push(&page{title: "Settings", build: func() []item {
		return []item{
			m.nameField(),
			heading("Controls"),
			&button{label: "Keys and buttons", do: m.openKeys},
			number("Mouse sensitivity", &s.Sensitivity, settings.SensitivityRange, "%"),
			toggle(m.setting("Invert up and down"), &s.InvertY),
			heading("Picture"),
			choose(m.setting("Quality"), &s.Quality, capitalised, settings.Qualities[:len(settings.Qualities)-1]...), // not the yardstick
			toggle(m.setting("Full screen"), &s.FullScreen),
			toggle(m.setting("Vsync"), &s.VSync),
			choose(m.setting("Frame cap"), &s.FrameCap, frameCap, 0, 30, 60, 120, 144, 240),
			number("Field of view", &s.FieldOfView, settings.FieldOfViewRange, "°"),
			number("HUD scale", &s.HUDScale, settings.HUDScaleRange, "%"),
			number("Camera shake", &s.CameraShake, settings.PercentRange, "%"),
			heading("Sound"),
			number("Volume", &s.MasterVolume, settings.PercentRange, "%"),
			number("Effects", &s.EffectsVolume, settings.PercentRange, "%"),
			number("Engines", &s.EngineVolume, settings.PercentRange, "%"),
			heading("Game"),
			toggle(m.setting("Record my matches"), &s.RecordReplays),
			toggle(m.setting("Hints"), &s.Hints),
			m.copyButton("Settings file", m.Settings.Path()),
		}
	}})
}

func frameCap(rate int) string {
	if rate == 0 {
		return "None"
	}
	return fmt.Sprint(rate, " a second")
}

// keyGroups names each group of actions by its first.
var keyGroups = map[input.Action]heading{
	input.Forward: "Driving", input.Scores: "Anywhere", input.NextCamera: "Watching", input.Pause: "Replays", input.MapLeft: "Map",
}

func (m *Menu) openKeys() {
	m.push(&page{title: "Keys", build: func() (items []item) {
		for action := range input.Actions {
			if group, starts := keyGroups[action]; starts {
				items = append(items, group)
			}
			items = append(items, &binding{m.setting(action.String()), action})
		}
		return append(items, heading("All"), &button{label: "Go back to the standard keys", do: func() {
			m.Settings.Keys, m.edited = input.DefaultBindings(), true
			m.notice = notice{text: "The standard keys are back."}
		}})
	}})
}
