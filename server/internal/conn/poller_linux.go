package conn

import (
	"cmp"
	"os"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// sweepEvery is the longest that a message waits to be noticed. Clients see it as a little jitter.
const sweepEvery = 4 * time.Millisecond

// poller serves the sockets that have data in batches. Go's own poller wakes the process for
// each message as it comes, which costs more than reading and playing it.
type poller struct {
	epoll int
	// bell is a second epoll, which Go's poller watches. It holds only the first, and
	// rings once each time that it is armed.
	bell *os.File

	events   []unix.EpollEvent
	readable []*polledSocket

	mu      sync.Mutex
	sockets map[int32]*polledSocket // by descriptor
}

// sharedPoller returns the process's poller. A failure to start it is not for good: descriptors may come free.
func sharedPoller() (p *poller, err error) {
	shared.Lock()
	defer shared.Unlock()
	if shared.poller == nil {
		shared.poller, err = startPoller()
	}
	return shared.poller, err
}

var shared struct {
	sync.Mutex
	poller *poller
}

func startPoller() (*poller, error) {
	epoll, epollErr := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	bell, bellErr := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	// Go's poller takes a new file only if it does not block.
	if err := cmp.Or(epollErr, bellErr, unix.SetNonblock(bell, true), arm(bell, unix.EPOLL_CTL_ADD, epoll)); err != nil {
		_, _ = unix.Close(epoll), unix.Close(bell)
		return nil, err
	}
	p := &poller{epoll: epoll, bell: os.NewFile(uintptr(bell), "epoll"), sockets: map[int32]*polledSocket{}}
	go p.run(bell)
	return p, nil
}

func arm(bell, operation, epoll int) error {
	return unix.EpollCtl(bell, operation, epoll, &unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLONESHOT})
}

func (p *poller) add(s *polledSocket) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	err := unix.EpollCtl(p.epoll, unix.EPOLL_CTL_ADD, s.fd, &unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(s.fd)})
	if err == nil {
		p.sockets[int32(s.fd)] = s
	}
	return err
}

func (p *poller) remove(s *polledSocket) {
	p.mu.Lock()
	defer p.mu.Unlock()
	_ = unix.EpollCtl(p.epoll, unix.EPOLL_CTL_DEL, s.fd, nil)
	delete(p.sockets, int32(s.fd))
}

// run sweeps at a beat while messages keep coming, and otherwise sleeps until the bell rings.
func (p *poller) run(bell int) {
	var ring [1]unix.EpollEvent
	rang := func(uintptr) bool { return len(ready(bell, ring[:])) > 0 }
	waiter, _ := p.bell.SyscallConn() // fails only for a nil file
	for {
		_ = waiter.Read(rang)
		for p.findReadable() {
			// Not under the lock: a message may close other sockets, or wait for one who does.
			for _, s := range p.readable {
				s.serve()
			}
			clear(p.readable)
			time.Sleep(sweepEvery)
		}
		_ = arm(bell, unix.EPOLL_CTL_MOD, p.epoll)
	}
}

func (p *poller) findReadable() (found bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.events) <= len(p.sockets) {
		p.events = make([]unix.EpollEvent, 2*len(p.sockets)+1)
	}
	p.readable = p.readable[:0]
	for _, event := range ready(p.epoll, p.events) {
		p.readable = append(p.readable, p.sockets[event.Fd])
	}
	return len(p.readable) > 0
}

// ready returns an epoll's events without waiting for any.
func ready(epoll int, events []unix.EpollEvent) []unix.EpollEvent {
	count, _, errno := syscall.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(epoll), uintptr(unsafe.Pointer(&events[0])), uintptr(len(events)), 0, 0, 0)
	if errno != 0 {
		return nil
	}
	return events[:count]
}
