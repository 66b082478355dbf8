package wire

import (
	"cmp"
	"fmt"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// DefaultPort is where a server listens unless told otherwise.
const DefaultPort = 7777

// Address is where a server is.
type Address struct {
	Host   string // with its port, unless a URL left that to its scheme
	Path   string // that a reverse proxy serves it under; empty, or like "/tanks"
	Secure bool
}

// ParseAddress reads an address as people type or paste it: a host or IP with or without a
// port, a ws, wss, http or https URL, or the whole join command that a server prints.
func ParseAddress(typed string) (Address, error) {
	// NFKC turns the full-width digits and colons of an Asian keyboard into plain ones.
	words := strings.Fields(norm.NFKC.String(typed))
	if len(words) >= 3 && (words[1] == "join" || words[1] == "spectate") {
		words = words[2:3]
	}
	refusal := fmt.Errorf("%q is no server address: type a host, host:port or ws:// URL", CleanText(typed))
	if len(words) != 1 {
		return Address{}, refusal
	}
	text := strings.Trim(words[0], "\"'`<>“”‘’().,;")
	if ip, err := netip.ParseAddr(text); err == nil && ip.Is6() {
		text = "[" + strings.ReplaceAll(text, "%", "%25") + "]"
	}
	bare := !strings.Contains(text, "://")
	if bare {
		text = "ws://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Host == "" || u.User != nil {
		return Address{}, refusal
	}
	secure, known := map[string]bool{"ws": false, "http": false, "wss": true, "https": true}[u.Scheme]
	if port, err := strconv.ParseUint(cmp.Or(u.Port(), "1"), 10, 16); !known || err != nil || port == 0 {
		return Address{}, refusal
	}

	host := strings.TrimSuffix(u.Host, ":")
	if u.Hostname() == "" {
		host = "localhost" + host
	}
	if bare && u.Port() == "" {
		host += ":" + strconv.Itoa(DefaultPort)
	}
	return Address{host, strings.TrimSuffix(strings.TrimRight(u.Path, "/"), "/ws"), secure}, nil
}

// Socket returns the URL of the game's WebSocket.
func (a Address) Socket() string { return a.url("ws", "/ws") }

// Page returns the URL of one of the server's HTTP paths, such as "/api/matches".
func (a Address) Page(path string) string { return a.url("http", path) }

// String returns the shortest form that ParseAddress reads back.
func (a Address) String() string {
	if hasPort := (&url.URL{Host: a.Host}).Port() != ""; hasPort && !a.Secure {
		return strings.TrimPrefix(a.url("ws", ""), "ws://")
	}
	return a.url("ws", "")
}

func (a Address) url(scheme, path string) string {
	if a.Secure {
		scheme += "s"
	}
	return (&url.URL{Scheme: scheme, Host: a.Host, Path: a.Path + path}).String()
}
