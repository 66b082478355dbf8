package main

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tankarena/client/netplay"
	"tankarena/server/internal/admin"
	"tankarena/server/internal/agones"
)

// The tests run the real command, signals and all: this binary becomes it when the variable is set.
const beTheServer = "RUN_AS_TANKARENA_SERVER"

func TestMain(m *testing.M) {
	if os.Getenv(beTheServer) != "" {
		main()
		return
	}
	m.Run()
}

// A machine is a state folder and the variables of the commands that run on it.
type machine struct {
	*testing.T
	dir string
	env []string
}

func newMachine(t *testing.T) *machine {
	t.Parallel()
	dir := t.TempDir()
	inherited := slices.DeleteFunc(os.Environ(), func(pair string) bool {
		return strings.HasPrefix(pair, "TANKARENA_") || strings.HasPrefix(pair, agones.PortVariable)
	})
	return &machine{t, dir, append(inherited, beTheServer+"=1", "GORACE=halt_on_error=1 atexit_sleep_ms=0",
		"TANKARENA_STATE_DIR="+dir, "TANKARENA_LISTEN=127.0.0.1:0", "TANKARENA_MAP=island")}
}

func (m *machine) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m *machine) path(name string) string { return filepath.Join(m.dir, name) }

func (m *machine) write(name, text string) string {
	m.must(os.WriteFile(m.path(name), []byte(text), 0o600))
	return m.path(name)
}

func (m *machine) await(what string, done func() bool) {
	m.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			m.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (m *machine) contains(text any, parts ...string) {
	m.Helper()
	if err, ok := text.(error); ok {
		text = err.Error()
	}
	for _, part := range parts {
		if got, _ := text.(string); !strings.Contains(got, part) {
			m.Errorf("%q is not in %q", part, got)
		}
	}
}

// A program runs until the test ends, at the latest.
type program struct {
	*machine
	cmd    *exec.Cmd
	exited chan struct{}

	mu     sync.Mutex
	output bytes.Buffer
}

func (m *machine) launch(name string, args ...string) *program {
	p := &program{machine: m, cmd: exec.CommandContext(m.Context(), name, args...), exited: make(chan struct{})}
	p.cmd.Env, p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = m.env, m.dir, p, p
	p.cmd.Cancel, p.cmd.WaitDelay = func() error { return p.cmd.Process.Signal(os.Interrupt) }, 5*time.Second
	m.must(p.cmd.Start())
	go func() {
		_ = p.cmd.Wait()
		close(p.exited)
	}()
	m.Cleanup(func() {
		<-p.exited
		if m.Failed() || strings.Contains(p.said(), "DATA RACE") {
			m.Errorf("%v printed:\n%s", args, p.said())
		}
	})
	return p
}

func (p *program) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(data)
}

func (p *program) said() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// expect waits for the output to match, and returns the pattern's last group.
func (p *program) expect(pattern string) string {
	p.Helper()
	var groups []string
	p.await(pattern, func() bool {
		over := !p.running()
		if groups = regexp.MustCompile(pattern).FindStringSubmatch(p.said()); groups == nil && over {
			p.Fatalf("the program ended without printing %s", pattern)
		}
		return groups != nil
	})
	return groups[len(groups)-1]
}

func (p *program) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// finish waits for the program to end with a status, and returns its output.
func (p *program) finish(status int) string {
	p.Helper()
	p.await("the program's end", func() bool { return !p.running() })
	if got := p.cmd.ProcessState.ExitCode(); got != status {
		p.Errorf("%v ended with status %d, not %d", p.cmd.Args[1:], got, status)
	}
	return p.said()
}

func (p *program) signal(s os.Signal) { p.must(p.cmd.Process.Signal(s)) }

func (m *machine) command(args ...string) *program {
	self, err := os.Executable()
	m.must(err)
	return m.launch(self, args...)
}

// A hosted is a running server or relay with an admin port.
type hosted struct {
	*program
	address, adminAddress string
}

func (m *machine) host(args ...string) *hosted {
	m.Helper()
	p := m.command(append(args, "--admin-listen=0")...)
	return &hosted{p, p.expect(`tankarena (?:join|spectate) "?([^"\s]+)"?[ \n]`), p.expect(`admin port open" address=(\S+)\n`)}
}

// admin runs an admin command that should end with a status.
func (h *hosted) admin(status int, args ...string) string {
	h.Helper()
	return h.command(append([]string{"admin", "--admin-listen", h.adminAddress}, args...)...).finish(status)
}

func (h *hosted) status() (status admin.Status) {
	h.Helper()
	h.must(json.Unmarshal([]byte(h.admin(0, "status", "--json")), &status))
	return status
}

func (m *machine) request(method, url, authorization string) (status int, body string) {
	m.Helper()
	r, err := http.NewRequestWithContext(m.Context(), method, url, nil)
	m.must(err)
	r.Header.Set("Authorization", authorization)
	response, err := http.DefaultClient.Do(r)
	m.must(err)
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(response.Body)
	m.must(err)
	return response.StatusCode, string(data)
}

type player struct {
	*netplay.Client
	machine *machine
	view    netplay.View
	heard   string
}

// join returns once the client has a first frame.
func (m *machine) join(address string, options netplay.Options) *player {
	m.Helper()
	client, err := netplay.Dial(m.Context(), address, options)
	m.must(err)
	m.Cleanup(client.Close)
	p := &player{Client: client, machine: m}
	p.see("a frame", func(v *netplay.View) bool { return v.Setup != nil })
	return p
}

func (m *machine) refusal(address string, options netplay.Options) error {
	m.Helper()
	client, err := netplay.Dial(m.Context(), address, options)
	if err == nil {
		client.Close()
		m.Fatalf("%+v was let in", options)
	}
	return err
}

func (p *player) see(what string, done func(*netplay.View) bool) {
	p.machine.Helper()
	p.machine.await(what, func() bool {
		p.View(&p.view)
		for _, event := range p.view.Events {
			p.heard += event.Chat.Text
		}
		if done(&p.view) {
			return true
		}
		p.machine.must(p.Err())
		return false
	})
}

func (p *player) hear(text string) {
	p.machine.Helper()
	p.see(text, func(*netplay.View) bool { return strings.Contains(p.heard, text) })
}

// playsOn checks that frames still come, on the same connection.
func (p *player) playsOn() {
	p.machine.Helper()
	p.View(&p.view)
	frames := p.view.Link.Frames
	p.see("more frames", func(v *netplay.View) bool { return v.Link.Frames > frames+3 })
	if p.view.Link.Reconnects > 0 {
		p.machine.Error("the connection was lost on the way")
	}
}

func (p *player) isTold(reason string) {
	p.machine.Helper()
	p.machine.await("a goodbye", func() bool { return p.Err() != nil })
	p.machine.contains(p.Err(), reason)
}
