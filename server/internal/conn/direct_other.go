//go:build !linux

package conn

import (
	"io"
	"net"
)

// direct is never made here: every write goes through the spool's queue.
type direct struct{ io.Reader }

func newDirect(net.Conn) *direct { return nil }

func (*direct) write([]byte) int { return 0 }
