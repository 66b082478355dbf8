package menu

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/input"
	"tankarena/client/internal/session"
	"tankarena/client/internal/settings"
	"tankarena/client/internal/ui"
	"tankarena/client/internal/ui/uitest"
	"tankarena/shared/game"
	"tankarena/shared/lan"
	"tankarena/shared/wire"
)

var canvas = ui.NewCanvas()

// desk is a player at a menu, and the program behind it.
type desk struct {
	*Menu
	tb            testing.TB
	width, height int
	state         input.State

	clipboard string
	plans     []session.Plan
	calls     []string
}

func (d *desk) Start(plan session.Plan)     { d.plans = append(d.plans, plan) }
func (d *desk) Replay(path string)          { d.calls = append(d.calls, filepath.Base(path)) }
func (d *desk) Leave()                      { d.calls = append(d.calls, "leave") }
func (d *desk) ShowHelp()                   { d.calls = append(d.calls, "help") }
func (d *desk) Quit()                       { d.calls = append(d.calls, "quit") }
func (d *desk) Click()                      {}
func (d *desk) Clipboard() string           { return d.clipboard }
func (d *desk) Copy(text string)            { d.clipboard = text }
func (d *desk) Label(b input.Button) string { return b.String() }

func newDesk(tb testing.TB) *desk {
	store, _ := settings.Open(tb.TempDir())
	d := &desk{tb: tb, width: 1280, height: 720}
	d.Menu = &Menu{Game: d, Desktop: d, Settings: store, Legend: &input.Legend{Bindings: store.Keys, Label: d.Label}}
	d.Network.Browse = func(context.Context) ([]lan.Server, error) { return nil, nil }
	d.OpenMain()
	tb.Cleanup(d.Close)
	return d
}

// look runs a frame, and returns what it shows.
func (d *desk) look() uitest.Screen {
	for _, event := range d.state.Events {
		d.Handle(event)
	}
	d.Update(&d.state, 0.2)
	d.state.NextFrame()
	canvas.Begin(d.width, d.height, 1)
	return uitest.Read(canvas, func() { d.Draw(canvas) })
}

func (d *desk) press(buttons ...input.Button) {
	for _, button := range buttons {
		d.state.Add(input.Event{Kind: input.Pressed, Button: button, Shortcut: button == 'V'})
		d.state.Release(button)
		d.look()
	}
}

func (d *desk) write(text string) {
	for _, char := range text {
		d.state.Add(input.Event{Kind: input.Typed, Char: char})
	}
	d.look()
}

// click clicks on each text in turn, in the framebuffer's pixels.
func (d *desk) click(texts ...string) {
	d.tb.Helper()
	for _, text := range texts {
		screen := d.look()
		box, ok := screen.Find(text)
		if !ok {
			d.tb.Fatalf("no %q in: %v", text, screen)
		}
		d.state.Cursor = box.Centre().Mul(canvas.Scale)
		d.press(input.MouseLeft)
	}
}

func (d *desk) expect(text string) {
	d.tb.Helper()
	if screen := d.look(); !screen.Says(text) {
		d.tb.Errorf("no %q in: %v", text, screen)
	}
}

func (d *desk) expectPlans(want ...session.Plan) {
	d.tb.Helper()
	if !reflect.DeepEqual(d.plans, want) {
		d.tb.Errorf("started %+v, want %+v", d.plans, want)
	}
	d.plans = nil
}

func (d *desk) saved() settings.Settings {
	store, err := settings.Open(filepath.Dir(d.Settings.Path()))
	if err != nil {
		d.tb.Fatal(err)
	}
	return store.Settings
}

func TestOnePressPlays(t *testing.T) {
	for _, button := range []input.Button{input.Enter, input.PadA} {
		d := newDesk(t)
		d.press(button)
		d.expectPlans(session.Plan{Hosting: new(session.Solo())})
	}
}

func TestHostingWithAGamepad(t *testing.T) {
	d := newDesk(t)
	d.state.SetPad(input.Pad{Left: mgl32.Vec2{0.1, 0.9}})
	d.look()
	d.state.SetPad(input.Pad{})
	d.press(input.PadA, input.PadDown, input.PadRight, input.PadDown, input.PadLeft, input.PadUp, input.PadUp, input.PadA)
	want := session.Hosting{Rules: game.DefaultRules(), Maps: []string{"canyons"}, Seed: 1, Listen: ":7777", Announce: true}
	want.Rules.Mode = game.Teams
	d.expectPlans(session.Plan{Hosting: &want})
}

