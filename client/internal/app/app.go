// Package app is the program in its window: it joins input, menus, a match and its picture and sound.
package app

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"time"

	"tankarena/assets/icon"
	"tankarena/client/internal/audio"
	"tankarena/client/internal/input"
	"tankarena/client/internal/menu"
	"tankarena/client/internal/playback"
	"tankarena/client/internal/session"
	"tankarena/client/internal/settings"
	"tankarena/client/internal/window"
	"tankarena/client/netplay"
	"tankarena/shared/lan"
)

// Picture is what the command line says about drawing. What it leaves at zero is up to the settings.
type Picture struct {
	Size    image.Point // in pixels
	Quality string
}

// Options say what the program starts with: a plan, a replay or, with neither, the menu.
type Options struct {
	Picture
	Plan   *session.Plan // without a name, the settings give one
	Replay string

	StartServer session.Starter
	Out, Err    io.Writer // for what the player may want to copy, and for warnings
}

// app is the running program.
type app struct {
	options  Options
	window   *window.Window
	display  *display
	mixer    *audio.Mixer
	settings *settings.Store
	applied  settings.Settings
	legend   input.Legend
	menu     menu.Menu
	toast    toast
	shots    screenshots

	match    *match           // on screen; nil until there is one
	attempt  *session.Attempt // to get into the next
	scenery  *session.Attempt // to start the match behind the menu
	arriving bool             // the match has yet to show its first frame
	direct   bool             // it came from the command line, so its failure is the program's
	problem  string           // the last one shown

	quit bool
	err  error
}

// Run plays until the player quits or the context ends. Call it from the main goroutine.
func Run(ctx context.Context, options Options) error {
	folder, err := settings.UserFolder()
	if err != nil {
		return err
	}
	store, damage := settings.Open(folder)
	a := &app{options: options, settings: store}
	defer a.close()
	// What fails at once goes first, so that no window flashes up for a bad file or a busy port.
	if err := a.openLocal(); err != nil {
		return err
	}
	w, err := openWindow(options.Size, false)
	if err != nil {
		return err
	}
	defer w.Close()
	w.SetIcon(icon.Draw(64))
	w.SetVSync(store.VSync)
	w.SetFullScreen(store.FullScreen && options.Size == image.Point{})
	if a.display, err = newDisplay(cmp.Or(options.Quality, store.Quality)); err != nil {
		return err
	}
	if err := a.begin(ctx, w); err != nil {
		return err
	}
	if damage != nil {
		a.warn(fmt.Errorf("%w; the game is on its defaults, and leaves the file as it is", damage))
	}
	return a.loop(ctx)
}

// openLocal opens the replay, or starts the server, that the options ask for.
func (a *app) openLocal() error {
	switch options := &a.options; {
	case options.Replay != "":
		player, err := playback.Open(options.Replay)
		if err != nil {
			return err
		}
		a.show(&match{replay: player})
	case options.Plan != nil && options.Plan.Hosting != nil:
		live, err := session.New(a.complete(*options.Plan), options.StartServer)
		if err != nil {
			return err
		}
		a.show(&match{live: live})
	}
	return nil
}

// begin sets off toward whatever comes first.
func (a *app) begin(ctx context.Context, w *window.Window) error {
	a.window, a.mixer, a.applied = w, &audio.Mixer{}, a.settings.Settings
	a.legend = input.Legend{Bindings: a.settings.Keys, Label: w.Label}
	a.menu = menu.Menu{
		Game: a, Desktop: w, Settings: a.settings, Legend: &a.legend,
		Network: menu.Network{Browse: lan.Browse, List: netplay.ListMatches},
	}
	switch a.direct = a.match != nil || a.options.Plan != nil; {
	case !a.direct:
		a.goHome()
	case a.match == nil:
		a.Start(*a.options.Plan)
	case a.match.live != nil:
		return a.match.live.Join(ctx)
	}
	return nil
}

func (a *app) loop(ctx context.Context) error {
	const longestStep = 0.25 // seconds; after a stall, nothing leaps
	silent := true
	for last := time.Now(); !a.quit && ctx.Err() == nil && !a.window.Closing(); {
		began := time.Now()
		dt := min(float32(began.Sub(last).Seconds()), longestStep)
		a.step(a.window.Poll(), dt)
		if a.visible() {
			width, height := a.window.Size()
			a.draw(width, height, dt)
			a.window.Swap()
		}
		// Making the sounds would hold up the first frame, and a failed start should say just why it failed.
		if a.followMatch(); silent && !a.quit && (!a.direct || a.inMatch()) {
			silent, a.mixer = false, audio.New()
			defer a.mixer.Close()
		}
		time.Sleep(a.framePeriod() - time.Since(began))
		last = began
	}
	return a.err
}

func openWindow(size image.Point, hidden bool) (*window.Window, error) {
	if size == (image.Point{}) {
		return window.Open(window.Options{Width: 1280, Height: 720, InPixels: hidden, Hidden: hidden})
	}
	return window.Open(window.Options{Width: size.X, Height: size.Y, InPixels: true, Hidden: hidden})
}

func (a *app) close() {
	a.menu.Close()
	a.abandon()
	a.show(nil)
	a.shots.saving.Wait()
}

// warn tells of trouble that play can go on with.
func (a *app) warn(err error) {
	_, _ = fmt.Fprintln(a.options.Err, "tankarena:", err)
	if a.menu.IsOpen() && !a.direct {
		a.menu.Fail(err)
	} else {
		a.toast.warn(err)
	}
}

// framePeriod returns the least time that a frame should take.
func (a *app) framePeriod() time.Duration {
	const idleRate, menuRate = 20, 60
	switch rate := a.settings.FrameCap; {
	case !a.visible():
		return time.Second / idleRate
	case a.menu.IsOpen() && (rate == 0 || rate > menuRate):
		return time.Second / menuRate
	case rate > 0:
		return time.Second / time.Duration(rate)
	}
	return 0
}

func (a *app) visible() bool {
	width, height := a.window.Size()
	return width > 0 && height > 0 && !a.window.Minimised()
}
