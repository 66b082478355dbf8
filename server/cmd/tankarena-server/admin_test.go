package main

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"testing"

	"tankarena/client/netplay"
	"tankarena/server/internal/admin"
)

func TestAdminCallsNeedTheTokenAndTheirOwnPort(t *testing.T) {
	m := newMachine(t)
	h := m.host()
	ann := m.join(h.address, netplay.Options{Name: "Ann"})
	token, err := admin.ReadToken(m.dir)
	m.must(err)
	if info, err := os.Stat(m.path("admin-token")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("others may read the token: %v, %v", info, err)
	}

	calls := []string{
		"GET /status", "POST /say", "POST /kick", "POST /ban", "POST /unban", "POST /map", "POST /restart",
		"GET /debug/pprof/", "GET /debug/pprof/goroutine", "GET /debug/pprof/symbol",
		"GET /debug/pprof/profile?seconds=1", "GET /debug/pprof/trace?seconds=0.01", "POST /drain",
	}
	for _, call := range calls {
		method, path, _ := strings.Cut(call, " ")
		for _, wrong := range []string{"", "Bearer ", "Bearer " + token[1:], "Bearer " + token + "x", token} {
			if status, _ := m.request(method, "http://"+h.adminAddress+path, wrong); status != http.StatusUnauthorized {
				t.Errorf("%s with %q: status %d", call, wrong, status)
			}
		}
		if status, _ := m.request(method, "http://"+h.address+path, "Bearer "+token); status != http.StatusNotFound {
			t.Errorf("%s on the game port: status %d", call, status)
		}
	}
	if status, _ := m.request("GET", "http://"+h.address+"/metrics", ""); status != http.StatusNotFound {
		t.Errorf("metrics on the game port: status %d", status)
	}
	m.contains(h.admin(1, "drain", "--admin-token=guess"), "token is missing or wrong")
	if ann.playsOn(); h.status().Draining {
		t.Error("a refused call took effect")
	}

	for _, call := range calls {
		method, path, _ := strings.Cut(call, " ")
		if status, _ := m.request(method, "http://"+h.adminAddress+path, "Bearer "+token); status != 200 && status != 422 {
			t.Errorf("%s with the token: status %d", call, status)
		}
	}
}

func TestAdminPortIsOffUnlessAskedFor(t *testing.T) {
	m := newMachine(t)
	p := m.command()
	p.expect("tankarena join")
	p.signal(os.Interrupt)
	if files, _ := os.ReadDir(m.dir); strings.Contains(p.finish(0), "admin") || len(files) > 0 {
		t.Errorf("it printed %q and wrote %v", p.said(), files)
	}
}

func TestCommandsAndMetrics(t *testing.T) {
	m := newMachine(t)
	h := m.host("--max-players=1", "--enemies=0")
	ann := m.join(h.address, netplay.Options{Name: "안나"})
	twin := m.join(h.address, netplay.Options{Name: "안나"})
	m.join(h.address, netplay.Options{Name: "Fan", Spectate: true})
	m.contains(h.admin(0, "status"), "arena-2: ffa on island", "spectator", "127.0.0.1  안나")

	h.admin(0, "say", "hello", "all")
	ann.hear("hello all")
	h.admin(0, "map", "canyons", "--match=arena-1", "--seed=7")
	ann.see("the new map", func(v *netplay.View) bool { return v.Setup.World.Name == "canyons" })
	if other := h.status().Matches[1]; other.Map != "island" {
		t.Errorf("the other match went to %s", other.Map)
	}
	m.contains(h.admin(1, "map", "atlantis"), "atlantis")
	m.contains(h.admin(1, "restart", "--match=none"), "no match named")
	jumps := ann.view.Tank(ann.view.Self).Tank.Jumps
	h.admin(0, "restart")
	ann.see("a respawn", func(v *netplay.View) bool { return v.Tank(v.Self).Tank.Jumps != jumps })

	m.contains(h.admin(1, "kick", "안나"), "choose with --match")
	h.admin(0, "kick", "안나", "--match=arena-2", "--reason=100% rude")
	twin.isTold("100% rude")
	ann.playsOn()

	var metrics string
	m.await("the kick to be counted", func() bool {
		_, metrics = m.request("GET", "http://"+h.adminAddress+"/metrics", "")
		return strings.Contains(metrics, `tankarena_drops_total{reason="kicked"} 1`)
	})
	m.contains(metrics, "\ntankarena_players 1\n", "\ntankarena_spectators 1\n")
	for _, name := range []string{"tick_seconds_count", "sent_bytes_total", "received_bytes_total"} {
		if _, value, found := strings.Cut(metrics, "\ntankarena_"+name+" "); !found || value[0] == '0' {
			t.Errorf("%s has not counted", name)
		}
	}
}

