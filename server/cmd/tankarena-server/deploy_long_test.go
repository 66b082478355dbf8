//go:build long

package main

import (
	"bufio"
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"tankarena/client/netplay"
	"tankarena/server/internal/certs/certstest"
)

// A frontDoor starts a real proxy from its shipped config, with only names, ports and
// certificates changed, and returns the file of the certificate to trust.
type frontDoor func(m *machine, port, backend string) (rootFile string)

func (m *machine) shipped(name string, oldAndNew ...string) string {
	data, err := os.ReadFile("../../../deploy/proxy/" + name)
	m.must(err)
	for i := 0; i < len(oldAndNew); i += 2 {
		if !strings.Contains(string(data), oldAndNew[i]) {
			m.Fatalf("%s no longer holds %s", name, oldAndNew[i]) // it might then listen beyond loopback
		}
	}
	return strings.NewReplacer(oldAndNew...).Replace(string(data))
}

func startNginx(m *machine, port, backend string) string {
	certstest.Write(m.T, m.path("fullchain.pem"), m.path("privkey.pem"))
	site := m.shipped("nginx.conf", "/etc/letsencrypt/live/tanks.example.org", m.dir, "tanks.example.org", "localhost",
		"listen 443", "listen 127.0.0.1:"+port, "[::]:443", "[::1]:"+port, "127.0.0.1:7777", backend)
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		site += kind + "_temp_path temp;\n"
	}
	m.launch("/usr/sbin/nginx", "-p", m.dir, "-e", "stderr", "-c",
		m.write("nginx.conf", "daemon off; pid nginx.pid; events {} http { access_log off;\n"+site+"}"))
	return m.path("fullchain.pem")
}

func startCaddy(m *machine, port, backend string) string {
	const offline = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\n"
	m.env = append(m.env, "XDG_DATA_HOME="+m.dir, "XDG_CONFIG_HOME="+m.dir)
	site := m.shipped("Caddyfile", "tanks.example.org", "localhost:"+port, "127.0.0.1:7777", backend)
	m.launch("caddy", "run", "--config", m.write("Caddyfile", offline+site)).expect("certificate obtained successfully")
	return m.path("caddy/pki/authorities/local/root.crt")
}

// proxied is a server behind a proxy that speaks TLS.
type proxied struct {
	*hosted
	door  string // localhost and the proxy's port
	roots *x509.CertPool
}

func (m *machine) behind(start frontDoor, args ...string) *proxied {
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	m.must(err)
	_, port, _ := net.SplitHostPort(probe.Addr().String())
	p := &proxied{m.host(append(args, "--trusted-proxies=127.0.0.1")...), "localhost:" + port, x509.NewCertPool()}
	m.must(probe.Close())
	rootFile := start(m, port, p.address)
	root, err := os.ReadFile(rootFile)
	m.must(err)
	p.roots.AppendCertsFromPEM(root)
	m.env = append(m.env, "SSL_CERT_FILE="+rootFile)
	m.await("the proxy", func() bool {
		c, err := p.from("127.0.0.1")(m.Context(), "tcp", p.door)
		return err == nil && c.Close() == nil
	})
	return p
}

// from dials TLS from one of the loopback addresses.
func (p *proxied) from(ip string) func(context.Context, string, string) (net.Conn, error) {
	near := &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(ip)}}
	return (&tls.Dialer{NetDialer: near, Config: &tls.Config{RootCAs: p.roots}}).DialContext
}

func (p *proxied) get(ip, path string, header http.Header) *http.Response {
	r, err := http.NewRequestWithContext(p.Context(), "GET", "https://"+p.door+path, nil)
	p.must(err)
	r.Header = header
	response, err := (&http.Transport{DialTLSContext: p.from(ip)}).RoundTrip(r)
	p.must(err)
	return response
}

func TestRealProxies(t *testing.T) {
	bot := t.TempDir() + "/bot"
	if out, err := exec.Command("go", "build", "-o", bot, "tankarena/client/cmd/tankarena-bot").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for name, start := range map[string]frontDoor{"nginx": startNginx, "Caddy": startCaddy} {
		t.Run(name+" carries a match and tells players apart", func(t *testing.T) { playBehind(newMachine(t).behind(start), bot) })
		t.Run(name+" keeps idle streams", func(t *testing.T) { idleBehind(newMachine(t).behind(start, "--spectator-delay=70s")) })
	}
}

func playBehind(p *proxied, bot string) {
	p.launch(bot, "wss://"+p.door, "--players=8", "--duration=5m")
	ann := p.join(p.door, netplay.Options{Name: "Ann", Network: p.from("127.0.0.2")})
	eve := p.join(p.door, netplay.Options{Name: "Eve", Network: p.from("127.0.0.3")})
	p.contains(p.admin(0, "ban", "Eve"), "banned 127.0.0.3, and removed Eve\n")
	eve.isTold("banned")
	p.contains(p.refusal(p.door, netplay.Options{Network: p.from("127.0.0.3")}), "banned")
	disguised := p.get("127.0.0.3", "/ws", http.Header{"X-Forwarded-For": {"192.0.2.1"}})
	if p.must(disguised.Body.Close()); disguised.StatusCode != http.StatusForbidden {
		p.Errorf("a made-up address got status %d", disguised.StatusCode)
	}
	ann.see("a winner", func(v *netplay.View) bool { return v.Round.Over() })
	ann.playsOn()
}

// idleBehind waits out a delay that is longer than nginx's read time-out, during which there are no frames to send.
func idleBehind(p *proxied) {
	p.join(p.door, netplay.Options{Name: "Ann", Network: p.from("127.0.0.2")})
	page := p.get("127.0.0.4", "/api/live?match=arena-1", http.Header{})
	defer func() { _ = page.Body.Close() }()
	p.join(p.door, netplay.Options{Spectate: true, Network: p.from("127.0.0.3")}).playsOn()
	for lines := bufio.NewScanner(page.Body); !strings.Contains(lines.Text(), "Ann"); {
		if !lines.Scan() {
			p.Fatal("the web view's stream ended:", lines.Err())
		}
	}
}

func TestSystemdAcceptsTheUnit(t *testing.T) {
	// It passes over an unknown key with only a warning, so any output is a failure.
	out, err := exec.Command("systemd-analyze", "verify", "../../../deploy/systemd/tankarena-server.service").CombinedOutput()
	if err != nil || len(out) > 0 {
		t.Errorf("%v: %s", err, out)
	}
}
