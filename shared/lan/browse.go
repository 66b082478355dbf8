package lan

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/miekg/dns"
	"golang.org/x/net/ipv4"

	"tankarena/shared/wire"
)

// Server is a server that answered.
type Server struct {
	Name    string // safe to draw, and never empty
	Address string // as wire.ParseAddress takes it
}

const (
	queries    = 3 // Wi-Fi often loses multicast
	queryWait  = 300 * time.Millisecond
	maxServers = 64
)

// Browse asks every local network for its servers, and returns them by name after about a second.
//
// It does not use the mdns package's client, which needs a default route, asks on one network
// only, and believes whichever address an answer names.
func Browse(ctx context.Context) ([]Server, error) {
	links, err := Links()
	if err != nil || len(links) == 0 {
		return nil, err
	}
	conn, err := net.ListenUDP("udp4", nil)
	if err != nil {
		return nil, fmt.Errorf("cannot search the local network: %w", err)
	}
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()

	found, packet := findings{}, make([]byte, MaxPacket)
	for range queries {
		if err := cmp.Or(ask(conn, links), conn.SetReadDeadline(time.Now().Add(queryWait))); err != nil {
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("cannot search the local network: %w", err))
		}
		for {
			size, from, err := conn.ReadFromUDPAddrPort(packet)
			if err != nil {
				break
			}
			if _, near := LinkTo(links, from.Addr()); near {
				found.add(packet[:size], from.Addr())
			}
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b Server) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Address, b.Address))
	}), ctx.Err()
}

// ask fails only if no link takes the query.
func ask(conn *net.UDPConn, links []Link) error {
	query := dns.Msg{Question: []dns.Question{{Name: Service + ".local.", Qtype: dns.TypePTR, Qclass: dns.ClassINET}}}
	packet, err := query.Pack()
	if err != nil {
		return err
	}
	var failures []error
	for _, link := range links {
		err := ipv4.NewPacketConn(conn).SetMulticastInterface(link.Interface)
		if err == nil {
			_, err = conn.WriteToUDP(packet, Group)
		}
		if err != nil {
			failures = append(failures, err)
		}
	}
	if len(failures) < len(links) {
		return nil
	}
	return failures[0]
}

// findings are servers by their instance name, which is the same on each of their networks.
type findings map[string]Server

// add reads an answer. A server is listed at the address that it answered from, so that
// an answer cannot point the player at another machine.
func (f findings) add(packet []byte, from netip.Addr) {
	var answer dns.Msg
	if answer.Unpack(packet) != nil || !answer.Response {
		return
	}
	records, adverts := slices.Concat(answer.Answer, answer.Extra), map[string]Advert{}
	for _, record := range records {
		if text, ok := record.(*dns.TXT); ok {
			adverts[text.Hdr.Name] = parseAdvert(text.Txt)
		}
	}
	for _, record := range records {
		service, ok := record.(*dns.SRV)
		if !ok || service.Port == 0 || !strings.HasSuffix(service.Hdr.Name, "."+Service+".local.") {
			continue
		}
		if _, known := f[service.Hdr.Name]; !known && len(f) < maxServers {
			advert := adverts[service.Hdr.Name]
			address := wire.Address{Host: netip.AddrPortFrom(from, service.Port).String(), Secure: advert.Secure}.String()
			f[service.Hdr.Name] = Server{cmp.Or(advert.Name, address), address}
		}
	}
}
