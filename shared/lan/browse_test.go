package lan

import (
	"encoding/base64"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/miekg/dns"

	"tankarena/shared/wire"
)

var neighbour = netip.MustParseAddr("192.0.2.7")

const instance = "a." + Service + ".local."

func answer(t testing.TB, instance string, port uint16, fields ...string) []byte {
	t.Helper()
	header := func(name string, kind uint16) dns.RR_Header {
		return dns.RR_Header{Name: name, Rrtype: kind, Class: dns.ClassINET}
	}
	packet, err := (&dns.Msg{Response: true, Answer: []dns.RR{
		&dns.SRV{Hdr: header(instance, dns.TypeSRV), Port: port, Target: "elsewhere.local."},
		&dns.A{Hdr: header("elsewhere.local.", dns.TypeA), A: net.IPv4(198, 51, 100, 1)},
		&dns.TXT{Hdr: header(instance, dns.TypeTXT), Txt: fields},
	}}).Pack()
	if err != nil {
		t.Fatal(err)
	}
	return packet
}

func TestAnswers(t *testing.T) {
	raw := func(name string) string { return "name=" + base64.RawURLEncoding.EncodeToString([]byte(name)) }
	const address = "192.0.2.7:7777"
	for name, c := range map[string]struct {
		packet []byte
		want   Server
	}{
		"any script":    {answer(t, instance, 7777, Advert{Name: `민수's "game"`}.Fields()...), Server{`민수's "game"`, address}},
		"TLS":           {answer(t, instance, 7777, Advert{"A", true}.Fields()...), Server{"A", "wss://" + address}},
		"longest name":  {answer(t, instance, 7777, Advert{Name: strings.Repeat("𠀀", 99)}.Fields()...), Server{strings.Repeat("𠀀", maxName), address}},
		"controls":      {answer(t, instance, 7777, raw("a\x1b[2J\nb\u202e\xff")), Server{"a[2J b\ufffd", address}},
		"no name":       {answer(t, instance, 7777, "name=!!"), Server{address, address}},
		"other service": {answer(t, "a._ipp._tcp.local.", 631, raw("printer")), Server{}},
		"no port":       {answer(t, instance, 0, raw("A")), Server{}},
		"rubbish":       {[]byte("rubbish"), Server{}},
	} {
		found := findings{}
		if found.add(c.packet, neighbour); found[instance] != c.want || len(found) > 0 && c.want == (Server{}) {
			t.Errorf("%s: found %q, want %q", name, found, c.want)
		}
	}
}

func TestTheListIsBounded(t *testing.T) {
	found := findings{}
	for i := range 10 * maxServers {
		found.add(answer(t, fmt.Sprint(i, instance), 7777, ""), neighbour)
	}
	if len(found) != maxServers {
		t.Errorf("%d servers, want %d", len(found), maxServers)
	}
}

func FuzzAnswer(f *testing.F) {
	f.Add(answer(f, instance, 7777, Advert{"A game", true}.Fields()...))
	f.Fuzz(func(t *testing.T, packet []byte) {
		found := findings{}
		found.add(packet, neighbour)
		for _, server := range found {
			address, err := wire.ParseAddress(server.Address)
			if err != nil || !strings.HasPrefix(address.Host, "192.0.2.7:") {
				t.Errorf("the address is %q", server.Address)
			}
			if server.Name == "" || !utf8.ValidString(server.Name) || strings.ContainsFunc(server.Name, unicode.IsControl) {
				t.Errorf("the name is %q", server.Name)
			}
		}
	})
}
