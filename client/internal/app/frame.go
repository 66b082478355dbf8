package app

import (
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/audio"
	"tankarena/client/internal/camera"
	"tankarena/client/internal/input"
	"tankarena/client/internal/menu"
	"tankarena/client/internal/render"
	"tankarena/client/internal/ui"
)

// step acts on a frame's input, and moves everything on by dt seconds.
func (a *app) step(state *input.State, dt float32) {
	a.followAttempts()
	in := controls{state, &a.settings.Settings, a.display.canvas, a.window}
	if state.Motion.Len() > 0 || state.Drive.Len()+state.Look.Len() > 0 {
		a.legend.OnPad = state.Motion.Len() == 0
	}
	for _, event := range state.Events {
		a.handle(in, event)
	}
	if a.menu.IsOpen() {
		a.menu.Update(state, dt)
	}
	a.applySettings()
	if a.match != nil {
		a.play(in, dt)
	}
	a.window.CaptureMouse(a.showsHUD() && a.match.wantsMouse(in))
	a.shots.report(&a.toast)
	a.toast.update(dt)
}

// inMatch reports whether the player is in a match or a replay, rather than before one.
func (a *app) inMatch() bool { return a.match != nil && !a.match.scenery && a.match.view.Setup != nil }

func (a *app) handle(in controls, e input.Event) {
	if e.Kind == input.Pressed {
		a.legend.OnPad = e.Button.OnPad()
	}
	// Two actions work in menus and chat too, if they are on keys that those have no use for.
	busy := a.menu.IsOpen() || a.inMatch() && a.match.hud.Chat.Typing
	anywhere := !busy || e.Button >= input.F1 && e.Button <= input.F(25) && !a.menu.Capturing()
	switch {
	case anywhere && in.pressed(e, input.Screenshot):
		a.shots.wanted = true
	case anywhere && in.pressed(e, input.FullScreen):
		a.settings.FullScreen = !a.window.FullScreen()
		a.window.SetFullScreen(a.settings.FullScreen)
		a.remember()
	case a.menu.IsOpen():
		if a.menu.Handle(e); !a.menu.IsOpen() {
			in.Release(e.Button) // or the click on Resume would fire
		}
	case !a.inMatch() || a.match.handle(in, e):
	case e.Kind == input.Pressed && (e.Button == input.Escape || e.Button == input.PadStart):
		m := a.match
		a.menu.OpenPause(menu.Match{Session: m.live, View: &m.view, Speakers: m.speakers, Paused: m.hold(true)})
	default:
		a.chooseDetail(in, e)
	}
}

var details = [...]struct {
	action       input.Action
	tessellation render.Tessellation
	text         string
}{
	{input.FixedDetail, render.Fixed, "Ground detail: fixed"},
	{input.DistanceDetail, render.ByDistance, "Ground detail: by distance"},
	{input.ScreenDetail, render.ByError, "Ground detail: by error on screen"},
}

func (a *app) chooseDetail(in controls, e input.Event) {
	for _, detail := range details {
		if in.pressed(e, detail.action) {
			a.display.renderer.Tessellation = detail.tessellation
			a.toast.say(detail.text)
		}
	}
}

// remember saves a change that the player did not make on a settings page.
func (a *app) remember() {
	// This fails with a damaged file, which has been reported, and on a disk that takes
	// nothing. Neither is worth an interruption for the sake of a hint or a recent server.
	_ = a.settings.Save()
}

// applySettings acts on what the menu may have changed. A flag holds until its setting changes.
func (a *app) applySettings() {
	now, before := &a.settings.Settings, &a.applied
	if now.Quality != before.Quality {
		if err := a.display.setQuality(now.Quality); err != nil {
			a.warn(err)
		}
	}
	if now.FullScreen != before.FullScreen {
		a.window.SetFullScreen(now.FullScreen)
	}
	if now.VSync != before.VSync {
		a.window.SetVSync(now.VSync)
	}
	a.applied, a.legend.Bindings = *now, now.Keys
	a.display.scene.Shake = share(now.CameraShake)
	a.mixer.SetVolumes(audio.Volumes{Master: share(now.MasterVolume), Effects: share(now.EffectsVolume), Engine: share(now.EngineVolume)})
}

func share(percent int) float32 { return float32(percent) / 100 }

// play moves the match on, with its HUD, sound and scene.
func (a *app) play(in controls, dt float32) {
	m := a.match
	m.chase.Zoom = camera.ZoomFor(mgl32.DegToRad(float32(a.settings.FieldOfView)))
	played := m.update(in, a.menu.IsOpen() || !a.visible(), dt)
	if a.arriving && m.ready() {
		a.menu.Close()
	}
	a.mixer.SetPaused(played == 0)
	if a.inMatch() {
		m.frame.Legend, m.hud.Hints.On = &a.legend, a.settings.Hints
		m.hud.Update(&m.frame, dt)
		if a.settings.Hints && !m.hud.Hints.On {
			a.settings.Hints = false
			a.remember()
		}
		a.mixer.Update(&m.view, m.frame.Camera)
	}
	m.stage(a.display.scene, played)
}

func (a *app) showsHUD() bool { return a.inMatch() && !a.menu.IsOpen() }

func (a *app) draw(width, height int, dt float32) {
	d := a.display
	d.renderer.Wireframe = a.showsHUD() && a.match.frame.Debug
	if !a.showsHUD() || !a.match.frame.Map {
		d.renderer.Draw(d.scene, width, height)
	}
	a.compose(width, height, dt)
	d.overlay.Draw(d.canvas, width, height)
	if a.shots.wanted {
		a.shots.save(render.Screenshot(width, height), a.settings.Screenshots())
	}
}

// compose fills the canvas.
func (a *app) compose(width, height int, dt float32) {
	c, m := a.display.canvas, a.match
	if a.showsHUD() {
		c.Begin(width, height, share(a.settings.HUDScale))
		m.draw(a.display, dt)
	} else {
		c.Begin(width, height, 1)
	}
	if m != nil && m.age < fadeIn {
		c.Fill(c.Bounds(), ui.Night.Fade(1-m.age/fadeIn))
	}
	if a.menu.IsOpen() {
		a.menu.Draw(c)
	}
	if !a.shots.wanted {
		a.toast.draw(c, a.menu.IsOpen())
	}
}

// fadeIn is the seconds in which a match comes up out of the dark.
const fadeIn = 0.3
