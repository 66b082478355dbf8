package agones

import (
	"context"
	"log/slog"
	"testing"

	"tankarena/server/internal/agones/agonestest"
)

type fixture struct {
	*Lifecycle
	t       *testing.T
	fake    *agonestest.Fake
	load    Load
	retired bool
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{t: t, fake: agonestest.Start(t), load: Load{Seats: 64}}
	sidecar, err := NewSidecar(f.fake.Port)
	if err != nil {
		t.Fatal(err)
	}
	f.Lifecycle = &Lifecycle{
		Sidecar: sidecar,
		Load:    func() Load { return f.load },
		Retire:  func() { f.retired = true },
		Log:     slog.New(slog.DiscardHandler),
	}
	return f
}

// pass lets seconds go by, then checks what Agones believes.
func (f *fixture) pass(seconds int, state string, count, capacity int64) {
	f.t.Helper()
	before := f.fake.Get().Pings
	for range seconds {
		if err := f.step(f.t.Context()); err != nil {
			f.t.Fatal(err)
		}
	}
	want := agonestest.GameServer{State: state, Pings: before + seconds, Count: count, Capacity: capacity}
	if got := f.fake.Get(); got != want {
		f.t.Fatalf("got %+v, want %+v", got, want)
	}
}

func TestLifeOfAServer(t *testing.T) {
	f := newFixture(t)
	f.fake.Change(func(s *agonestest.GameServer) { s.Down = true })
	if f.step(t.Context()) == nil {
		t.Error("no error from a sidecar that is down")
	}
	f.fake.Change(func(s *agonestest.GameServer) { s.Down = false })
	f.pass(130, "Ready", 0, 64)

	f.load.Players = 3
	f.pass(2, "Allocated", 3, 64)
	f.load.Players = 0
	f.pass(119, "Allocated", 0, 64)
	f.load.Players = 2
	f.pass(1, "Allocated", 2, 64)
	f.load.Draining = true
	f.pass(1, "Allocated", 2, 2)
	if f.retired {
		t.Error("retired while ready or in use")
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := f.Run(ctx); err != nil || f.fake.Get().State != "Shutdown" {
		t.Errorf("got %v, %+v", err, f.fake.Get())
	}
}

func TestServerAllocatedForNobodyRetires(t *testing.T) {
	f := newFixture(t)
	f.pass(1, "Ready", 0, 64)
	f.fake.Change(func(s *agonestest.GameServer) { s.State = "Allocated" })
	f.pass(121, "Allocated", 0, 64)
	if !f.retired {
		t.Error("it would hold its place for ever")
	}
}

func TestPortCannotNameAnotherHost(t *testing.T) {
	for _, port := range []string{"80@example.invalid", "", "70000"} {
		if _, err := NewSidecar(port); err == nil {
			t.Errorf("%q was taken", port)
		}
	}
}
