package conn

import (
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// sweepEvery is the longest that a message waits to be noticed. Clients see it as a little jitter.
const sweepEvery = 4 * time.Millisecond

// poller looks for readable sockets at a steady beat. Go's own poller wakes the process for
// each message as it comes, which costs more than reading and playing it.
type poller struct {
	mu      sync.Mutex
	epoll   int
	sockets map[int32]*polledSocket // by descriptor; nil while there is no epoll
}

var sockets poller

func (p *poller) add(s *polledSocket) (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.sockets == nil {
		if p.epoll, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC); err != nil {
			return err
		}
		p.sockets = map[int32]*polledSocket{}
		go p.run()
	}
	if err := unix.EpollCtl(p.epoll, unix.EPOLL_CTL_ADD, s.fd, &unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(s.fd)}); err != nil {
		return err
	}
	p.sockets[int32(s.fd)] = s
	return nil
}

func (p *poller) remove(s *polledSocket) {
	p.mu.Lock()
	defer p.mu.Unlock()
	_ = unix.EpollCtl(p.epoll, unix.EPOLL_CTL_DEL, s.fd, nil)
	delete(p.sockets, int32(s.fd))
}

// run sweeps for as long as there is a socket.
func (p *poller) run() {
	var events []unix.EpollEvent
	for {
		time.Sleep(sweepEvery)
		p.mu.Lock()
		if len(p.sockets) == 0 {
			_ = unix.Close(p.epoll)
			p.sockets = nil
			p.mu.Unlock()
			return
		}
		if len(events) < len(p.sockets) {
			events = make([]unix.EpollEvent, 2*len(p.sockets))
		}
		// With no time-out it cannot block, or be interrupted.
		count, _, errno := syscall.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(p.epoll), uintptr(unsafe.Pointer(&events[0])), uintptr(len(events)), 0, 0, 0)
		if errno == 0 {
			for _, event := range events[:count] {
				p.sockets[event.Fd].wake()
			}
		}
		p.mu.Unlock()
	}
}
