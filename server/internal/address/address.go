// Package address tells where a request comes from, directly or through a reverse proxy.
package address

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// ForwardedFor is the header to which each proxy appends the address that it was called from.
const ForwardedFor = "X-Forwarded-For"

// Proxies are the reverse proxies whose word on a client's address counts.
type Proxies []netip.Prefix

// Contains reports whether addr is one of the proxies.
func (p Proxies) Contains(addr netip.Addr) bool {
	return slices.ContainsFunc(p, func(proxy netip.Prefix) bool { return proxy.Contains(addr) })
}

// Client returns the nearest address on the request's path that is not a proxy.
// Whatever stands before that one in the header, the client may have made up.
func (p Proxies) Client(r *http.Request) netip.Addr {
	client, _ := parse(r.RemoteAddr)
	if !p.Contains(client) {
		return client
	}
	for _, text := range slices.Backward(strings.Split(strings.Join(r.Header.Values(ForwardedFor), ","), ",")) {
		hop, err := parse(strings.TrimSpace(text))
		if err != nil {
			break
		}
		if client = hop; !p.Contains(client) {
			break
		}
	}
	return client
}

// parse reads an address with or without a port, as the one value that all its spellings share.
func parse(text string) (netip.Addr, error) {
	withPort, err := netip.ParseAddrPort(text)
	addr := withPort.Addr()
	if err != nil {
		addr, err = netip.ParseAddr(strings.Trim(text, "[]"))
	}
	return addr.Unmap().WithZone(""), err
}

// ParseRange reads an address, or a range such as 10.0.0.0/8.
func ParseRange(text string) (netip.Prefix, error) {
	if addr, err := parse(text); err == nil {
		return netip.PrefixFrom(addr, addr.BitLen()), nil
	}
	prefix, err := netip.ParsePrefix(text)
	if err != nil {
		return prefix, fmt.Errorf("%q is not an IP address or a range like 10.0.0.0/8", text)
	}
	if prefix = prefix.Masked(); prefix.Addr().Is4In6() {
		prefix = netip.PrefixFrom(prefix.Addr().Unmap(), prefix.Bits()-96)
	}
	return prefix, nil
}

// Household returns the addresses that whoever has addr can choose among: for IPv6, a whole /64.
func Household(addr netip.Addr) netip.Prefix {
	prefix, _ := addr.Prefix(min(addr.BitLen(), 64))
	return prefix
}

// Format writes a range as people do, with no length after a single IPv4 address.
func Format(prefix netip.Prefix) string {
	if prefix.Addr().Is4() && prefix.IsSingleIP() {
		return prefix.Addr().String()
	}
	return prefix.String()
}
