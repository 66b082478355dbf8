package web

import (
	"bytes"
	"context"
	"net/http"
	"sync"
	"time"

	"tankarena/server/internal/feed"
)

// keepAliveEvery is well inside the idle time-outs of proxies, of which nginx's 60 s is typical.
const keepAliveEvery = 15 * time.Second

var keepAlive = []byte(":\n\n")

// serveLive streams a match. A viewer is sent the latest edition whenever it can take one,
// so a slow one misses some, and nothing is queued for it.
func (s *site) serveLive(w http.ResponseWriter, r *http.Request, channel *feed.Channel) {
	from := s.Client(r)
	if refusal := s.viewers.Enter(from); refusal != nil {
		http.Error(w, refusal.Error(), http.StatusServiceUnavailable)
		return
	}
	defer s.viewers.Exit(from)
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // or nginx holds events back
	if r.Method == http.MethodHead {
		return
	}
	b, leave := s.broadcasts.join(channel)
	defer leave()

	v := &viewer{writer: w}
	defer v.release()
	defer context.AfterFunc(b.onAir, v.interrupt)()
	idle := time.NewTimer(keepAliveEvery)
	for sent, latest := new(edition), b.latest.Load(); v.send(latest.since(sent)); sent, latest = latest, b.latest.Load() {
		idle.Reset(keepAliveEvery)
		select {
		case <-latest.outdated:
		case <-idle.C:
		case <-b.onAir.Done():
			return
		case <-r.Context().Done():
			return
		}
		if s.checkBan(from) != nil {
			return
		}
	}
}

// since returns the events that a viewer of an earlier edition lacks.
func (e *edition) since(sent *edition) (events [3][]byte) {
	if e == sent || e.frame == nil {
		return [3][]byte{keepAlive}
	}
	// Two maps can have equal setup events, and the page must still fetch the new picture.
	if sent.setup == nil || &e.setup[0] != &sent.setup[0] {
		events[0] = e.setup
	}
	if !bytes.Equal(e.scores, sent.scores) {
		events[1] = e.scores
	}
	events[2] = e.frame
	return events
}

// viewer is one stream's writer. A write to a stalled client can be cut short.
type viewer struct {
	writer http.ResponseWriter

	mu      sync.Mutex
	writing bool
	ended   bool
}

func (v *viewer) send(events [3][]byte) (ok bool) {
	if !v.setWriting(true) {
		return false
	}
	defer v.setWriting(false)
	for _, event := range events {
		if _, err := v.writer.Write(event); err != nil {
			return false
		}
	}
	return http.NewResponseController(v.writer).Flush() == nil
}

// setWriting gives a write its deadline. Between writes there is none, as HTTP/2 would end an idle stream at it.
func (v *viewer) setWriting(writing bool) (goOn bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	var deadline time.Time
	if v.writing = writing && !v.ended; v.writing {
		deadline = time.Now().Add(writeTimeout)
	}
	setWriteDeadline(v.writer, deadline)
	return !v.ended
}

// interrupt ends the stream, and any write that is under way.
func (v *viewer) interrupt() {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.ended = true; v.writing {
		setWriteDeadline(v.writer, time.Now())
	}
}

// release bounds the wait for the response's last bytes, which the HTTP server writes.
func (v *viewer) release() { setWriteDeadline(v.writer, time.Now().Add(time.Second)) }
