package main

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"testing"

	"tankarena/client/internal/playback"
	"tankarena/client/internal/window/windowtest"
	"tankarena/client/netplay"
	"tankarena/shared/tank"
)

// X's codes for the keys that are W and A on a US keyboard.
const placeOfW, placeOfA = 25, 38

func TestRealWindowOnAFrenchKeyboard(t *testing.T) {
	pc := newPC(t, windowtest.Display(t, 640, 480))
	pc.run(pc.command("setxkbmap", "fr"))
	// Without a cap it would draw as fast as it can.
	settingsFile := filepath.Join(pc.config, "tankarena", "settings.toml")
	if err := os.MkdirAll(filepath.Dir(settingsFile), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(settingsFile, []byte("frame_cap = 15\nname = 'Ada'\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	game := pc.start("play", "--enemies", "0", "--size", "240x160", "--quality", "low")
	o := observe(t, game.await("can reach it, at "))
	window := pc.xdo("search --class tankarena")
	pc.xdo("windowfocus --sync %s", window)

	pc.xdo("keydown %d", placeOfW)
	var before tank.State
	o.until("Ada", "drives", func(t *netplay.Tank) bool { before = t.Tank; return t.Tank.Speed > 10*tank.SpeedSteps })
	pc.xdo("keyup %d mousemove_relative -- 200 -50", placeOfW)
	o.until("Ada", "aims 0.4 to the right and 0.1 up", func(t *netplay.Tank) bool {
		left, up := (t.Tank.AimYaw - before.AimYaw).Wrap().Radians(), (t.Tank.AimPitch - before.AimPitch).Radians()
		return math.Hypot(float64(left+0.4), float64(up-0.1)) < 0.003
	})
	pc.xdo("click 1")
	o.until("Ada", "fires", func(t *netplay.Tank) bool { return t.Tank.Reload > 0 })

	pc.xdo("keydown %d", placeOfA)
	o.until("Ada", "turns left", func(t *netplay.Tank) bool { return t.Tank.Turn > 0 })
	pc.xdo("windowfocus %s", pc.xdo("search --maxdepth 0 --name .*"))
	o.until("Ada", "lets go as the window loses the focus", func(t *netplay.Tank) bool { return t.Tank.Turn == 0 })
	pc.xdo("keyup %d windowfocus --sync %s windowsize --sync %[2]s 1 1", placeOfA, window)

	pc.xdo("key Return %d %d Return", placeOfW, placeOfA)
	o.untilSaid("Ada", "zq")
	pc.xdo("windowsize --sync %s 240 160 key F12", window)
	eventually(t, "there is a screenshot", func() bool { return len(pc.files("screenshots")) == 1 })
	game.stop()

	var info playback.Info
	for _, path := range pc.files("replays") {
		if err := json.Unmarshal([]byte(newPC(t, "").output("replay", path, "--info")), &info); err != nil {
			t.Fatal(err)
		}
	}
	if info.Seconds <= 0 || !info.Finished || info.Players[0].Name != "Ada" {
		t.Errorf("the replay is %+v", info)
	}
}
