package app

import (
	"net"
	"runtime"
	"strings"
	"testing"

	"tankarena/client/internal/camera"
	"tankarena/client/internal/input"
	"tankarena/client/internal/session"
	"tankarena/client/netplay"
	"tankarena/shared/world"
)

func TestSoloGameReallyPauses(t *testing.T) {
	d := playAlone(t, true)
	d.hold('W')
	d.until("the tank moves", func() bool { return d.self().Tank.Speed > 0 })
	d.press(input.Escape)
	d.untilSays("Paused")
	d.runFrames(10) // for frames that were on their way
	tick, frames := d.match.view.Tick, d.match.view.Link.Frames
	if d.runFrames(15); d.match.view.Tick != tick || d.match.view.Link.Frames != frames {
		t.Errorf("paused at tick %v after %d frames, it went on to %v and %d", tick, frames, d.match.view.Tick, d.match.view.Link.Frames)
	}
	d.click("Resume")
	d.until("it goes on", func() bool { return d.match.view.Link.Frames > frames+3 })
	if d.self().Tank.Reload > 0 || d.match.view.Link.Reconnects > 0 {
		t.Errorf("Resume left a reload of %d and %d reconnects", d.self().Tank.Reload, d.match.view.Link.Reconnects)
	}
}

func TestHostedMatchGoesOnUnderTheMenuAndAsksBeforeEnding(t *testing.T) {
	d := playAlone(t, false)
	d.untilSays("Friends type:  tankarena join 127.0.0.1:")
	guest := d.guest("Bo")
	d.press(input.Escape)
	tick := d.match.view.Tick
	d.until("it goes on", func() bool { return d.match.view.Tick > tick+10 })
	d.click("Leave")
	d.untilSays("ends for everyone")
	d.click("End the match")
	<-guest.Done()
	d.until("bots play behind the menu", func() bool { return d.match != nil && d.match.scenery && len(d.match.view.Tanks) > 0 })
	d.untilSays("Play Host Join")
}

func TestChatAndLostFocusSendNeutralControls(t *testing.T) {
	d := playAlone(t, true)
	for _, interrupt := range []struct{ begin, end func() }{
		{func() { d.press(input.Enter) }, func() { d.press(input.Escape) }},
		{d.state.Blur, func() { d.state.Blurred = false }},
	} {
		d.hold('A')
		d.until("the tank turns", func() bool { return d.self().Tank.Turn > 0 })
		interrupt.begin()
		d.until("it stops", func() bool { return d.self().Tank.Turn == 0 })
		interrupt.end()
	}
}

func TestChatWithinOneSlowFrameAndMute(t *testing.T) {
	d := playAlone(t, false)
	guest := d.guest("Bo")
	d.hold('T')
	d.write("t안녕 team")
	d.press(input.Tab, input.Enter) // to everyone after all
	var view netplay.View
	d.until("Bo hears it", func() bool {
		guest.View(&view)
		for _, event := range view.Events {
			if event.Chat.Name == "Player" {
				return event.Chat.Text == "안녕 team" && !event.Chat.TeamOnly
			}
		}
		return false
	})

	guest.Say("first", false)
	d.untilSays("Bo first")
	d.press(input.Escape)
	d.click("Players", "Shown")
	d.press(input.Escape, input.Escape)
	guest.Say("second", false)
	guest.AskSeat(false)
	d.until("Bo has left the field", func() bool { return session.Guests(&d.match.view) == 0 })
	if d.runFrames(10); d.screen().Says("second") {
		t.Errorf("a muted player shows: %v", d.screen())
	}
}

func TestSeatsCamerasAndDimensions(t *testing.T) {
	d := playAlone(t, false)
	d.guest("Bo")
	for _, trip := range []struct {
		key input.Button
		to  world.Dimension
	}{{input.F(7), world.Mirror}, {input.F(6), world.Arena}} {
		d.press(trip.key)
		d.until("the view is in the "+trip.to.String(), func() bool { return d.match.frame.Camera.Dimension == trip.to })
	}
	d.press(input.Escape)
	d.click("Spectate")
	d.untilSays("Director")
	d.press(input.MouseLeft)
	d.untilSays("Follow Bo")
	if d.press('C', 'C'); d.match.rig.Mode() != camera.Free {
		t.Errorf("the camera is %v", d.match.rig.Mode())
	}
	if d.press('V'); d.match.frame.Camera.Dimension != world.Mirror {
		t.Error("V did not look into the mirror room")
	}
	d.press('J')
	d.until("the player has a tank again", func() bool { return d.self() != nil && d.match.frame.Subject == d.self().ID })
}

// silentServer takes connections and never answers.
func silentServer(t *testing.T) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func TestJoiningFromTheMenuCanBeCancelledAndFailsWithAReason(t *testing.T) {
	listener, d := silentServer(t), newDesk(t, Options{})
	d.click("Join")
	d.write(listener.Addr().String())
	d.press(input.Enter)
	d.untilSays("Reaching 127.0.0.1")
	if d.click("Cancel"); d.attempt != nil {
		t.Fatal("the attempt goes on")
	}
	_ = listener.Close()
	d.press(input.Enter)
	d.untilSays("Cannot reach " + listener.Addr().String())
	if d.quit || len(d.settings.RecentServers) > 0 {
		t.Errorf("quit is %v, and recent servers are %v", d.quit, d.settings.RecentServers)
	}
}

func TestJoinCommandRemembersTheServerAndEndsWithIt(t *testing.T) {
	remote, err := startServer(t, session.Solo(), nil)
	if err != nil {
		t.Fatal(err)
	}
	d := newDesk(t, Options{Plan: &session.Plan{Address: "ws://" + remote.Address + "/ws"}})
	d.until("the server is a recent one", func() bool { return strings.Join(d.settings.RecentServers, "") == remote.Address })
	d.untilSays(" ms")
	remote.Stop()
	if d.until("the program ends", func() bool { return d.quit }); d.err == nil {
		t.Error("it ended without a reason")
	}
}

func TestAGamepadButtonThatClosesTheMenuDoesNothingMore(t *testing.T) {
	d := playAlone(t, false)
	d.tapPad(input.PadStart)
	if d.tapPad(input.PadStart); d.menu.IsOpen() {
		t.Fatal("Start closed the menu and opened it again")
	}
	d.press(input.Escape)
	d.click("Spectate")
	d.untilSays("Director")
	d.tapPad(input.PadStart)
	d.tapPad(input.PadA) // Resume, and also the button that takes a seat
	if d.runFrames(20); d.match.playing() {
		t.Error("Resume gave a spectator a seat")
	}
}

func TestAClickAsTheMatchComesUpDoesNotFire(t *testing.T) {
	d := playAlone(t, true)
	d.press(input.MouseLeft)
	if d.runFrames(20); d.self().Tank.Shield == 0 {
		t.Error("the shield is gone")
	}
	d.press(input.MouseLeft)
	d.until("a later one fires", func() bool { return d.self().Tank.Reload > 0 })
}

func TestMatchesLeaveNothingBehind(t *testing.T) {
	d := newDesk(t, Options{})
	visit := func() {
		d.click("Play")
		d.until("the match shows", d.showsHUD)
		d.press(input.Escape)
		d.click("Leave")
		d.until("bots play behind the menu", func() bool { return d.match != nil && d.match.scenery && d.match.ready() })
	}
	visit()
	before := runtime.NumGoroutine()
	visit()
	visit()
	d.until("no more goroutines run than after the first", func() bool { return runtime.NumGoroutine() <= before })
}