// proxyFor starts a reverse proxy that says that its clients are at an address.
func (h *hosted) proxyFor(client string) string {
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(&url.URL{Scheme: "http", Host: h.address})
		r.Out.Header.Set("X-Forwarded-For", client)
	}})
	h.Cleanup(proxy.Close)
	return proxy.URL
}

func TestBanBehindAProxyLeavesTheRestAndSurvivesACrash(t *testing.T) {
	m := newMachine(t)
	h := m.host("--trusted-proxies=127.0.0.1", "--max-per-address=1")
	ann := m.join(h.proxyFor("192.0.2.1"), netplay.Options{Name: "Ann"})
	eve := m.join(h.proxyFor("2001:db8::1"), netplay.Options{Name: "Eve"})
	m.contains(h.admin(0, "ban", "eve", "--reason=spam", "--for=48h"), "2001:db8::/64", "removed Eve")
	eve.isTold("banned")
	ann.playsOn()

	h.signal(os.Kill)
	ann.Close()
	h = m.host("--trusted-proxies=127.0.0.1")
	m.contains(m.refusal(h.proxyFor("2001:db8::2"), netplay.Options{}), "banned from this server until")
	h.admin(0, "unban", "Eve")
	m.join(h.proxyFor("2001:db8::1"), netplay.Options{Name: "Eve"})

	m.contains(h.admin(1, "kick", "192.0.2.1"), "nobody is at")
	m.contains(h.admin(0, "kick", "2001:db8::1"), "kicked Eve")
	eve = m.join(h.proxyFor("2001:db8::1"), netplay.Options{Name: "Eve"})
	m.write("bans.txt", "2001:db8::/32 # from an editor\n")
	eve.isTold("banned")
}

func TestUnlistedProxyIsNeitherBelievedNorBannedByAccident(t *testing.T) {
	m := newMachine(t)
	h := m.host()
	ann := m.join(h.proxyFor("192.0.2.1"), netplay.Options{Name: "Ann"})
	h.expect("trusted-proxies")
	h.admin(0, "ban", "192.0.2.1")
	m.contains(h.admin(1, "ban", "Ann"), "address of a proxy, 127.0.0.1")
	ann.playsOn()
}

func TestRelayIsAdministeredLikeAServer(t *testing.T) {
	m := newMachine(t)
	h := m.host("--password=p")
	ann := m.join(h.address, netplay.Options{Name: "Ann", Password: "p"})
	relay := m.host("relay", h.address, "--password=p")
	m.contains(m.refusal(relay.address, netplay.Options{Spectate: true}), "needs a password")
	fan := m.join(relay.address, netplay.Options{Name: "Fan", Password: "p", Spectate: true})
	troll := m.join(relay.address, netplay.Options{Name: "Troll", Password: "p", Spectate: true})

	relay.admin(0, "kick", "Troll")
	troll.isTold("removed")
	relay.admin(0, "say", "welcome")
	fan.hear("welcome")
	m.contains(relay.admin(1, "restart"), "this is a relay")
	if clients := relay.status().Matches[0].Clients; len(clients) != 1 || clients[0].Name != "Fan" {
		t.Errorf("the relay lists %v", clients)
	}
	relay.admin(0, "drain")
	fan.isTold("shutting down")
	relay.finish(0)
	ann.playsOn()
}
