package main

import (
	"fmt"
	"net"
	"strconv"
	"strings"

	"tankarena/server"
	"tankarena/server/internal/config"
	"tankarena/shared/wire"
)

// invitation returns the commands that players type. It never holds a password.
func (p *process) invitation(listener net.Addr) string {
	verb := "join"
	if p.server.Hub() == nil {
		verb = "spectate"
	}
	var text strings.Builder
	invite := func(at wire.Address, flags string, password config.Secret) {
		address := at.String()
		if strings.Contains(address, "[") {
			address = `"` + address + `"` // or a shell takes the brackets for a pattern
		}
		if password != "" {
			flags += " --password PASSWORD"
		}
		fmt.Fprintf(&text, "  tankarena %s %s%s\n", verb, address, flags)
	}

	fmt.Fprintf(&text, "To %s, type:\n", verb)
	addresses := p.addresses(listener)
	for _, at := range addresses {
		invite(at, "", p.Password)
	}
	if verb == "join" {
		for _, match := range p.Standing {
			invite(addresses[0], " --match "+match.Name, match.Password)
		}
	}
	fmt.Fprintf(&text, "Watch in a browser at %s\n", addresses[0].Page("/"))
	return text.String()
}

func (p *process) addresses(listener net.Addr) (all []wire.Address) {
	if p.PublicAddress.Host != "" {
		return []wire.Address{p.PublicAddress}
	}
	secure := p.certificate != nil
	for _, at := range server.Addresses(listener) {
		if secure && p.certificate.Name() != "" {
			return []wire.Address{{Host: net.JoinHostPort(p.certificate.Name(), strconv.Itoa(int(at.Port()))), Secure: true}}
		}
		all = append(all, wire.Address{Host: at.String(), Secure: secure})
	}
	return all
}
