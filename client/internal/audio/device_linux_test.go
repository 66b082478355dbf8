package audio

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tankarena/assets/sounds"
	"tankarena/client/internal/camera"
	"tankarena/client/netplay"
)

const gameVariable = "TANKARENA_TEST_AUDIO_GAME"

// oto opens one device in a process's life, so the tests below run the game in a process of its own.
func TestMain(m *testing.M) {
	if os.Getenv(gameVariable) == "" {
		os.Exit(m.Run())
	}
	mixer := New()
	defer mixer.Close()
	go func() {
		for range time.Tick(20 * time.Millisecond) {
			mixer.Update(&netplay.View{Events: []netplay.Event{shotAt(onLeft)}}, camera.Camera{})
		}
	}()
	_, _ = io.Copy(io.Discard, os.Stdin)
}

// startGame fires shots on the left, with the given ALSA configuration, until quit is called.
// It returns the process's standard error, and what it writes to descriptor 3.
func startGame(t *testing.T, alsaConfig string) (log *bufio.Reader, speaker io.Reader, quit func()) {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	config := filepath.Join(t.TempDir(), "alsa.conf")
	must(os.WriteFile(config, []byte(alsaConfig), 0o644))
	game := exec.CommandContext(t.Context(), os.Args[0])
	game.Env = append(os.Environ(), gameVariable+"=1", "ALSA_CONFIG_PATH="+config, "GORACE=atexit_sleep_ms=0")

	stdin, err := game.StdinPipe()
	must(err)
	stderr, err := game.StderrPipe()
	must(err)
	speaker, cable, err := os.Pipe()
	must(err)
	game.ExtraFiles = []*os.File{cable}
	must(game.Start())
	must(cable.Close())
	watchdog := time.AfterFunc(time.Minute, func() { _ = game.Process.Kill() })
	t.Cleanup(func() { watchdog.Stop(); _ = game.Wait() })
	return bufio.NewReader(stderr), speaker, func() { must(stdin.Close()) }
}

func TestNoDeviceGivesOneLogLine(t *testing.T) {
	log, _, quit := startGame(t, `pcm.default { type hw card "absent" }`)
	first, _ := log.ReadString('\n')
	quit()
	rest, _ := io.ReadAll(log)
	if !strings.Contains(first, "without sound") || len(rest) != 0 {
		t.Errorf("the log is:\n%s%s", first, rest)
	}
}

func TestTheMixReachesALSA(t *testing.T) {
	_, speaker, quit := startGame(t, `pcm.default { type file file 3 format raw slave.pcm { type null } }`)
	defer quit()
	for {
		heard := listen(speaker, sounds.Rate/10)
		if len(heard) == 0 {
			t.Fatal("the game ended without a sound")
		}
		if left, right := heard.levels(); left > 0.05 {
			if right > left/2 || heard.peak() > ceiling+1e-6 {
				t.Errorf("left gets %.3f and right %.3f, with a peak of %v", left, right, heard.peak())
			}
			return
		}
		time.Sleep(time.Millisecond) // this device has no clock, and takes silence as fast as it is read
	}
}
