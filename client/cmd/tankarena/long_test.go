//go:build long

package main

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tankarena/client/internal/settings"
	"tankarena/client/internal/window/windowtest"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/pilot"
	"tankarena/shared/tank"
)

var (
	screenSize = flag.String("size", "800x600", "of the first window")
	screensDir = flag.String("screens", "", "a folder to save each screen in")
)

func sizeOfScreen(t *testing.T) (s size) {
	if err := s.UnmarshalText([]byte(*screenSize)); err != nil {
		t.Fatal(err)
	}
	return s
}

// look presses F12 and returns the screenshot. As keys keep their order, all pressed before have been dealt with.
func (p *pc) look(name string) image.Image {
	time.Sleep(time.Second / 2) // for a page to slide in
	before := len(p.files("screenshots"))
	p.xdo("key F12")
	var file []byte
	var picture image.Image
	eventually(p.tb, "there is a screenshot of "+name, func() bool {
		if files := p.files("screenshots"); len(files) > before {
			file, _ = os.ReadFile(files[before])
			picture, _ = png.Decode(bytes.NewReader(file))
		}
		return picture != nil
	})
	if *screensDir != "" {
		if err := os.WriteFile(filepath.Join(*screensDir, name+".png"), file, 0o666); err != nil {
			p.tb.Error(err)
		}
	}
	return picture
}

// typeSlowly types what the keyboard has no keys for. xdotool lends each such character a key
// for a moment, which a window that draws in software must not miss.
func (p *pc) typeSlowly(text string) { p.run(p.command("xdotool", "type", "--delay", "2500", text)) }

// hands turn a pilot's decisions into keys and mouse moves.
type hands struct {
	*pc
	forward    string
	held       map[string]bool
	yaw, pitch float32 // where the window aims
}

func (h *hands) apply(want tank.Input) {
	const radiansPerCount = 0.002
	var line strings.Builder
	for key, down := range map[string]bool{
		h.forward: want.Throttle > 30, "s": want.Throttle < -30, "a": want.Steer > 40, "d": want.Steer < -40, "space": want.Fire,
	} {
		if down != h.held[key] {
			h.held[key] = down
			line.WriteString(map[bool]string{true: " keydown ", false: " keyup "}[down] + key)
		}
	}
	right := int((tank.AngleOf(h.yaw) - want.AimYaw).Wrap().Radians() / radiansPerCount)
	down := int((h.pitch - want.Clamped().AimPitch.Radians()) / radiansPerCount)
	h.yaw, h.pitch = h.yaw-float32(right)*radiansPerCount, h.pitch-float32(down)*radiansPerCount
	h.xdo("mousemove_relative -- %d %d%s", right, down, line.String())
}

// win plays a window's tank until it has won a round.
func (p *pc) win(o *observer, name, forward string) {
	h, jumps := hands{pc: p, forward: forward, held: map[string]bool{}}, int32(-1)
	var brain *pilot.Pilot
	var snapshot game.Snapshot
	var settled float64 // the tick by which the turret shows the aim
	o.until(name, "wins", func(self *netplay.Tank) bool {
		if brain == nil {
			brain = pilot.New(o.view.Setup, pilot.NewChart(o.view.Setup.World), pilot.StyleOf(game.Hard), 1)
		}
		if !self.Tank.Alive() || o.view.Round.WonBy(&self.Profile) {
			h.apply(tank.Input{AimYaw: tank.AngleOf(h.yaw), AimPitch: tank.AngleOf(h.pitch)})
			return o.view.Round.WonBy(&self.Profile)
		}
		if self.Tank.Jumps != jumps { // a spawn has reset the window's aim, or is about to
			jumps, settled = self.Tank.Jumps, o.view.Tick+tank.TickRate
		}
		if o.view.Tick < settled {
			h.yaw, h.pitch = self.Pose.AimYaw, self.Pose.AimPitch
			return false
		}
		o.view.Snapshot(&snapshot)
		h.apply(brain.Drive(&snapshot, self.ID))
		return false
	})
}

