package server

import (
	"net/http"
	"net/netip"

	"tankarena/server/internal/address"
)

// noteProxy spots a reverse proxy on the host's own network that the host forgot to list.
func (s *Server) noteProxy(r *http.Request, from netip.Addr) {
	local := from.IsLoopback() || from.IsPrivate()
	if !local || r.Header.Get(address.ForwardedFor) == "" || len(s.options.Proxies) > 0 {
		return
	}
	if s.unlistedProxy.Swap(from) == nil {
		s.options.Log.Warn("clients come through a proxy, and share its address until it is in trusted-proxies", "proxy", from)
	}
}

// IsProxy reports whether an address is, or seems to be, a reverse proxy's rather than one client's.
func (s *Server) IsProxy(addr netip.Addr) bool {
	return s.options.Proxies.Contains(addr) || s.unlistedProxy.Load() == addr
}
