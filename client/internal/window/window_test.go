package window_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tankarena/client/internal/input"
	"tankarena/client/internal/window/windowtest"
)

func TestMain(m *testing.M) { windowtest.Main(m) }

func TestContextIsOpenGL41Core(t *testing.T) {
	windowtest.Use(t)
	if version := gl.GoStr(gl.GetString(gl.VERSION)); !strings.HasPrefix(version, "4.") {
		t.Errorf("version is %q", version)
	}
	var profile int32
	if gl.GetIntegerv(gl.CONTEXT_PROFILE_MASK, &profile); profile != gl.CONTEXT_CORE_PROFILE_BIT {
		t.Errorf("profile mask is %#x", profile)
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	w := windowtest.Use(t)
	if allocations := testing.AllocsPerRun(5, func() { w.Poll(); w.Label('W'); w.Closing(); w.Swap() }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

// The test runs itself again for each layout, on a display of its own.
func TestLabelsFollowTheLayout(t *testing.T) {
	if want := os.Getenv("WANTED_LABELS"); want != "" {
		w := windowtest.Use(t)
		for button := range input.MouseLeft {
			if button.Exists() && w.Label(button) == "" {
				t.Errorf("%v has no label", button)
			}
		}
		if got := w.Label('W') + w.Label('A') + w.Label('Z') + w.Label(input.Space); got != want {
			t.Errorf("the labels are %s, want %s", got, want)
		}
		return
	}
	display := "DISPLAY=" + windowtest.Display(t, 320, 240)
	for layout, want := range map[string]string{"fr": "ZQWSpace", "de": "WAYSpace", "kr": "WAZSpace", "ru": "ЦФЯSpace"} {
		for _, command := range []*exec.Cmd{exec.Command("setxkbmap", layout), exec.Command(os.Args[0], "-test.run", t.Name())} {
			command.Env = append(os.Environ(), display, "WANTED_LABELS="+want, "GORACE=atexit_sleep_ms=0")
			if output, err := command.CombinedOutput(); err != nil {
				t.Errorf("%s: %v\n%s", layout, err, output)
			}
		}
	}
}
