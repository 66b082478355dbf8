package app

import (
	"context"
	"io"
	"sync"
	"testing"
	"time"

	"tankarena/client/internal/input"
	"tankarena/client/internal/session"
	"tankarena/client/internal/settings"
	"tankarena/client/internal/ui/uitest"
	"tankarena/client/internal/window/windowtest"
	"tankarena/client/netplay"
	"tankarena/server"
	"tankarena/shared/lan"
)

func TestMain(m *testing.M) { windowtest.Main(m) }

// sharedDisplay is made once, as compiling its shaders takes longer than any test.
var sharedDisplay *display

// desk is the program with a test at its controls. It draws only when asked to.
type desk struct {
	*app
	tb    testing.TB
	state input.State
}

func newDesk(tb testing.TB, options Options) *desk {
	w := windowtest.Use(tb)
	store, _ := settings.Open(tb.TempDir())
	options.Out, options.Err = io.Discard, io.Discard
	options.StartServer = func(hosting session.Hosting, now func() time.Duration) (*session.Server, error) {
		return startServer(tb, hosting, now)
	}
	d := &desk{app: &app{options: options, settings: store}, tb: tb}
	tb.Cleanup(d.close)
	err := d.openLocal()
	if err == nil && sharedDisplay == nil {
		sharedDisplay, err = newDisplay("low")
	}
	if d.display = sharedDisplay; err == nil {
		err = d.begin(tb.Context(), w)
	}
	if err != nil {
		tb.Fatal(err)
	}
	d.menu.Network.Browse = func(context.Context) ([]lan.Server, error) { return nil, nil }
	return d
}

// startServer is on loopback whatever it is asked for.
func startServer(tb testing.TB, hosting session.Hosting, now func() time.Duration) (*session.Server, error) {
	options := server.DefaultOptions()
	options.Rules, options.Maps, options.Now = hosting.Rules, []string{"island"}, now
	game, err := server.New(options)
	if err != nil {
		return nil, err
	}
	listener, err := server.Listen("127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := game.Serve(ctx, listener); err != nil {
			tb.Error(err)
		}
	})
	address := listener.Addr().String()
	return &session.Server{Address: address, Invites: []string{"tankarena join " + address}, Stop: func() { cancel(); serving.Wait() }}, nil
}

// playAlone starts a game without enemies.
func playAlone(tb testing.TB, solo bool) *desk {
	hosting := session.Solo()
	hosting.Rules.Enemies, hosting.Solo = 0, solo
	d := newDesk(tb, Options{Plan: &session.Plan{Hosting: &hosting}})
	d.until("the match shows", func() bool { return !d.arriving })
	return d
}

func (d *desk) frame() {
	d.step(&d.state, 1.0/60)
	d.followMatch()
	d.state.NextFrame()
}

// until runs frames until something is so.
func (d *desk) until(what string, done func() bool) {
	d.tb.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(time.Second / 60) {
		if d.frame(); done() {
			return
		}
		if time.Now().After(deadline) {
			d.tb.Fatalf("it never came about that %s; the screen says: %v", what, d.screen())
		}
	}
}

// runFrames runs a number of frames at their real pace.
func (d *desk) runFrames(count int) {
	d.until("they had run", func() bool { count--; return count == 0 })
}

func (d *desk) hold(button input.Button) {
	d.state.Add(input.Event{Kind: input.Pressed, Button: button})
}

// press taps buttons, all within one frame.
func (d *desk) press(buttons ...input.Button) {
	for _, button := range buttons {
		d.hold(button)
		d.state.Release(button)
	}
	d.frame()
}

// tapPad holds a gamepad's button for a few frames, as a thumb does.
func (d *desk) tapPad(button input.Button) {
	var pad input.Pad
	for _, pad.Buttons[button-input.PadA] = range []bool{true, true, true, false} {
		d.state.SetPad(pad)
		d.frame()
	}
}

func (d *desk) write(text string) {
	for _, char := range text {
		d.state.Add(input.Event{Kind: input.Typed, Char: char})
	}
}

// screen returns the text of the 2D layer.
func (d *desk) screen() uitest.Screen {
	return uitest.Read(d.display.canvas, func() { d.compose(windowtest.Width, windowtest.Height, 0) })
}

func (d *desk) untilSays(text string) {
	d.tb.Helper()
	d.until("it says "+text, func() bool { return d.screen().Says(text) })
}

func (d *desk) click(texts ...string) {
	d.tb.Helper()
	for _, text := range texts {
		d.until("it offers "+text, func() bool {
			box, found := d.screen().Find(text)
			d.state.Cursor = box.Centre()
			return found
		})
		d.press(input.MouseLeft)
	}
}

func (d *desk) self() *netplay.Tank { return d.match.view.Tank(d.match.view.Self) }

// guest joins the desk's own server.
func (d *desk) guest(name string) *netplay.Client {
	client, err := netplay.Dial(d.tb.Context(), d.match.live.Server.Address, netplay.Options{Name: name})
	if err != nil {
		d.tb.Fatal(err)
	}
	d.tb.Cleanup(client.Close)
	d.until(name+" has come", func() bool { return session.Guests(&d.match.view) > 0 })
	return client
}
