package server

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"syscall"
)

// Listen opens a TCP port, or says in a sentence why it cannot.
func Listen(address string) (net.Listener, error) {
	const inUseOnWindows = syscall.Errno(10048)
	listener, err := net.Listen("tcp", address)
	switch {
	case err == nil:
		return listener, nil
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, inUseOnWindows):
		return nil, fmt.Errorf("cannot listen on %s: the port is already in use, so stop the other program or choose another port", address)
	case errors.Is(err, os.ErrPermission):
		return nil, fmt.Errorf("cannot listen on %s: this user may not use that port, so choose one above 1023", address)
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return nil, fmt.Errorf("cannot listen on %s: %w", address, err)
}

// Addresses returns where a listener from Listen can be reached, the likeliest for others first.
func Addresses(listener net.Addr) []netip.AddrPort {
	bound := listener.(*net.TCPAddr).AddrPort()
	at := func(ip netip.Addr) netip.AddrPort { return netip.AddrPortFrom(ip.Unmap(), bound.Port()) }
	if !bound.Addr().Unmap().IsUnspecified() {
		return []netip.AddrPort{at(bound.Addr())}
	}
	var found []netip.AddrPort
	own, _ := net.InterfaceAddrs() // without them, loopback still works
	for _, a := range own {
		if prefix, err := netip.ParsePrefix(a.String()); err == nil && prefix.Addr().IsGlobalUnicast() {
			found = append(found, at(prefix.Addr()))
		}
	}
	slices.SortStableFunc(found, func(a, b netip.AddrPort) int { return a.Addr().BitLen() - b.Addr().BitLen() })
	return append(found, at(netip.AddrFrom4([4]byte{127, 0, 0, 1})))
}