func TestDriveFireAndWinWhileASecondWindowSpectates(t *testing.T) {
	s := sizeOfScreen(t)
	player, spectator := newPC(t, windowtest.Display(t, s.X, s.Y)), newPC(t, windowtest.Display(t, 800, 600))
	playing := player.start("play", "--name", "Ada", "--size", *screenSize, "--quality", "low")
	address := playing.await("can reach it, at ")
	watching := spectator.start("spectate", address, "--size", "800x600", "--quality", "low")
	watching.await("Watching")
	spectator.xdo("click 1")
	if showsYouWin(player.look("playing")) {
		t.Error("the player has won before playing")
	}

	player.win(observe(t, address), "Ada", "w")
	if !showsYouWin(player.look("you-win")) || showsYouWin(spectator.look("ada-wins")) {
		t.Error("YOU WIN! is not on the winner's screen alone")
	}
	watching.stop()
	playing.stop()
}

// inOwnNetwork reports whether the test is in a network namespace of its own, with one local
// network. If not, it runs it there. The displays start outside, where their numbers are taken.
func inOwnNetwork(t *testing.T) (displays []string, inside bool) {
	const variable = "TANKARENA_TEST_DISPLAYS"
	if given := os.Getenv(variable); given != "" {
		return strings.Fields(given), true
	}
	const network = `ip link set lo up && ip link add lan type veth peer name far && ip address add 10.77.0.1/24 dev lan &&
		ip link set lan up && ip link set far up && exec "$@"`
	s := sizeOfScreen(t)
	command := exec.Command("unshare", "--map-root-user", "--net", "sh", "-c", network, "sh",
		os.Args[0], "-test.run", t.Name(), "-size", *screenSize, "-screens", *screensDir)
	command.Env = append(os.Environ(), variable+"="+windowtest.Display(t, s.X, s.Y)+" "+windowtest.Display(t, 800, 600))
	if output, err := command.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
	return nil, false
}

// openMenu starts the game with no command, and waits for its window.
func (p *pc) openMenu(size string) *running {
	started := p.start("--size", size)
	p.xdo("windowfocus --sync %s", p.xdo("search --sync --onlyvisible --class tankarena"))
	p.look("menu") // the first frame
	p.look("menu")
	return started
}

func TestFromFirstStartToReplayWithoutATerminal(t *testing.T) {
	displays, inside := inOwnNetwork(t)
	if !inside {
		return
	}
	host, guest := newPC(t, displays[0]), newPC(t, displays[1])
	joining, hosting := guest.openMenu("800x600"), host.openMenu(*screenSize)
	host.xdo("key Up Up Return A d a")
	host.look("settings")
	host.xdo("key Down Return Return i")
	host.look("keys")
	host.xdo("key Escape Escape Down Down Down Return")
	host.look("host")
	host.xdo("key Return")
	o := observe(t, hosting.await("tankarena join "))
	host.look("hosting")
	if store, err := settings.Open(filepath.Join(host.config, "tankarena")); err != nil || store.Keys["forward"][0] != 'I' {
		t.Errorf("the new key was not saved: %v", err)
	}

	guest.xdo("key Down Down Return Down Down B o")
	time.Sleep(5 * time.Second) // for the local network to answer
	guest.look("join")
	guest.xdo("key Down Down Return")
	joining.await("as Bo.")
	guest.xdo("key F7 Return") // out of harm's way
	guest.typeSlowly("안녕")
	guest.xdo("key Return")
	o.untilSaid("Bo", "안녕")
	host.xdo("key Return g l space h f")
	host.look("chat")
	host.xdo("key Return")
	o.untilSaid("Ada", "gl hf")

	host.win(o, "Ada", "i")
	if !showsYouWin(host.look("host-wins")) {
		t.Error("the winner does not see YOU WIN!")
	}
	for _, screen := range [][3]string{
		{"scores", "keydown Tab", "keyup Tab"}, {"help", "key F1", "key F1"}, {"map", "key m", "key m"},
		{"pause", "key Escape", "key Down"}, {"invite", "key Return", "key Escape Down"}, {"players", "key Return", "key Escape"},
		{"leave", "key Up Up Up Up Return", "key Down Return"},
	} {
		host.xdo("%s", screen[1])
		host.look(screen[0])
		host.xdo("%s", screen[2])
	}
	host.xdo("key Up Up Up Return")
	host.look("replays")
	guest.look("host-left")
	host.xdo("key Return")
	hosting.await("Replaying")
	host.xdo("key Next")
	host.look("replay")
	hosting.stop()
	joining.stop()
}
