//go:build !linux

package conn

import "net"

// takeOver leaves the connection to Go's poller, so every write goes through the spool's queue.
func takeOver(c net.Conn) (net.Conn, func([]byte) (int, error), error) { return c, nil, nil }
