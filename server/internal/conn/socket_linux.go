package conn

import (
	"io"
	"net"
	"os"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// socket is a plain TCP connection that can be written without waiting, and lent.
// The goroutine that owns it is the one that lends and closes it.
//
// Calls that never block are raw: telling the scheduler of each one wakes its monitor
// thread, which then polls every 20 µs.
type socket struct {
	net.Conn // for its addresses, even once closed

	arrivedAt time.Time // of the last bytes read while it was lent
	unstamped bool      // the kernel does not tell that

	mu       sync.Mutex
	fd       int     // -1 once closed
	watched  watched // holds fd in Go's poller, unless it is lent
	deadline time.Time
}

type watched interface {
	io.ReadCloser
	SetReadDeadline(time.Time) error
}

// takeOver returns the connection to use instead of c, and its write that never waits, if it has one.
func takeOver(c net.Conn) (net.Conn, func([]byte) (int, error), error) {
	tcp, plain := c.(*net.TCPConn)
	if !plain {
		return c, nil, nil
	}
	s := &socket{Conn: tcp, watched: tcp}
	raw, err := tcp.SyscallConn()
	if err == nil {
		err = raw.Control(func(fd uintptr) { s.fd = int(fd) })
	}
	s.unstamped = err != nil || unix.SetsockoptInt(s.fd, unix.SOL_SOCKET, unix.SO_TIMESTAMP, 1) != nil
	return s, s.tryWrite, err
}

// lend takes the socket out of Go's poller, which would wake the process for each message.
// The only way out is to close the descriptor that the poller knows.
func (s *socket) lend(use func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unstamped {
		return
	}
	fd, err := unix.FcntlInt(uintptr(s.fd), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return
	}
	_ = s.watched.Close()
	s.fd, s.watched = fd, nil

	s.mu.Unlock()
	use()
	s.mu.Lock()

	s.watched = os.NewFile(uintptr(fd), "socket")
	_ = s.watched.SetReadDeadline(s.deadline)
}

func (s *socket) arrival() (at time.Time, known bool) { return s.arrivedAt, !s.unstamped }

func (s *socket) Read(buffer []byte) (int, error) {
	s.mu.Lock()
	watched, deadline := s.watched, s.deadline
	s.mu.Unlock()
	switch {
	case watched != nil:
		return watched.Read(buffer)
	case !deadline.IsZero() && time.Until(deadline) < 0:
		return 0, os.ErrDeadlineExceeded
	}
	return s.tryRead(buffer)
}

func (s *socket) tryRead(buffer []byte) (int, error) {
	var stamp struct {
		header unix.Cmsghdr
		at     unix.Timeval
	}
	data := unix.Iovec{Base: unsafe.SliceData(buffer)}
	data.SetLen(len(buffer))
	message := unix.Msghdr{Iov: &data, Iovlen: 1, Control: (*byte)(unsafe.Pointer(&stamp))}
	message.SetControllen(int(unsafe.Sizeof(stamp)))
	switch count, _, errno := syscall.RawSyscall(unix.SYS_RECVMSG, uintptr(s.fd), uintptr(unsafe.Pointer(&message)), 0); {
	case errno == unix.EAGAIN || errno == unix.EINTR:
		return 0, errNoData
	case errno != 0:
		return 0, errno
	case count == 0:
		return 0, io.EOF
	default:
		s.arrivedAt, s.unstamped = time.Unix(stamp.at.Unix()), stamp.header.Type != unix.SCM_TIMESTAMP
		return int(count), nil
	}
}

// tryWrite writes what the kernel has room for, which may be nothing.
func (s *socket) tryWrite(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	count, _, errno := syscall.RawSyscall6(unix.SYS_SENDTO, uintptr(s.fd), uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)), unix.MSG_NOSIGNAL, 0, 0)
	switch errno {
	case 0:
		return int(count), nil
	case unix.EAGAIN, unix.EINTR:
		return 0, nil
	}
	return 0, errno
}

// Write waits for room. Only a client that is behind gets this far, so it just tries again.
func (s *socket) Write(data []byte) (written int, err error) {
	for {
		count, err := s.tryWrite(data[written:])
		if written += count; written == len(data) || err != nil {
			return written, err
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (s *socket) SetDeadline(t time.Time) error { return s.SetReadDeadline(t) }

func (s *socket) SetReadDeadline(t time.Time) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.deadline = t; s.watched == nil {
		return nil
	}
	return s.watched.SetReadDeadline(t)
}

func (s *socket) CloseWrite() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return unix.Shutdown(s.fd, unix.SHUT_WR)
}

func (s *socket) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fd = -1
	return s.watched.Close()
}
