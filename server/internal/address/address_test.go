package address

import (
	"net/http"
	"net/netip"
	"testing"
)

func TestForwardedAddressCountsOnlyFromAProxy(t *testing.T) {
	proxies := Proxies{netip.MustParsePrefix("127.0.0.1/32"), netip.MustParsePrefix("10.0.0.0/8")}
	for _, c := range []struct {
		name, peer string
		headers    []string
		want       string
	}{
		{"direct", "192.0.2.1:5", nil, "192.0.2.1"},
		{"header from a stranger", "192.0.2.1:5", []string{"192.0.2.9"}, "192.0.2.1"},
		{"one proxy", "127.0.0.1:5", []string{"192.0.2.9"}, "192.0.2.9"},
		{"made-up first entry", "127.0.0.1:5", []string{"198.51.100.1, 192.0.2.9"}, "192.0.2.9"},
		{"made-up first header", "127.0.0.1:5", []string{"198.51.100.1", "192.0.2.9"}, "192.0.2.9"},
		{"two proxies", "127.0.0.1:5", []string{"192.0.2.9,10.1.1.1"}, "192.0.2.9"},
		{"with a port", "127.0.0.1:5", []string{"[2001:db8::1]:4000"}, "2001:db8::1"},
		{"IPv4 on an IPv6 socket", "[::ffff:127.0.0.1]:5", []string{"::ffff:192.0.2.9"}, "192.0.2.9"},
		{"zone", "[fe80::1%eth0]:5", nil, "fe80::1"},
		{"rubbish ends the search", "127.0.0.1:5", []string{"192.0.2.9, unknown"}, "127.0.0.1"},
		{"no header", "127.0.0.1:5", nil, "127.0.0.1"},
	} {
		r := &http.Request{RemoteAddr: c.peer, Header: http.Header{ForwardedFor: c.headers}}
		if got := proxies.Client(r).String(); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestParseRange(t *testing.T) {
	for text, want := range map[string]string{
		"192.0.2.1":            "192.0.2.1",
		"192.0.2.1:7777":       "192.0.2.1",
		"192.0.2.77/24":        "192.0.2.0/24",
		"::ffff:192.0.2.0/120": "192.0.2.0/24",
		"[::1]":                "::1/128",
	} {
		if got, err := ParseRange(text); err != nil || Format(got) != want {
			t.Errorf("%s: got %v, %v, want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "localhost", "192.0.2", "192.0.2.0/33"} {
		if got, err := ParseRange(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}
