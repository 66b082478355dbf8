// Package agonestest is a stand-in for the Agones sidecar, after the schemas of its REST SDK.
package agonestest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync"
	"testing"
)

// GameServer is what the sidecar knows.
type GameServer struct {
	State           string
	Pings           int
	Count, Capacity int64 // of the players counter
	Down            bool  // the sidecar answers nothing but errors
}

// Fake fails its test on any call that the schemas do not have.
type Fake struct {
	Port string

	t      testing.TB
	mu     sync.Mutex
	server GameServer
}

// Start serves on loopback until the test ends.
func Start(t testing.TB) *Fake {
	f := &Fake{t: t, server: GameServer{State: "Scheduled", Capacity: 1000}}
	listener := httptest.NewServer(f)
	t.Cleanup(listener.Close)
	address, _ := url.Parse(listener.URL)
	f.Port = address.Port()
	return f
}

// Get returns the present state.
func (f *Fake) Get() (server GameServer) {
	f.Change(func(s *GameServer) { server = *s })
	return server
}

// Change does what the cluster might.
func (f *Fake) Change(change func(*GameServer)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change(&f.server)
}

func (f *Fake) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.server.Down {
		http.Error(w, `{"code":14}`, http.StatusServiceUnavailable)
		return
	}
	var reply any = struct{}{}
	switch call := r.Method + " " + r.URL.Path; call {
	case "POST /health":
		f.decode(r, &struct{}{})
		f.server.Pings++
	case "POST /ready", "POST /allocate", "POST /shutdown":
		f.decode(r, &struct{}{})
		f.server.State = map[string]string{"/ready": "Ready", "/allocate": "Allocated", "/shutdown": "Shutdown"}[r.URL.Path]
	case "GET /gameserver":
		reply = map[string]any{"object_meta": map[string]any{"name": "test"}, "status": map[string]any{"state": f.server.State}}
	case "PATCH /v1beta1/counters/players":
		f.updateCounter(r)
	default:
		f.t.Errorf("the sidecar has no %s", call)
	}
	_ = json.NewEncoder(w).Encode(reply)
}

func (f *Fake) decode(r *http.Request, into any) {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil || r.Header.Get("Content-Type") != "application/json" {
		f.t.Errorf("%s: not the JSON that the schema gives: %v", r.URL, err)
	}
}

func (f *Fake) updateCounter(r *http.Request) {
	var update struct {
		Count    *int64 `json:"count,string"`
		Capacity *int64 `json:"capacity,string"`
	}
	f.decode(r, &update)
	switch {
	case update.Count == nil && update.Capacity != nil:
		f.server.Capacity = *update.Capacity
		f.server.Count = min(f.server.Count, f.server.Capacity)
	case update.Capacity == nil && update.Count != nil && *update.Count >= 0 && *update.Count <= f.server.Capacity:
		f.server.Count = *update.Count
	default:
		f.t.Error("a counter update must set the capacity or a count within it")
	}
}
