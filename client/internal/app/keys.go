package app

import (
	"strings"

	"tankarena/client/internal/camera"
	"tankarena/client/internal/hud"
	"tankarena/client/internal/input"
	"tankarena/shared/game"
	"tankarena/shared/world"
)

// handle gives the match an event, and reports whether it had a use for it.
func (m *match) handle(in controls, e input.Event) bool {
	if m.hud.Chat.Typing {
		m.typeChat(in, e)
		return true
	}
	if m.handlePointer(in, e) || m.handleViews(in, e) {
		return true
	}
	switch {
	case m.replay != nil:
		return m.handleReplay(in, e) || m.handleCameras(in, e)
	case in.pressed(e, input.Chat), in.pressed(e, input.TeamChat):
		m.hud.Chat.Open(in.pressed(e, input.TeamChat))
		m.skipChar, m.frame.Help = e.Button.Prints() || e.Button == input.Space, false
	case m.playing():
		return m.handleDriving(in, e)
	case in.pressed(e, input.TakeSeat):
		m.live.AskSeat(true)
	default:
		return m.handleCameras(in, e)
	}
	return true
}

func (m *match) typeChat(in controls, e input.Event) {
	chat, skip := &m.hud.Chat, m.skipChar && e.Kind == input.Typed
	m.skipChar = m.skipChar && e.Kind == input.Pointed
	if skip || chat.Editor.Handle(e, in.keyboard) || e.Kind != input.Pressed {
		return
	}
	switch e.Button {
	case input.Enter, input.KeypadEnter:
		if text := strings.TrimSpace(chat.Editor.Text()); text != "" {
			m.live.Say(text, chat.TeamOnly)
		}
		chat.Typing = false
	case input.Escape, input.PadB, input.PadStart:
		chat.Typing = false
	case input.Tab:
		chat.TeamOnly = !chat.TeamOnly
	}
}

// handlePointer takes the wheel, and the mouse on the timeline and the map.
func (m *match) handlePointer(in controls, e input.Event) bool {
	pointer := e.Cursor.Mul(1 / in.canvas.Scale)
	clicked := e.Kind == input.Pressed && e.Button == input.MouseLeft && !m.wantsMouse(in)
	button, track := hud.TimelineParts(in.canvas)
	switch {
	case e.Kind == input.Scrolled:
		m.gesture.wheel += e.Wheel
	case m.replay != nil && clicked && button.Contains(pointer):
		m.replay.TogglePause()
	case m.replay != nil && clicked && track.Inset(-8, 0).Contains(pointer), m.scrubbing && e.Kind == input.Pointed:
		m.scrubbing = true
		m.replay.Seek(float64((pointer[0]-track.X)/track.W) * m.replay.Length())
	case m.frame.Map && clicked:
		m.grip = pointer
		if id := m.chart.TankAt(in.canvas, &m.view, pointer); id != game.Nobody && !m.playing() {
			m.rig.Follow(id)
			m.frame.Map = false
		}
	case m.frame.Map && e.Kind == input.Pointed && in.Held(input.MouseLeft):
		m.gesture.drag, m.grip = m.gesture.drag.Add(pointer.Sub(m.grip)), pointer
	default:
		return false
	}
	return true
}

// handleViews opens and closes what lies over the world.
func (m *match) handleViews(in controls, e input.Event) bool {
	f := &m.frame
	switch {
	case in.pressed(e, input.Help):
		f.Help = !f.Help
	case in.pressed(e, input.Map):
		f.Map, f.Help = !f.Map, false
	case in.pressed(e, input.DebugView):
		f.Debug = !f.Debug
	case e.Kind == input.Pressed && (e.Button == input.Escape || e.Button == input.PadB) && (f.Help || f.Map):
		f.Help, f.Map = false, f.Help && f.Map
	default:
		return false
	}
	return true
}

func (m *match) handleDriving(in controls, e input.Event) bool {
	voting := m.view.Vote.Motion != game.NoVote
	switch {
	case in.pressed(e, input.Fire):
		m.gesture.fired = true
	case in.pressed(e, input.ToMirrorRoom):
		m.live.AskPortal(world.Mirror)
		m.hud.PointToPortalKey()
	case in.pressed(e, input.ToArena):
		m.live.AskPortal(world.Arena)
	case voting && in.pressed(e, input.VoteYes), voting && in.pressed(e, input.VoteNo):
		m.live.Vote(in.pressed(e, input.VoteYes))
	default:
		return false
	}
	return true
}

func (m *match) handleCameras(in controls, e input.Event) bool {
	switch {
	case in.pressed(e, input.NextCamera):
		m.rig.SetMode(m.rig.Mode().Next())
	case in.pressed(e, input.NextPlayer):
		m.rig.Cycle(&m.view, 1)
	case in.pressed(e, input.PreviousPlayer):
		m.rig.Cycle(&m.view, -1)
	case in.pressed(e, input.OtherDimension):
		m.rig.LookAcross(&m.view)
	case in.pressed(e, input.TurnRound):
		m.gesture.turnRound = true
	default:
		return false
	}
	return true
}

func (m *match) handleReplay(in controls, e input.Event) bool {
	const seekStep = 5 // seconds
	r, struck := m.replay, e
	if e.Strikes() {
		struck.Kind = input.Pressed // seeking repeats
	}
	switch {
	// The key that flies up is free outside the free camera, and Space is what people try.
	case in.pressed(e, input.Pause), in.pressed(e, input.Rise) && m.rig.Mode() != camera.Free:
		r.TogglePause()
	case in.pressed(struck, input.SeekBack):
		r.Seek(r.Position() - seekStep)
	case in.pressed(struck, input.SeekOn):
		r.Seek(r.Position() + seekStep)
	case in.pressed(e, input.Faster):
		r.ChangeSpeed(1)
	case in.pressed(e, input.Slower):
		r.ChangeSpeed(-1)
	case in.pressed(e, input.PreviousKill):
		r.SeekKill(-1)
	case in.pressed(e, input.NextKill):
		r.SeekKill(1)
	default:
		return false
	}
	return true
}
