package conn

import (
	"io"
	"net"
	"os"
	"syscall"
	"unsafe"
)

// direct reads and writes a plain socket with raw system calls. The socket never blocks, so the
// scheduler need not hear of them. Telling it wakes its monitor thread, which then polls every
// 20 µs: a seventh of the server's CPU.
type direct struct {
	socket           syscall.RawConn
	reading, writing rawCall
}

// rawCall keeps its closure, as a new one for each call would be allocated.
type rawCall struct {
	attempt func(fd uintptr) (done bool)
	buffer  []byte
	count   uintptr
	errno   syscall.Errno
}

func newDirect(c net.Conn) *direct {
	plain, ok := c.(*net.TCPConn)
	if !ok {
		return nil
	}
	socket, err := plain.SyscallConn()
	if err != nil {
		return nil
	}
	d := &direct{socket: socket}
	d.reading.attempt = func(fd uintptr) bool { return d.reading.call(syscall.SYS_READ, fd) != syscall.EAGAIN }
	d.writing.attempt = func(fd uintptr) bool { d.writing.call(syscall.SYS_WRITE, fd); return true }
	return d
}

func (c *rawCall) call(trap, fd uintptr) syscall.Errno {
	for {
		c.count, _, c.errno = syscall.RawSyscall(trap, fd, uintptr(unsafe.Pointer(unsafe.SliceData(c.buffer))), uintptr(len(c.buffer)))
		if c.errno != syscall.EINTR {
			return c.errno
		}
	}
}

// Read waits for data in Go's poller, and heeds the connection's deadline.
func (d *direct) Read(buffer []byte) (int, error) {
	c := &d.reading
	c.buffer = buffer
	switch err := d.socket.Read(c.attempt); {
	case err != nil:
		return 0, err
	case c.errno != 0:
		return 0, os.NewSyscallError("read", c.errno)
	case c.count == 0 && len(buffer) > 0:
		return 0, io.EOF
	}
	return int(c.count), nil
}

// write returns how many bytes the kernel took at once: none if it is full or the socket has failed.
func (d *direct) write(data []byte) int {
	c := &d.writing
	c.buffer = data
	err := d.socket.Write(c.attempt)
	if c.buffer = nil; err != nil || c.errno != 0 {
		return 0
	}
	return int(c.count)
}
