package main

import (
	"bufio"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
	"tankarena/shared/game"
)

// pc is a player's machine: a display, if it has one, and a config folder.
type pc struct {
	tb              testing.TB
	display, config string
	env             []string
}

func newPC(tb testing.TB, display string, env ...string) *pc {
	p := &pc{tb: tb, display: display, config: tb.TempDir()}
	p.env = append(os.Environ(), asProgram+"=1", "DISPLAY="+display, "XDG_CONFIG_HOME="+p.config, "LC_ALL=C.UTF-8", "GORACE=atexit_sleep_ms=0")
	p.env = append(p.env, env...)
	return p
}

func (p *pc) command(name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(p.tb.Context(), name, args...)
	command.Env = p.env
	return command
}

func (p *pc) game(args ...string) *exec.Cmd { return p.command(os.Args[0], args...) }

func (p *pc) run(command *exec.Cmd) string {
	p.tb.Helper()
	command.Stderr = p.tb.Output()
	output, err := command.Output()
	if err != nil {
		p.tb.Fatalf("%v: %v", command.Args, err)
	}
	return string(output)
}

// output runs the program to its end.
func (p *pc) output(args ...string) string { return p.run(p.game(args...)) }

// xdo runs xdotool, with its arguments split at spaces.
func (p *pc) xdo(format string, args ...any) string {
	p.tb.Helper()
	return strings.TrimSpace(p.run(p.command("xdotool", strings.Fields(fmt.Sprintf(format, args...))...)))
}

// files lists one of the game's folders.
func (p *pc) files(folder string) []string {
	found, _ := filepath.Glob(filepath.Join(p.config, "tankarena", folder, "*"))
	return found
}

// running is the program in its window.
type running struct {
	tb      testing.TB
	command *exec.Cmd
	lines   *bufio.Scanner
}

func (p *pc) start(args ...string) *running {
	command := p.game(args...)
	command.Stderr = p.tb.Output()
	output, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		p.tb.Fatal(err)
	}
	p.tb.Cleanup(func() { _ = command.Wait() }) // its context has ended by then
	return &running{p.tb, command, bufio.NewScanner(output)}
}

// await returns what follows a text on the next line of output that has it.
func (r *running) await(text string) string {
	r.tb.Helper()
	defer time.AfterFunc(patience, func() { _ = r.command.Process.Kill() }).Stop()
	for r.lines.Scan() {
		if _, rest, found := strings.Cut(r.lines.Text(), text); found {
			return rest
		}
	}
	r.tb.Fatalf("the program never said %q", text)
	return ""
}

func (r *running) stop() {
	r.tb.Helper()
	_ = r.command.Process.Signal(os.Interrupt)
	if err := r.command.Wait(); err != nil {
		r.tb.Errorf("the program did not end cleanly: %v", err)
	}
}

const patience = 4 * time.Minute

func eventually(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(time.Second / 30) {
		if time.Now().After(deadline) {
			tb.Fatalf("it never came about that %s", what)
		}
	}
}

// observer is a spectator, through which a test sees what the server made of a window's controls.
type observer struct {
	tb     testing.TB
	client *netplay.Client
	view   netplay.View
}

func observe(tb testing.TB, address string) *observer {
	client, err := netplay.Dial(tb.Context(), address, netplay.Options{Name: "Observer", Spectate: true})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(client.Close)
	return &observer{tb: tb, client: client}
}

// until waits for something to be so of a player's tank.
func (o *observer) until(name, what string, done func(*netplay.Tank) bool) {
	o.tb.Helper()
	eventually(o.tb, name+" "+what, func() bool {
		o.client.View(&o.view)
		for i := range o.view.Tanks {
			if t := &o.view.Tanks[i]; t.Kind == game.Human && t.Name == name {
				return done(t)
			}
		}
		return false
	})
}

// untilSaid waits for a chat line.
func (o *observer) untilSaid(name, text string) {
	o.tb.Helper()
	o.until(name, "says "+text, func(*netplay.Tank) bool {
		for _, event := range o.view.Events {
			if event.Kind == netplay.Said && event.Chat.Name == name {
				if event.Chat.Text != text {
					o.tb.Errorf("%s said %q, want %q", name, event.Chat.Text, text)
				}
				return true
			}
		}
		return false
	})
}

// showsYouWin reports whether a good part of the top middle of a picture is the banner's gold.
func showsYouWin(picture image.Image) bool {
	size, gold := picture.Bounds().Size(), 0
	area := image.Rect(size.X*2/5, size.Y/20, size.X*3/5, size.Y/9)
	for i := range area.Dx() * area.Dy() {
		if color.RGBAModel.Convert(picture.At(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx())) == color.RGBA(ui.Gold) {
			gold++
		}
	}
	return gold > area.Dx()*area.Dy()/6
}
