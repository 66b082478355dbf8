// Package windowtest gives tests a real OpenGL context, held to version 4.1.
package windowtest

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"testing"

	"tankarena/client/internal/window"
)

// The size of the hidden window's framebuffer. Tests may draw into any part of it.
const Width, Height = 1280, 720

var (
	shared *window.Window
	turn   sync.Mutex
)

// Main opens a hidden window and runs a package's tests: call it from TestMain.
// On Linux without a display it starts one.
func Main(m *testing.M) {
	if err := open(); err != nil {
		fmt.Fprintln(os.Stderr, "windowtest:", err)
		os.Exit(1)
	}
	defer shared.Close()
	shared.Detach()
	m.Run()
}

func open() (err error) {
	environment := map[string]string{"MESA_GL_VERSION_OVERRIDE": "4.1", "MESA_GLSL_VERSION_OVERRIDE": "410"}
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		// This display ends by itself when the test process lets go of it.
		if environment["DISPLAY"], _, err = startXvfb(Width, Height, "-terminate"); err != nil {
			return err
		}
	}
	for name, value := range environment {
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	shared, err = window.Open(window.Options{Width: Width, Height: Height, InPixels: true, Hidden: true})
	return err
}

// Use makes the context current for the calling test or benchmark until it ends.
// Tests take turns, so call it in subtests or in their parent, never in both.
func Use(tb testing.TB) *window.Window {
	turn.Lock()
	runtime.LockOSThread()
	shared.Attach()
	tb.Cleanup(func() {
		shared.Detach()
		runtime.UnlockOSThread()
		turn.Unlock()
	})
	return shared
}

// Display starts an X display that the test has to itself, and returns its name.
func Display(tb testing.TB, width, height int) string {
	name, server, err := startXvfb(width, height, "-noreset")
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	return name
}

func startXvfb(width, height int, lifetime string) (name string, server *exec.Cmd, err error) {
	screen := fmt.Sprintf("%dx%dx24", width, height)
	server = exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", lifetime)
	output, err := server.StdoutPipe()
	if err != nil {
		return "", nil, err
	}
	if err := server.Start(); err != nil {
		return "", nil, fmt.Errorf("starting a display: %w", err)
	}
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		return "", nil, fmt.Errorf("waiting for Xvfb: %w", err)
	}
	return ":" + strings.TrimSpace(number), server, nil
}
