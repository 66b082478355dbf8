package server

import (
	"context"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"time"

	pb "tankarena/proto"
	"tankarena/server/internal/conn"
	"tankarena/server/internal/feed"
	"tankarena/server/internal/match"
	"tankarena/shared/wire"
)

// serveSocket takes one client from its HTTP request to a goroutine of its own,
// so that the HTTP server can let go of its buffers.
func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	from := s.options.Proxies.Client(r)
	s.noteProxy(r, from)
	if refusal := s.enter(from); refusal != nil {
		s.noteEnd(from, refusal)
		status := http.StatusServiceUnavailable
		if refusal.Cause == pb.Cause_CAUSE_BANNED {
			status = http.StatusForbidden
		}
		w.Header().Set(wire.CauseHeader, strconv.Itoa(int(refusal.Cause)))
		http.Error(w, refusal.Reason, status)
		return
	}
	c, err := conn.Accept(w, r, s.options.Now, &s.traffic)
	if err != nil {
		s.exit(from)
		return
	}
	go func() {
		defer s.exit(from)
		defer c.Release()
		defer context.AfterFunc(s.stopped, func() { c.Close(match.Shutdown) })()
		s.noteEnd(from, s.converse(c, from))
	}()
}

func (s *Server) enter(from netip.Addr) *wire.Goodbye {
	if refusal := s.checkBan(from); refusal != nil {
		return refusal
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopped.Err() != nil {
		return match.Shutdown
	}
	refusal := s.gate.Enter(from)
	if refusal == nil {
		s.serving.Add(1)
	}
	return refusal
}

func (s *Server) exit(from netip.Addr) {
	s.gate.Exit(from)
	s.serving.Done()
}

func (s *Server) checkBan(from netip.Addr) *wire.Goodbye {
	if s.options.Admit != nil {
		if err := s.options.Admit(from); err != nil {
			return wire.Refuse(pb.Cause_CAUSE_BANNED, "%v", err)
		}
	}
	return nil
}

// converse reads a client's messages until the connection ends, and returns why it did.
func (s *Server) converse(c *conn.Conn, from netip.Addr) *wire.Goodbye {
	message, end := c.Read()
	if end != nil {
		return end
	}
	guest, refusal := s.greet(c, message, from)
	if refusal != nil {
		c.Close(refusal)
		return refusal
	}
	c.KeepAlive()

	var decoder wire.ClientDecoder
	end = c.Listen(guest.Inbox(), func(message []byte, age time.Duration) {
		switch controls, request, err := decoder.Decode(message); {
		case err != nil:
			c.Close(wire.Refuse(pb.Cause_CAUSE_MALFORMED, "%v", err))
		case request != nil:
			guest.Ask(request)
		default:
			guest.Control(controls, age)
		}
	})
	guest.Leave(end == conn.Left || end.Final())
	return end
}

func (s *Server) greet(c *conn.Conn, message []byte, from netip.Addr) (feed.Guest, *wire.Goodbye) {
	hello, refusal := wire.DecodeHello(message)
	if refusal != nil {
		return nil, refusal
	}
	// A ban may have come while the client held back its hello.
	if refusal := s.checkBan(from); refusal != nil {
		return nil, refusal
	}
	guessing := hello.Password != "" && hello.Token == ""
	if refusal := s.guesses.Check(from); guessing && refusal != nil {
		return nil, refusal
	}
	guest, refusal := s.host.Join(c, hello, from)
	if guessing && refusal != nil && refusal.Cause == pb.Cause_CAUSE_PASSWORD {
		s.guesses.Wrong(from)
	}
	return guest, refusal
}

func (s *Server) noteEnd(from netip.Addr, end *wire.Goodbye) {
	cause := causeName(end.Cause)
	switch end {
	case conn.Left:
		cause = "left"
	case conn.Lost:
		cause = "lost"
	}
	s.options.Log.Debug("connection ended", "address", from, "cause", cause, "reason", end.Reason)
	if s.options.Dropped != nil {
		s.options.Dropped(cause)
	}
}

func causeName(cause pb.Cause) string {
	return strings.ToLower(strings.TrimPrefix(cause.String(), "CAUSE_"))
}

// DropCauses lists what Options.Dropped can be told.
func DropCauses() []string {
	causes := []string{"left", "lost"}
	for cause := range pb.Cause_name {
		if pb.Cause(cause) != pb.Cause_CAUSE_UNKNOWN {
			causes = append(causes, causeName(pb.Cause(cause)))
		}
	}
	return causes
}
