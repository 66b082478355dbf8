package main

import (
	"bytes"
	"crypto/tls"
	"encoding/base64"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"tankarena/client/netplay"
	"tankarena/server/internal/certs/certstest"
	"tankarena/server/internal/config"
	"tankarena/shared/build"
	"tankarena/shared/game"
)

func TestBadStartIsOneSentence(t *testing.T) {
	m := newMachine(t)
	running := m.host()
	m.write("junk", "junk")
	for want, args := range map[string][]string{
		"unknown flag --bogus":           {"--bogus"},
		"the port is already in use":     {"--listen", running.address},
		"--admin-listen: cannot listen":  {"--admin-listen", running.address},
		"s.toml line 2: record: ":        {"--config", m.write("s.toml", "\nrecord = 'junk/replays'")},
		"not a PEM certificate":          {"--tls-cert=junk", "--tls-key=junk"},
		"junk line 1: ":                  {"--bans=junk"},
		"junk":                           {"check", "--map=junk"},
		"--enemies is not an option of":  {"relay", running.address, "--enemies=1"},
		"the server has no match named ": {"relay", running.address, "--match=none"},
		"admin needs a command":          {"admin"},
		"is not an admin port":           {"admin", "status", "--admin-listen", running.address},
	} {
		said := m.command(args...).finish(1)
		if !strings.Contains(said, want) || strings.Count(said, "\n") != 1 {
			t.Errorf("%v printed %q, want one line with %q", args, said, want)
		}
	}
	m.contains(m.command("--version").finish(0), build.Version)
}

func TestStandingMatchesAndTheirSecrets(t *testing.T) {
	m := newMachine(t)
	m.env = append(m.env, "TANKARENA_ADMIN_TOKEN=zebra-token", "TANKARENA_PASWORD=zebra-typo")
	options := []string{"--password=zebra-all", "--log-level=debug", "--record=replays", "--config", m.write("s.toml", `
[match.duel]
mode = "teams"
max-players = 2
password = "zebra-duel"`)}
	h := m.host(options...)
	h.expect("variable=TANKARENA_PASWORD")
	h.expect("--match duel --password PASSWORD")

	m.contains(m.refusal(h.address, netplay.Options{}), "needs a password")
	m.contains(m.refusal(h.address, netplay.Options{Match: "duel", Password: "zebra-all", Spectate: true}), "wrong")
	m.contains(m.command("relay", h.address, "--match=duel").finish(1), "needs a password")
	ann := m.join(h.address, netplay.Options{Name: "Ann", Match: "duel", Password: "zebra-duel"})
	if rules := ann.view.Setup.Rules; rules.Mode != game.Teams || rules.MaxPlayers != 2 {
		t.Errorf("the duel has the rules %+v", rules)
	}

	_, public := m.request("GET", "http://"+h.address+"/api/matches", "")
	_, private := m.request("GET", "http://"+h.address+"/api/matches", "Basic "+base64.StdEncoding.EncodeToString([]byte(":zebra-duel")))
	live, _ := m.request("GET", "http://"+h.address+"/api/live?match=duel", "")
	if strings.Contains(public, "Ann") || !strings.Contains(private, "Ann") || live != http.StatusUnauthorized {
		t.Errorf("without the password: %s and status %d; with it: %s", public, live, private)
	}

	_, metrics := m.request("GET", "http://"+h.adminAddress+"/metrics", "")
	_, commandLine := m.request("GET", "http://"+h.adminAddress+"/debug/pprof/cmdline", "Bearer zebra-token")
	shown := public + private + metrics + commandLine + h.admin(0, "status") +
		m.command(append(options, "--help")...).finish(0) + m.command(append(options, "check")...).finish(0)
	h.signal(os.Interrupt)
	if shown += h.finish(0) + string(m.recorded("replays")); strings.Contains(shown, "zebra") {
		t.Errorf("a secret is in %q", shown)
	}
}

func TestTLSOverIPv6AndRenewal(t *testing.T) {
	m := newMachine(t)
	certstest.Write(t, m.path("cert.pem"), m.path("key.pem"))
	h := m.host("--listen=[::1]:0", "--tls-cert=cert.pem", "--tls-key=key.pem")
	address := h.expect(`listening address=(\S+)`)
	m.contains(h.address, "wss://localhost:")
	m.contains(m.refusal(address, netplay.Options{}), "wss://")

	m.env = append(m.env, "SSL_CERT_FILE="+m.path("cert.pem"))
	viewer := m.join(m.host("relay", "wss://"+address).address, netplay.Options{Spectate: true})

	renewed := certstest.Write(t, m.path("cert.pem"), m.path("key.pem"))
	h.expect("renewed the certificate")
	c, err := tls.Dial("tcp", address, &tls.Config{RootCAs: renewed})
	m.must(err)
	m.must(c.Close())
	viewer.playsOn()
}

func TestStalledLogHoldsNothingUp(t *testing.T) {
	reader, stalled := io.Pipe()
	log, flush := openLog(&config.Config{}, stalled)
	for range 5000 {
		log.Info("line")
	}
	go func() {
		flush()
		_ = stalled.Close()
	}()
	if text, _ := io.ReadAll(reader); !bytes.Contains(text, []byte("lines_dropped=")) {
		t.Errorf("the loss is not noted in %.200q", text)
	}
}
