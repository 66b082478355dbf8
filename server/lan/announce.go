// Package lan announces a server on the local network by multicast DNS.
package lan

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"time"

	"github.com/hashicorp/mdns"
	"github.com/miekg/dns"
	"golang.org/x/net/ipv4"

	"tankarena/shared/lan"
)

// relinkEvery is how often networks are listed again, so that a host may join the Wi-Fi late.
const relinkEvery = 5 * time.Second

// Announce returns at once, and answers those who browse for servers until ctx ends.
// An empty name stands for the machine's. Secure says that the listener speaks TLS.
func Announce(ctx context.Context, name string, listener net.Addr, secure bool) error {
	listening, err := netip.ParseAddrPort(listener.String())
	if err != nil {
		return fmt.Errorf("cannot announce %s on the LAN: %w", listener, err)
	}
	if ip := listening.Addr(); ip.IsLoopback() || ip.Is6() && !ip.IsUnspecified() {
		return fmt.Errorf("cannot announce %s on the LAN: the server must listen on an IPv4 address that others can reach", listener)
	}
	if name == "" {
		name, _ = os.Hostname() // without one, browsers show the address
	}
	a := announcer{instance: "tankarena-" + rand.Text()[:10], listening: listening, fields: lan.Advert{Name: name, Secure: secure}.Fields()}
	if err := a.open(); err != nil {
		return fmt.Errorf("cannot announce the server on the LAN: %w", err)
	}
	context.AfterFunc(ctx, func() { _ = a.conn.Close() })
	go a.serve(ctx)
	return nil
}

// announcer stands in for the mdns package's server, which listens on one network
// only, and answers queries from anywhere on the internet.
type announcer struct {
	instance  string
	listening netip.AddrPort
	fields    []string
	conn      *net.UDPConn
	links     []lan.Link
}

func (a *announcer) open() (err error) {
	if a.links, err = a.reachableLinks(); err != nil {
		return err
	}
	if len(a.links) == 0 {
		return errors.New("this machine is on no local network")
	}
	if a.conn, err = net.ListenMulticastUDP("udp4", a.links[0].Interface, lan.Group); err != nil {
		return err
	}
	a.relink()
	return nil
}

// reachableLinks returns the networks on which the game's listener can be reached.
func (a *announcer) reachableLinks() ([]lan.Link, error) {
	links, err := lan.Links()
	return slices.DeleteFunc(links, func(link lan.Link) bool {
		return !a.listening.Addr().IsUnspecified() && link.Prefix.Addr() != a.listening.Addr()
	}), err
}

func (a *announcer) relink() {
	if links, err := a.reachableLinks(); err == nil {
		a.links = links
	}
	for _, link := range a.links {
		_ = ipv4.NewPacketConn(a.conn).JoinGroup(link.Interface, lan.Group) // fails where it has joined already
	}
	_ = a.conn.SetReadDeadline(time.Now().Add(relinkEvery)) // fails once closed, as the next read will
}

func (a *announcer) serve(ctx context.Context) {
	packet := make([]byte, lan.MaxPacket)
	for {
		size, from, err := a.conn.ReadFromUDPAddrPort(packet)
		switch {
		case ctx.Err() != nil: // a query may come before the socket has been closed
			return
		case errors.Is(err, os.ErrDeadlineExceeded):
			a.relink()
		case err == nil:
			if reply := a.reply(packet[:size], from.Addr()); reply != nil {
				_, _ = a.conn.WriteToUDPAddrPort(reply, from) // a browser asks again
			}
		}
	}
}

// reply returns the answer to a neighbour's query about this server, and otherwise nil.
func (a *announcer) reply(packet []byte, from netip.Addr) []byte {
	var query, reply dns.Msg
	link, near := lan.LinkTo(a.links, from)
	if !near || query.Unpack(packet) != nil || query.Response || query.Opcode != dns.OpcodeQuery {
		return nil
	}
	own := []net.IP{link.Prefix.Addr().AsSlice()}
	zone, err := mdns.NewMDNSService(a.instance, lan.Service, "local.", a.instance+".local.", int(a.listening.Port()), own, a.fields)
	if err != nil {
		return nil
	}
	for _, question := range query.Question {
		// One question is answered, so a small query cannot draw a large reply.
		if records := zone.Records(question); len(records) > 0 {
			reply.Id, reply.Response, reply.Authoritative, reply.Compress = query.Id, true, true, true
			reply.Question, reply.Answer = []dns.Question{question}, records
			packet, _ = reply.Pack() // nil if it fails
			return packet
		}
	}
	return nil
}
