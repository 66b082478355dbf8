//go:build unix

package conn

import (
	"net"
	"syscall"
)

// directWriter writes to a socket without ever waiting for room.
type directWriter struct {
	socket  syscall.RawConn
	attempt func(fd uintptr) bool // made once, as a closure for each write would be allocated
	data    []byte
	written int
}

func newDirectWriter(c net.Conn) *directWriter {
	plain, ok := c.(syscall.Conn)
	if !ok {
		return nil
	}
	socket, err := plain.SyscallConn()
	if err != nil {
		return nil
	}
	w := &directWriter{socket: socket}
	w.attempt = func(fd uintptr) bool {
		w.written, _ = syscall.Write(int(fd), w.data)
		return true
	}
	return w
}

// write returns how many bytes the kernel took: none if it is full or the socket has failed.
func (w *directWriter) write(data []byte) int {
	w.data, w.written = data, 0
	_ = w.socket.Write(w.attempt)
	w.data = nil
	return max(w.written, 0)
}
