package conn

import (
	"errors"
	"net"
	"sync"
	"time"

	"tankarena/shared/wire"
)

const (
	// sendBuffer keeps the kernel from hiding minutes of stale frames from Backlogged.
	sendBuffer = 16 << 10
	// backlogLimit is the queue past which a reader gets no more frames until it catches up.
	backlogLimit = 4 << 10
	// queueLimit ends the connection. One largest message fits on top of a backlog.
	queueLimit = wire.MaxServerMessage + 64<<10
)

var errQueueFull = errors.New("the send queue is full")

// spool is a connection whose Write never waits. What the kernel takes at once goes out from
// the caller's goroutine, which is nearly everything; the rest is queued for another.
type spool struct {
	net.Conn
	tryWrite func([]byte) (int, error) // nil where the socket cannot be written without waiting

	mu      sync.Mutex
	queue   []byte
	unsent  int // queued, or being written by flush
	closing bool
}

func (s *spool) open(c net.Conn) (err error) {
	socket := c
	if secure, ok := c.(interface{ NetConn() net.Conn }); ok {
		socket = secure.NetConn()
	}
	if tcp, ok := socket.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendBuffer) // without it, only more stale frames are kept
	}
	s.Conn, s.tryWrite, err = takeOver(c)
	return err
}

func (s *spool) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	rest := data
	if s.unsent == 0 && s.tryWrite != nil {
		written, err := s.tryWrite(data)
		if err != nil {
			return written, err
		}
		rest = data[written:]
	}
	switch {
	case len(rest) == 0:
		return len(data), nil
	case s.unsent+len(rest) > queueLimit:
		return 0, errQueueFull
	case s.unsent == 0:
		go s.flush()
	}
	s.queue = append(s.queue, rest...)
	s.unsent += len(rest)
	return len(data), nil
}

// flush writes until the queue is empty. If the peer never reads, closing the connection ends it.
func (s *spool) flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.queue) > 0 {
		batch := s.queue
		s.queue = nil
		s.mu.Unlock()
		_, _ = s.Conn.Write(batch) // the reader meets the same fault, and reports it
		s.mu.Lock()
		s.unsent -= len(batch)
		if s.queue == nil && cap(batch) <= backlogLimit {
			s.queue = batch[:0]
		}
	}
	if s.closing {
		go s.closeWrite()
	}
}

func (s *spool) backlogged() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.unsent > backlogLimit
}

// finish ends the sending half once the queue is written.
func (s *spool) finish() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closing = true; s.unsent == 0 {
		go s.closeWrite() // TLS sends an alert, and may wait
	}
}

func (s *spool) closeWrite() {
	if half, ok := s.Conn.(interface{ CloseWrite() error }); ok {
		_ = half.CloseWrite()
	}
}

// SetWriteDeadline does nothing, as writes do not wait. The WebSocket library calls it for each one.
func (s *spool) SetWriteDeadline(time.Time) error { return nil }
