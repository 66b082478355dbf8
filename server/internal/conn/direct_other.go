//go:build !unix

package conn

import "net"

// directWriter is never made here: every write goes through the spool's queue.
type directWriter struct{}

func newDirectWriter(net.Conn) *directWriter { return nil }

func (*directWriter) write([]byte) int { return 0 }
