package conn

import (
	"cmp"
	"io"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// polledSocket is a plain TCP connection that has been taken from Go's poller and given to ours.
// The goroutine that reads it is the one that closes it.
//
// Its calls never block, so they are raw: telling the scheduler of each one wakes its monitor
// thread, which then polls every 20 µs.
type polledSocket struct {
	net.Conn // closed, and kept for its addresses

	poller   *poller
	readable chan struct{}
	unread   bool // the last read filled its buffer
	expired  atomic.Bool

	loan     sync.Mutex
	borrower func() bool // reads on the poller's goroutine, while the owner's waits

	mu    sync.Mutex
	fd    int // -1 once closed
	alarm *time.Timer
}

// takeOver returns the connection to use instead of c, and its write that never waits, if it has one.
func takeOver(c net.Conn) (net.Conn, func([]byte) (int, error), error) {
	tcp, plain := c.(*net.TCPConn)
	if !plain {
		return c, nil, nil
	}
	defer func() { _ = tcp.Close() }()
	poller, pollerErr := sharedPoller()
	raw, err := tcp.SyscallConn()
	if err := cmp.Or(pollerErr, err); err != nil {
		return nil, nil, err
	}
	s := &polledSocket{Conn: tcp, poller: poller, readable: make(chan struct{}, 1)}
	var dupErr error
	err = raw.Control(func(fd uintptr) { s.fd, dupErr = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) })
	if err := cmp.Or(err, dupErr); err != nil {
		return nil, nil, err
	}
	if err := poller.add(s); err != nil {
		_ = unix.Close(s.fd)
		return nil, nil, err
	}
	return s, s.tryWrite, nil
}

func (s *polledSocket) lend(read func() bool) {
	s.setBorrower(read)
	<-s.readable
	s.setBorrower(nil)
}

func (s *polledSocket) setBorrower(read func() bool) {
	s.loan.Lock()
	defer s.loan.Unlock()
	s.borrower = read
}

// serve is how the poller says that there is something to read.
func (s *polledSocket) serve() {
	s.loan.Lock()
	defer s.loan.Unlock()
	if s.borrower != nil {
		if s.borrower() {
			return
		}
		s.borrower = nil
	}
	s.wake()
}

func (s *polledSocket) wake() {
	select {
	case s.readable <- struct{}{}:
	default:
	}
}

// transfer is sendto or recvfrom. A socket that is not ready moves no bytes, and that is no error.
func (s *polledSocket) transfer(call uintptr, buffer []byte) (count int, ready bool, err error) {
	n, _, errno := syscall.RawSyscall6(call, uintptr(s.fd), uintptr(unsafe.Pointer(unsafe.SliceData(buffer))), uintptr(len(buffer)), unix.MSG_NOSIGNAL, 0, 0)
	switch errno {
	case 0:
		return int(n), true, nil
	case unix.EAGAIN, unix.EINTR:
		return 0, false, nil
	}
	return 0, false, errno
}

func (s *polledSocket) Read(buffer []byte) (int, error) {
	lent := s.borrower != nil
	for {
		if !lent && !s.unread && !s.expired.Load() {
			<-s.readable
		}
		if s.expired.Load() {
			return 0, os.ErrDeadlineExceeded
		}
		count, ready, err := s.transfer(unix.SYS_RECVFROM, buffer)
		if s.unread = count == len(buffer); ready && count == 0 {
			return 0, io.EOF
		}
		if ready || err != nil {
			return count, err
		}
		if lent {
			return 0, errNoData
		}
	}
}

func (s *polledSocket) tryWrite(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	count, _, err := s.transfer(unix.SYS_SENDTO, data)
	return count, err
}

// Write waits for room. Only a client that is behind gets this far, so it just tries again.
func (s *polledSocket) Write(data []byte) (written int, err error) {
	for {
		count, err := s.tryWrite(data[written:])
		if written += count; written == len(data) || err != nil {
			return written, err
		}
		time.Sleep(5 * sweepEvery)
	}
}

func (s *polledSocket) SetDeadline(t time.Time) error { return s.SetReadDeadline(t) }

func (s *polledSocket) SetReadDeadline(t time.Time) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.alarm != nil {
		s.alarm.Stop()
	}
	if !t.IsZero() {
		s.alarm = time.AfterFunc(time.Until(t), func() {
			s.expired.Store(true) // for good, as the WebSocket library takes it
			s.wake()
		})
	}
	return nil
}

func (s *polledSocket) CloseWrite() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return unix.Shutdown(s.fd, unix.SHUT_WR)
}

func (s *polledSocket) Close() error {
	_ = s.SetReadDeadline(time.Time{})
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.fd < 0 {
		return net.ErrClosed
	}
	s.poller.remove(s)
	fd := s.fd
	s.fd = -1
	return unix.Close(fd)
}
