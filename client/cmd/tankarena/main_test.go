package main

import (
	"encoding/json"
	"image/png"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tankarena/client/internal/session"
	"tankarena/client/internal/window/windowtest"
	"tankarena/client/netplay"
	"tankarena/shared/build"
)

// asProgram, set in the environment, makes the test binary be the program.
const asProgram = "TANKARENA_TEST_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	m.Run()
}

func TestBadInputGetsOneSentence(t *testing.T) {
	gone, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	hosting := session.Solo()
	hosting.Rules.MaxPlayers = 1
	full, err := startServer(hosting, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer full.Stop()
	seated, err := netplay.Dial(t.Context(), full.Address, netplay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer seated.Close()
	_ = gone.Close()

	headless, desktop := newPC(t, ""), newPC(t, windowtest.Display(t, 320, 240))
	oldDriver := newPC(t, desktop.display, "MESA_GL_VERSION_OVERRIDE=3.3")
	for _, tc := range []struct {
		on          *pc
		line, cause string
	}{
		{headless, "", "no display"},
		{headless, "host --listen 127.0.0.1:0", "no display"},
		{oldDriver, "shot arena --out unused.png", "OpenGL 4.1"},
		{headless, "play --turbo", "unknown flag --turbo"},
		{headless, "--size 1280", "not a size"},
		{headless, "bench moon", "must be one of"},
		{headless, "play --mode chess", "none of ffa, teams and coop"},
		{headless, "play --map atlantis", "atlantis"},
		{headless, "host --listen " + full.Address, "already in use"},
		{headless, "replay main_test.go", "not a Tank Arena replay"},
		{headless, "replay missing --info", "missing"},
		{desktop, "join " + gone.Addr().String(), "cannot reach"},
		{desktop, "join " + full.Address, "full"},
	} {
		output, err := tc.on.game(strings.Fields(tc.line)...).CombinedOutput()
		if said := string(output); err == nil || !strings.Contains(said, tc.cause) || strings.Count(said, "\n") != 1 {
			t.Errorf("tankarena %s: %v, and it said:\n%s", tc.line, err, said)
		}
	}
	if recorded := headless.files("replays"); len(recorded) > 0 {
		t.Errorf("a game that never showed left %v", recorded)
	}
}

func TestVersionNeedsNoDisplay(t *testing.T) {
	if got := newPC(t, "").output("--version"); got != "tankarena "+build.Version+"\n" {
		t.Errorf("it printed %q", got)
	}
}

func TestShotAndBench(t *testing.T) {
	pc, path := newPC(t, windowtest.Display(t, 320, 240)), filepath.Join(t.TempDir(), "win.png")
	pc.output("shot", "win", "--out", path, "--size", "480x270", "--quality", "low")
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	picture, err := png.Decode(file)
	if err != nil || picture.Bounds().Dx() != 480 || picture.Bounds().Dy() != 270 {
		t.Fatalf("the picture is not 480×270: %v", err)
	}
	if !showsYouWin(picture) {
		t.Error("there is no gold banner at the top of the picture")
	}

	path = filepath.Join(t.TempDir(), "win.JPG")
	pc.output("shot", "win", "--out", path, "--size", "320x180", "--quality", "low")
	if data, err := os.ReadFile(path); err != nil || http.DetectContentType(data) != "image/jpeg" {
		t.Errorf("%s is not a JPEG: %v", path, err)
	}

	var figures map[string]any
	if err := json.Unmarshal([]byte(pc.output("bench", "mirror", "--frames", "3", "--json", "--size", "160x90", "--quality", "low")), &figures); err != nil {
		t.Fatal(err)
	}
	for _, key := range []string{"median_ms", "p99_ms", "triangles", "draw_calls"} {
		if value, _ := figures[key].(float64); value <= 0 {
			t.Errorf("%s is %v", key, figures[key])
		}
	}
}

// BenchmarkFirstPlayableFrame times `tankarena play` from its start until it has shown the player's tank.
// A first start also fills the driver's shader cache: MESA_SHADER_CACHE_DISABLE=true times that.
func BenchmarkFirstPlayableFrame(b *testing.B) {
	pc := newPC(b, windowtest.Display(b, 1280, 720))
	for b.Loop() {
		game := pc.start("play")
		game.await("Playing")
		b.StopTimer()
		game.stop()
		b.StartTimer()
	}
}