func TestBadPortIsRefusedOnThePage(t *testing.T) {
	d := newDesk(t)
	d.click("Host", "Port")
	d.write("99999")
	d.click("Start hosting")
	d.expect("The port must be a number up to 65535.")
	d.expectPlans()
}

func TestEveryPageFitsAndClicksLandAtEverySize(t *testing.T) {
	for _, size := range [][2]int{{1280, 720}, {800, 600}, {1920, 1080}, {2560, 1440}} {
		for _, path := range [][]string{{}, {"Host"}, {"Custom game"}, {"Join"}, {"Spectate"}, {"Replays"}, {"Settings"}, {"Settings", "Keys and buttons"}} {
			d := newDesk(t)
			d.width, d.height = size[0], size[1]
			if d.click(path...); len(d.stack) != len(path)+1 {
				t.Fatalf("%v %v: %d pages are open", size, path, len(d.stack))
			}
			d.Fail(errors.New("cannot reach a server with a long name, so this reason takes more than one line of the page"))
			d.look().CheckTidy(t, fmt.Sprint(size, path))
			if d.press(input.Up); d.top().boxes[d.top().focus].H == 0 {
				t.Errorf("%v %v: the last row has the focus, but is out of view", size, path)
			}
		}
	}
}

func TestSettingsAreSavedAsTheyChange(t *testing.T) {
	d := newDesk(t)
	d.click("Settings")
	d.write("  Émile Z")
	d.click("Invert up and down", "Mouse sensitivity")
	d.press(input.Right, input.Right)
	d.click("Keys and buttons", "Forward")
	d.press(input.Escape) // keeps the key, and the page
	d.click("Forward")
	d.press('S')
	d.expect("“Back”, which is now on W")
	got := d.saved()
	if got.Name != "Émile Z" || !got.InvertY || got.Sensitivity != 120 || got.Keys.Of(input.Forward)[0] != 'S' {
		t.Errorf("saved %+v", got)
	}
}

func TestDraggingASliderStopsAtItsEnd(t *testing.T) {
	d := newDesk(t)
	d.click("Settings", "Field of view")
	d.state.Cursor = laneOf(d.top().boxes[d.top().focus]).Centre()
	d.state.Add(input.Event{Kind: input.Pressed, Button: input.MouseLeft})
	if d.look(); d.Settings.FieldOfView != 70 {
		t.Errorf("in the middle it is %d", d.Settings.FieldOfView)
	}
	d.state.Cursor = ui.Point{1200, 10}
	d.state.Add(input.Event{Kind: input.Pointed})
	d.state.Release(input.MouseLeft)
	if d.look(); d.saved().FieldOfView != 100 {
		t.Errorf("saved %d", d.saved().FieldOfView)
	}
}

func TestADamagedFileIsSaidNotToBeSaved(t *testing.T) {
	d := newDesk(t)
	if err := os.WriteFile(d.Settings.Path(), []byte("\nvsync = maybe"), 0o600); err != nil {
		t.Fatal(err)
	}
	d.click("Settings", "Vsync")
	d.expect("The settings were not saved")
	d.expect("line 2")
}

func TestAddressesWorkHoweverTheyArePasted(t *testing.T) {
	d := newDesk(t)
	d.click("Spectate")
	for pasted, want := range map[string]session.Plan{
		" example.org\n":         {Address: "example.org:7777"},
		"https://example.org/ws": {Address: "wss://example.org"},
		"tankarena join \"[::1]:9\" --match=duel --password open": {Address: "[::1]:9", Match: "duel", Password: "open"},
	} {
		d.clipboard, want.Spectate = pasted, true
		d.click("Address")
		d.press('V', input.Enter)
		d.expectPlans(want)
	}
	d.click("Address")
	d.write("two words")
	d.press(input.Enter)
	d.expect("is no server address")
}

func TestAPastedInvitationAsksForThePasswordThatItLeavesOut(t *testing.T) {
	d := newDesk(t)
	d.click("Join")
	d.clipboard = "tankarena join den:3 --password PASSWORD"
	d.press('V', input.Enter)
	d.expectPlans()
	d.write("sesame")
	d.press(input.Enter)
	d.expectPlans(session.Plan{Address: "den:3", Password: "sesame"})
}

