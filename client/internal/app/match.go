package app

import (
	"slices"

	"tankarena/client/internal/camera"
	"tankarena/client/internal/debugview"
	"tankarena/client/internal/hud"
	"tankarena/client/internal/input"
	"tankarena/client/internal/playback"
	"tankarena/client/internal/scene"
	"tankarena/client/internal/session"
	"tankarena/client/internal/tactical"
	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/world"
)

// match is a live match or a replay, and all that one viewer has open over it. It needs no display.
type match struct {
	live    *session.Session // or else
	replay  *playback.Player
	scenery bool // it only plays behind the menu

	view     netplay.View
	age      float32 // seconds since it first had something to show
	speakers []string

	hud      hud.HUD
	frame    hud.Frame
	timeline hud.Timeline
	chart    tactical.Map
	debug    debugview.Overlay

	driver driver
	chase  camera.Chase
	rig    camera.Rig

	gesture   gesture
	skipChar  bool // the key that opened the chat is about to type itself
	scrubbing bool
	grip      ui.Point // where the pointer last held the map
}

func (m *match) close() {
	if m.live != nil {
		m.live.Close()
	} else {
		m.replay.Close()
	}
}

func (m *match) err() error {
	if m.live != nil {
		return m.live.Err()
	}
	return m.replay.Err()
}

func (m *match) playing() bool { return m.view.Self != game.Nobody }

// ready reports whether there is a world to show, with the player's tank in it if there is to be one.
func (m *match) ready() bool {
	return m.view.Setup != nil && (!m.playing() || m.view.Tank(m.view.Self) != nil)
}

// hold pauses a solo game or a replay, or lets it go on, and reports whether it stands still.
func (m *match) hold(wanted bool) bool {
	if m.live == nil {
		return wanted
	}
	return m.live.Pause(wanted && !m.scenery, &m.view)
}

// wantsMouse reports whether the mouse turns the view, rather than pointing.
func (m *match) wantsMouse(in controls) bool {
	if m.frame.Map || m.hud.Chat.Typing {
		return false
	}
	return m.playing() || m.rig.Mode() == camera.Free || m.rig.Mode() != camera.Director && in.Held(input.MouseRight)
}

// update moves on by dt seconds, of which it returns how many passed in the match.
// While it is covered, by a menu or by minimising, or the chat is open, it reads no controls.
func (m *match) update(in controls, covered bool, dt float32) (played float32) {
	if played = dt; m.hold(m.age > 0 && (covered || m.frame.Help)) {
		played = 0
	}
	if covered || played == 0 || m.hud.Chat.Typing || in.Blurred {
		in, m.gesture = in.idle(), gesture{}
	}
	m.frame.Scores = in.held(input.Scores)
	if m.frame.Map {
		m.chart.Move(in.canvas, in.mapControls(m.gesture), dt)
		in, m.gesture = in.idle(), gesture{}
	}

	if m.live != nil {
		m.drive(in, dt)
		m.live.View(&m.view)
	} else {
		m.scrubbing = m.scrubbing && in.Held(input.MouseLeft)
		if m.scrubbing {
			played = 0
		}
		played = m.replay.View(&m.view, played)
	}
	m.observe()
	m.aimCamera(in, dt)
	if m.gesture = (gesture{}); m.view.Setup != nil {
		m.age += dt
	}
	return played
}

func (m *match) drive(in controls, dt float32) {
	if m.view.Tank(m.view.Self) != nil {
		wanted := m.driver.read(in, m.gesture.fired, m.chase.Magnification(), dt)
		wanted.Fire = wanted.Fire && m.age >= fadeIn // or a double click on Play would spend the shield
		m.live.SetControls(wanted)
	}
}

// observe takes note of the view's events.
func (m *match) observe() {
	const speakersKept = 32
	for i := range m.view.Events {
		event, self := &m.view.Events[i], m.view.Tank(m.view.Self)
		switch name := event.Chat.Name; {
		case event.Kind == netplay.Spawned && self != nil && event.Tank == self.ID:
			m.driver.face(m.view.Setup.World, &self.Pose)
		case event.Kind == netplay.Said && name != "" && !slices.Contains(m.speakers, name):
			m.speakers = append(m.speakers[max(len(m.speakers)-speakersKept, 0):], name)
		}
	}
}

// aimCamera fills in the frame for the HUD and the scene.
func (m *match) aimCamera(in controls, dt float32) {
	f := &m.frame
	f.View = &m.view
	if m.scenery {
		f.Camera = tour(m.view.Setup, m.age)
		return
	}
	if m.playing() {
		m.chase.Wheel(in.zoom(m.gesture, 8*dt))
		f.Camera, f.Subject = m.chase.Update(&m.view, m.driver.yaw, m.driver.pitch, dt), m.view.Self
	} else {
		f.Camera = m.rig.Update(&m.view, in.cameraControls(m.gesture, dt), dt)
		f.Subject, f.Caption.Camera = m.rig.Subject(), m.rig.Mode().String()
		f.Caption.Subject, f.Caption.Opponent = m.rig.Caption(&m.view)
	}
	if m.live != nil {
		f.Invite, f.Remote = m.live.Invite(), m.live.Server == nil
		return
	}
	r := m.replay
	m.timeline = hud.Timeline{Position: r.Position(), Length: r.Length(), Speed: float32(r.Speed()), Paused: r.Paused(), Marks: r.Marks()}
	f.Timeline = &m.timeline
}

// stage brings a scene up to the view. After a seek it first lays the trails again.
func (m *match) stage(s *scene.Scene, played float32) {
	if m.replay != nil && m.view.Skipped {
		focus := m.frame.Camera.Eye
		if subject := m.view.Tank(m.frame.Subject); subject != nil && subject.Tank.Dimension == world.Arena {
			focus = subject.Pose.Position
		}
		for past, dt := range m.replay.Past() {
			s.Retrace(past, focus, dt)
			m.view.Skipped = false
		}
	}
	s.Update(&m.view, m.frame.Camera, m.frame.Subject, played)
}

// draw fills the canvas with all that lies over the world.
func (m *match) draw(d *display, dt float32) {
	m.frame.Camera = d.scene.Camera // as shaken
	switch {
	case m.frame.Map:
		m.chart.Draw(d.canvas, &m.view, m.frame.Camera, m.frame.Subject)
	case m.frame.Debug:
		low, high := d.scene.Snow.Window()
		m.debug.Draw(d.canvas, debugview.Frame{
			View: &m.view, Camera: m.frame.Camera, SnowLow: low, SnowHigh: high,
			Seconds: dt, Triangles: d.renderer.Stats.Triangles, DrawCalls: d.renderer.Stats.DrawCalls,
		})
	}
	m.hud.Draw(d.canvas, &m.frame)
}
