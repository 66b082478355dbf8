// Package lan finds servers on the local network by multicast DNS, and holds what
// those that announce themselves must agree on.
package lan

import (
	"encoding/base64"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"

	"tankarena/shared/wire"
)

// Service is the game's DNS-SD service type, in the domain "local.".
const Service = "_tankarena._tcp"

// Group is where multicast DNS queries go.
var Group = &net.UDPAddr{IP: net.IPv4(224, 0, 0, 251), Port: 5353}

// MaxPacket is the largest multicast DNS message, in bytes.
const MaxPacket = 9000

const maxName = 40 // characters, which in base64 always fit the 255 bytes of a TXT field

// Advert is what a server says of itself in its TXT record.
type Advert struct {
	Name   string
	Secure bool
}

// Fields returns the TXT record. The name is in base64, which passes DNS libraries unescaped.
func (a Advert) Fields() []string {
	fields := []string{"name=" + base64.RawURLEncoding.EncodeToString([]byte(cleanName(a.Name)))}
	if a.Secure {
		fields = append(fields, "tls")
	}
	return fields
}

func parseAdvert(fields []string) Advert {
	advert := Advert{Secure: slices.Contains(fields, "tls")}
	for _, field := range fields {
		if encoded, found := strings.CutPrefix(field, "name="); found {
			name, _ := base64.RawURLEncoding.DecodeString(encoded) // a damaged name only comes out short
			advert.Name = cleanName(string(name))
		}
	}
	return advert
}

func cleanName(name string) string {
	return strings.TrimSpace(fmt.Sprintf("%.*s", maxName, wire.CleanText(name)))
}

// Link is one of this machine's places on a local network.
type Link struct {
	Interface *net.Interface
	Prefix    netip.Prefix // this machine's address, with the length of the network's
}

// Links returns the IPv4 networks that this machine can multicast on now.
func Links() ([]Link, error) {
	interfaces, err := net.Interfaces()
	if err != nil {
		return nil, fmt.Errorf("cannot list this machine's networks: %w", err)
	}
	var links []Link
	for _, candidate := range interfaces {
		if candidate.Flags&(net.FlagUp|net.FlagMulticast|net.FlagLoopback) != net.FlagUp|net.FlagMulticast {
			continue
		}
		addresses, _ := candidate.Addrs() // one that has just gone has none
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil && prefix.Addr().Is4() {
				links = append(links, Link{&candidate, prefix})
			}
		}
	}
	return links, nil
}

// LinkTo returns the link on which an address is a neighbour.
func LinkTo(links []Link, neighbour netip.Addr) (Link, bool) {
	i := slices.IndexFunc(links, func(link Link) bool { return link.Prefix.Contains(neighbour) })
	if i < 0 {
		return Link{}, false
	}
	return links[i], true
}