func TestAGamepadAloneTypesAnAddressAndAName(t *testing.T) {
	const up, down, left, right, a = input.PadUp, input.PadDown, input.PadLeft, input.PadRight, input.PadA
	d := newDesk(t)
	d.width, d.height = 800, 600
	d.press(down, down, a, a, down, a, right, a, down, left, left, left, left, a) // qw:
	d.look().CheckTidy(t, "the keyboard")
	d.press(up, up, left, a, a, up, a, right, a)     // 99, Delete, Done
	d.press(down, down, a, up, a, up, a, input.PadB) // Shift, Z
	d.press(down, a)
	d.expectPlans(session.Plan{Address: "qw:9"})
	if name := d.saved().Name; name != "Z" {
		t.Errorf("the name is %q", name)
	}
}

func TestARowShowsAChangeMadeByAKey(t *testing.T) {
	d := newDesk(t)
	d.click("Settings")
	d.expect("Full screen Off")
	d.Settings.FullScreen = true
	d.expect("Full screen On")
}

func TestServersAreListedAndAskedWithoutThePassword(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDesk(t)
		d.Settings.RecentServers = []string{"gone:1", "locked:2"}
		d.Network.Browse = func(context.Context) ([]lan.Server, error) { return []lan.Server{{Name: "den", Address: "den:3"}}, nil }
		d.Network.List = func(_ context.Context, address, password string) ([]wire.MatchInfo, time.Duration, error) {
			open := wire.MatchInfo{Name: "duel", Mode: "ffa", Map: "island", MaxPlayers: 16, Players: make([]wire.PlayerInfo, 2)}
			switch {
			case password != "":
				t.Errorf("%s was sent the password", address)
			case address == "den:3":
				return []wire.MatchInfo{{Name: "empty"}, open}, 12 * time.Millisecond, nil
			case address == "locked:2":
				return []wire.MatchInfo{{Name: "club", Locked: true}}, 0, nil
			}
			return nil, 0, errors.New("refused")
		}
		d.height = 960
		d.click("Join")
		synctest.Wait()
		d.expect("12 ms den:3  ·  2 matches  ·  2 playing den")
		d.expect("Free-for-all on island  ·  2/16 players duel")
		d.expect("No answer gone:1")

		d.click("locked:2")
		d.expectPlans()
		d.write("sesame")
		time.Sleep(2 * scoutEvery)
		d.press(input.Enter)
		d.click("duel")
		d.expectPlans(session.Plan{Address: "locked:2", Password: "sesame"}, session.Plan{Address: "den:3", Match: "duel"})
	})
}

func TestConnectingCanBeCancelledAndFailsBackToItsPage(t *testing.T) {
	d := newDesk(t)
	d.click("Join")
	d.write("example.org")
	d.ShowProgress("Reaching example.org…")
	d.expect("Reaching example.org…")
	d.press(input.Escape)
	d.expect("Cancel")
	d.press(input.Enter)
	if !reflect.DeepEqual(d.calls, []string{"leave", "leave"}) {
		t.Errorf("Esc and Cancel did %v", d.calls)
	}
	d.EndProgress()
	d.Fail(errors.New("the server is full"))
	d.expect("The server is full.")
	d.expect("Address example.org")
}

func TestADoubleClickOnPlayDoesNotCancel(t *testing.T) {
	d := newDesk(t)
	d.click("Play")
	d.ShowProgress("Starting the match…")
	d.look()
	if d.press(input.MouseLeft); len(d.calls) > 0 {
		t.Errorf("the second click did %v", d.calls)
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	for _, path := range [][]string{{}, {"Host"}, {"Settings"}, {"Settings", "Keys and buttons"}} {
		d := newDesk(t)
		d.click(path...)
		if allocations := testing.AllocsPerRun(5, d.steadyFrame); allocations != 0 {
			t.Errorf("%v: %v allocations", path, allocations)
		}
	}
}

func (d *desk) steadyFrame() {
	d.Update(&d.state, 0.01)
	canvas.Begin(d.width, d.height, 1)
	d.Draw(canvas)
}

// BenchmarkSettingsPage lays out the fullest page. BenchmarkMenuFrame in package app draws it too.
func BenchmarkSettingsPage(b *testing.B) {
	d := newDesk(b)
	d.click("Settings")
	for b.Loop() {
		d.steadyFrame()
	}
}
