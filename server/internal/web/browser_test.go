package web

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// browser drives one tab of a headless Chromium by the DevTools protocol, over a pair of pipes.
type browser struct {
	t        *testing.T
	commands *os.File
	replies  *os.File
	reader   *bufio.Reader
	session  string
	calls    int
	problems []string // exceptions, and whatever the security policy blocked
}

// patience only turns a hang into a failure.
const patience = time.Minute

func openBrowser(t *testing.T) *browser {
	t.Helper()
	program, _ := exec.LookPath("chromium")
	cmd := exec.Command(cmp.Or(program, "chromium-browser"), "--headless", "--remote-debugging-pipe", "--user-data-dir="+t.TempDir(),
		"--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "about:blank")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // it refuses to start as root otherwise
	}
	b := &browser{t: t}
	theirCommands, commands, err := os.Pipe()
	b.must(err)
	replies, theirReplies, err := os.Pipe()
	b.must(err)
	b.commands, b.replies, b.reader = commands, replies, bufio.NewReader(replies)
	cmd.ExtraFiles = []*os.File{theirCommands, theirReplies}
	cmd.Stderr = io.Discard // with a pipe here, Wait also waits for Chromium's children, which write to the profile
	cmd.WaitDelay = 5 * time.Second
	b.must(cmd.Start())
	b.must(cmp.Or(theirCommands.Close(), theirReplies.Close()))
	t.Cleanup(func() {
		_ = commands.Close() // at which it quits
		defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Wait()
	})

	var tab struct{ TargetID, SessionID string }
	b.call("Target.createTarget", object{"url": "about:blank"}, &tab)
	b.call("Target.attachToTarget", object{"targetId": tab.TargetID, "flatten": true}, &tab)
	b.call("Browser.grantPermissions", object{"permissions": []string{"clipboardReadWrite"}}, nil)
	b.session = tab.SessionID
	b.call("Runtime.enable", nil, nil)
	b.call("Log.enable", nil, nil)
	return b
}

func (b *browser) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *browser) call(method string, params object, result any) {
	b.t.Helper()
	b.calls++
	command := object{"id": b.calls, "method": method}
	if params != nil {
		command["params"] = params
	}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	encoded, err := json.Marshal(command)
	b.must(err)
	_, err = b.commands.Write(append(encoded, 0))
	b.must(cmp.Or(err, b.replies.SetReadDeadline(time.Now().Add(patience))))
	for {
		encoded, err := b.reader.ReadBytes(0)
		b.must(err)
		var reply struct {
			ID            int
			Method        string
			Result, Error json.RawMessage
			Params        struct{ Entry struct{ Source string } }
		}
		b.must(json.Unmarshal(encoded[:len(encoded)-1], &reply))
		switch {
		case reply.Method == "Runtime.exceptionThrown" || reply.Params.Entry.Source == "security":
			b.problems = append(b.problems, string(encoded))
		case reply.Error != nil:
			b.t.Fatalf("%s: %s", method, reply.Error)
		case reply.ID == b.calls:
			if result != nil {
				b.must(json.Unmarshal(reply.Result, result))
			}
			return
		}
	}
}

// eval returns the value of some JavaScript as text, or "<nil>" if it throws. $ is querySelector.
func (b *browser) eval(script string) string {
	b.t.Helper()
	var got struct{ Result struct{ Value any } }
	b.call("Runtime.evaluate", object{
		"expression": script, "awaitPromise": true, "returnByValue": true, "userGesture": true, "includeCommandLineAPI": true,
	}, &got)
	return fmt.Sprint(got.Result.Value)
}

// expect waits until a script has a value.
func (b *browser) expect(script, want string) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		got := b.eval(script)
		if got == want {
			return
		}
		if time.Now().After(deadline) || len(b.problems) > 0 {
			b.t.Fatalf("%s\n got %s\nwant %s\n%s", script, got, want, b.problems)
		}
	}
}

func (b *browser) resize(width, height int, phone bool) {
	b.call("Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": phone}, nil)
}

// screenshot saves a picture, which `go test -artifacts` keeps.
func (b *browser) screenshot(name string) {
	var picture struct{ Data []byte }
	b.call("Page.captureScreenshot", object{"optimizeForSpeed": true}, &picture)
	b.must(os.WriteFile(filepath.Join(b.t.ArtifactDir(), name+".png"), picture.Data, 0o644))
}
