package lan

import (
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/miekg/dns"

	"tankarena/shared/lan"
)

func TestOnlyNeighboursWhoAskForTheGameAreAnswered(t *testing.T) {
	a := announcer{
		instance: "a", listening: netip.MustParseAddrPort("[::]:7777"), fields: lan.Advert{}.Fields(),
		links: []lan.Link{{Prefix: netip.MustParsePrefix("192.0.2.1/24")}},
	}
	query := func(service string, times int) []byte {
		question := dns.Question{Name: service + ".local.", Qtype: dns.TypePTR, Qclass: dns.ClassINET}
		packet, err := (&dns.Msg{Question: slices.Repeat([]dns.Question{question}, times)}).Pack()
		if err != nil {
			t.Fatal(err)
		}
		return packet
	}
	neighbour := netip.MustParseAddr("192.0.2.9")
	answer := a.reply(query(lan.Service, 1), neighbour)
	if repeated := a.reply(query(lan.Service, 50), neighbour); len(answer) == 0 || len(repeated) != len(answer) {
		t.Errorf("one question draws %d bytes and fifty draw %d", len(answer), len(repeated))
	}
	for name, reply := range map[string][]byte{
		"a stranger":      a.reply(query(lan.Service, 1), netip.MustParseAddr("198.51.100.9")),
		"another service": a.reply(query("_ipp._tcp", 1), neighbour),
		"an answer":       a.reply(answer, neighbour),
		"rubbish":         a.reply([]byte("rubbish"), neighbour),
	} {
		if reply != nil {
			t.Errorf("%s was answered", name)
		}
	}
}

func TestALoopbackServerIsRefused(t *testing.T) {
	err := Announce(t.Context(), "", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 7777}, false)
	if err == nil || !strings.Contains(err.Error(), "others can reach") {
		t.Errorf("the error is %v", err)
	}
}
