package main

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"

	"tankarena/client/netplay"
	"tankarena/server/internal/agones"
	"tankarena/server/internal/agones/agonestest"
	"tankarena/shared/replay"
)

func TestDrainFinishesTheRoundAndClosesTheReplay(t *testing.T) {
	m := newMachine(t)
	h := m.host("--time-limit=2s", "--enemies=0", "--drain-timeout=1h", "--record=replays")
	ann := m.join(h.address, netplay.Options{Name: "Ann"})
	h.signal(syscall.SIGTERM)
	ann.hear("shuts down after this round")
	m.contains(m.refusal(h.address, netplay.Options{}), "shutting down")
	ann.see("the round's end", func(v *netplay.View) bool { return v.Round.Over() })
	ann.isTold("shutting down")
	h.finish(0)
	m.contains(string(m.recorded("replays")), "Ann")
}

func TestEveryWayToStopTellsTheClients(t *testing.T) {
	for name, c := range map[string]struct {
		deadline string
		signals  []os.Signal
	}{
		"interrupt":     {"1h", []os.Signal{os.Interrupt}},
		"deadline":      {"100ms", []os.Signal{syscall.SIGTERM}},
		"second signal": {"1h", []os.Signal{syscall.SIGTERM, syscall.SIGTERM}},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			h := m.host("--drain-timeout", c.deadline)
			ann := m.join(h.address, netplay.Options{})
			for i, signal := range c.signals {
				if i > 0 {
					h.expect("draining")
					ann.playsOn()
				}
				h.signal(signal)
			}
			ann.isTold("shutting down")
			h.finish(0)
		})
	}
}

func TestCommandUnderWayIsAnsweredBeforeTheExit(t *testing.T) {
	m := newMachine(t)
	h := m.host("--admin-token=sesame")
	link, err := net.Dial("tcp", h.adminAddress)
	m.must(err)
	defer func() { _ = link.Close() }()
	replies := bufio.NewReader(link)
	exchange := func(text string, want int) {
		_, err := io.WriteString(link, text)
		m.must(err)
		reply, err := http.ReadResponse(replies, nil)
		m.must(err)
		m.must(reply.Body.Close())
		if reply.StatusCode != want {
			t.Fatalf("status %d, not %d", reply.StatusCode, want)
		}
	}

	// "Continue" shows that the command has begun. It then waits for its body while the server stops.
	exchange("POST /drain HTTP/1.1\r\nHost: arena\r\nAuthorization: Bearer sesame\r\n"+
		"Expect: 100-continue\r\nContent-Length: 2\r\n\r\n", http.StatusContinue)
	h.signal(os.Interrupt)
	m.await("the admin port to close", func() bool {
		another, err := net.Dial("tcp", h.adminAddress)
		if err == nil {
			_ = another.Close()
		}
		return err != nil
	})
	exchange("{}", http.StatusOK)
	if said := h.finish(0); strings.Contains(said, "level=ERROR") {
		t.Error("an orderly stop logged an error")
	}
}

func TestLifeUnderAgones(t *testing.T) {
	m := newMachine(t)
	sidecar := agonestest.Start(t)
	m.env = append(m.env, agones.PortVariable+"="+sidecar.Port)
	h := m.host("--max-matches=2")
	reach := func(state string, players, seats int64) {
		m.await(state, func() bool {
			got := sidecar.Get()
			return got.State == state && got.Count == players && got.Capacity == seats && got.Pings > 0
		})
	}
	reach("Ready", 0, 32)
	ann := m.join(h.address, netplay.Options{})
	reach("Allocated", 1, 32)
	h.admin(0, "drain")
	reach("Allocated", 1, 1)
	ann.Close()
	m.await("the shutdown", func() bool { return sidecar.Get().State == "Shutdown" })
	if !h.status().Draining {
		t.Error("it should wait, drained, for Agones to end it")
	}
	h.signal(syscall.SIGTERM)
	h.finish(0)
}

// recorded returns all that the folder's one replay holds, uncompressed, having checked that it was closed.
func (m *machine) recorded(dir string) []byte {
	m.Helper()
	files, err := replay.List(m.path(dir))
	if err != nil || len(files) != 1 {
		m.Fatalf("replays: %v, %v", files, err)
	}
	r, err := replay.Open(files[0].Path)
	m.must(err)
	defer r.Close()
	if !r.Finished {
		m.Error("the replay was not closed")
	}
	all := r.Stream.AppendSetup(nil)
	for more := true; more; more = r.Next() == nil {
		all = r.Stream.AppendKeyframe(all)
	}
	return all
}
