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

const noCard = `pcm.default { type hw card "absent" }`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// startGame fires shots on the left until quit is called, with an ALSA configuration and a PulseAudio server, or "" for none.
// It returns the process's standard error, and what it writes to descriptor 3.
func startGame(t *testing.T, alsaConfig, pulseServer string) (log *bufio.Reader, speaker io.Reader, quit func()) {
	t.Helper()
	config := filepath.Join(t.TempDir(), "alsa.conf")
	must(t, os.WriteFile(config, []byte(alsaConfig), 0o644))
	game := exec.CommandContext(t.Context(), os.Args[0])
	game.Env = append(os.Environ(), gameVariable+"=1", "ALSA_CONFIG_PATH="+config, "PULSE_SERVER="+pulseServer, "GORACE=atexit_sleep_ms=0")

	stdin, err := game.StdinPipe()
	must(t, err)
	stderr, err := game.StderrPipe()
	must(t, err)
	speaker, cable, err := os.Pipe()
	must(t, err)
	game.ExtraFiles = []*os.File{cable}
	must(t, game.Start())
	must(t, cable.Close())
	watchdog := time.AfterFunc(time.Minute, func() { _ = game.Process.Kill() })
	t.Cleanup(func() { watchdog.Stop(); _ = game.Wait() })
	return bufio.NewReader(stderr), speaker, func() { must(t, stdin.Close()) }
}

func TestNoDeviceGivesOneLogLine(t *testing.T) {
	log, _, quit := startGame(t, noCard, "")
	first, _ := log.ReadString('\n')
	quit()
	rest, _ := io.ReadAll(log)
	if !strings.Contains(first, "without sound") || len(rest) != 0 {
		t.Errorf("the log is:\n%s%s", first, rest)
	}
}

func TestTheMixReachesALSA(t *testing.T) {
	_, speaker, quit := startGame(t, `pcm.default { type file file 3 format raw slave.pcm { type null } }`, "")
	defer quit()
	expectShotsOnTheLeft(t, speaker)
}

func TestTheMixReachesPulseAudio(t *testing.T) {
	if _, err := exec.LookPath("pulseaudio"); err != nil {
		t.Skip("pulseaudio is not installed; .ci/run installs it")
	}
	home := t.TempDir()
	socket, pipe := filepath.Join(home, "socket"), filepath.Join(home, "speaker")
	server := exec.CommandContext(t.Context(), "pulseaudio", "-n", "--use-pid-file=no", "--exit-idle-time=60",
		"--load", "module-pipe-sink format=float32le rate=48000 channels=2 use_system_clock_for_timing=yes file="+pipe,
		"--load", "module-native-protocol-unix auth-anonymous=yes socket="+socket)
	server.Env, server.Stderr = []string{"HOME=" + home, "XDG_RUNTIME_DIR=" + home}, t.Output()
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	for began := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(socket); err == nil || time.Since(began) > time.Minute {
			must(t, err)
			break
		}
	}
	speaker, err := os.Open(pipe)
	must(t, err)
	defer func() { _ = speaker.Close() }()
	must(t, speaker.SetReadDeadline(time.Now().Add(time.Minute)))
	_, _, quit := startGame(t, noCard, socket)
	defer quit()
	expectShotsOnTheLeft(t, speaker)
}

func expectShotsOnTheLeft(t *testing.T, speaker io.Reader) {
	t.Helper()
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
		time.Sleep(time.Millisecond) // ALSA's null device has no clock, and takes silence as fast as it is read
	}
}
