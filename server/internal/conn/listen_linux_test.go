package conn

import (
	"bytes"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	pb "tankarena/proto"
	"tankarena/server/internal/feed"
	"tankarena/shared/wire"
)

type heard struct {
	message string
	age     time.Duration
}

// listener is a connection that listens with an inbox, which the test collects by hand.
type listener struct {
	*testing.T
	server     *Conn
	client     *websocket.Conn
	inbox      *feed.Inbox
	matchEnded chan struct{}
	heard      chan heard
	end        chan *wire.Goodbye
}

func listen(t *testing.T) *listener {
	l := &listener{T: t, matchEnded: make(chan struct{}), heard: make(chan heard, 1000), end: make(chan *wire.Goodbye, 1)}
	l.server, l.client = connect(t, plainTransport)
	l.inbox = feed.NewInbox(l.matchEnded)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		l.end <- l.server.Listen(l.inbox, func(message []byte, age time.Duration) { l.heard <- heard{string(message), age} })
	}()
	t.Cleanup(func() {
		_ = l.client.Close()
		l.await("the end", func() bool { l.inbox.Collect(); return isClosed(stopped) })
	})
	return l
}

func isClosed(c chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

func (l *listener) await(what string, done func() bool) {
	l.Helper()
	for start := time.Now(); !done(); time.Sleep(200 * time.Microsecond) {
		if time.Since(start) > time.Minute {
			l.Fatalf("%s never came", what)
		}
	}
}

func (l *listener) lent() bool {
	s := l.server.spool.Conn.(*socket)
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.watched == nil
}

// frame returns a client's short frame that starts with a byte.
func frame(first byte, payload string) []byte {
	mask := [4]byte{7, 77, 177, 255}
	data := append([]byte{first, maskBit | byte(len(payload))}, mask[:]...)
	for i := range len(payload) {
		data = append(data, payload[i]^mask[i%4])
	}
	return data
}

func ordinary(payload string) []byte { return frame(finalBit|websocket.BinaryMessage, payload) }

func (l *listener) send(data []byte) {
	if _, err := l.client.NetConn().Write(data); err != nil {
		l.Fatal(err)
	}
}

// next collects until a message is heard.
func (l *listener) next() heard {
	l.await("a message", func() bool { l.inbox.Collect(); return len(l.heard) > 0 })
	return <-l.heard
}

// startStream sends the message after which the connection is lent.
func (l *listener) startStream() {
	time.Sleep(20 * time.Millisecond) // the kernel starts to stamp packets a moment after it is asked to
	l.send(ordinary("first"))
	<-l.heard
	l.await("the loan", l.lent)
}

func TestACollectedMessageKnowsItsAge(t *testing.T) {
	const wait = 50 * time.Millisecond
	l := listen(t)
	l.startStream()
	time.Sleep(wait)
	sent := time.Now()
	l.send(ordinary("second"))
	if time.Sleep(wait); len(l.heard) > 0 {
		t.Fatal("it was read before it was collected")
	}
	if got := l.next(); got.message != "second" || got.age < wait/2 || got.age > time.Since(sent)+time.Millisecond {
		t.Errorf("%v after it was sent, the server heard %+v", time.Since(sent), got)
	}
}

func TestPingsAndPongsHoldUpNoMessage(t *testing.T) {
	l := listen(t)
	l.startStream()
	l.server.sendPing()
	l.send(slices.Concat(frame(finalBit|websocket.PongMessage, ""), frame(finalBit|websocket.PingMessage, "echo me"), ordinary("behind")))
	if got := l.next(); got.message != "behind" || !l.lent() || l.server.Ping() == 0 {
		t.Errorf("the server heard %+v, with a ping of %v; lent: %v", got, l.server.Ping(), l.lent())
	}
	var echo string
	l.client.SetPongHandler(func(payload string) error { echo = payload; return nil })
	l.server.Send([]byte("after the pong"))
	if _, _, err := l.client.ReadMessage(); err != nil || echo != "echo me" {
		t.Errorf("the pong says %q: %v", echo, err)
	}
}

func TestEveryMessageIsHeardOnceHoweverItIsCutUp(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 1))
		l := listen(t)
		l.startStream()
		var stream []byte
		var want []string
		for i := range 100 {
			message := strings.Repeat(string(rune('a'+i%26)), random.IntN(longestShort+1))
			switch random.IntN(12) {
			case 0:
				stream = append(stream, frame(finalBit|websocket.PingMessage, message)...)
				continue
			case 1:
				half := len(message) / 2
				stream = slices.Concat(stream, frame(websocket.BinaryMessage, message[:half]), frame(finalBit, message[half:]))
			case 2:
				message = strings.Repeat("long", 50)
				stream = append(append(stream, finalBit|websocket.BinaryMessage, maskBit|126, 0, 200, 0, 0, 0, 0), message...)
			default:
				stream = append(stream, ordinary(message)...)
			}
			want = append(want, message)
		}
		for len(stream) > 0 {
			size := min(1+random.IntN(1<<random.IntN(11)), len(stream))
			l.send(stream[:size])
			stream = stream[size:]
			l.inbox.Collect()
		}
		for i := range want {
			if got := l.next().message; got != want[i] {
				t.Fatalf("seed %d: message %d is %q, not %q", seed, i, got, want[i])
			}
		}
	}
}

func TestALentConnectionEndsLikeAnyOther(t *testing.T) {
	for name, c := range map[string]struct {
		do   func(*listener)
		want func(*wire.Goodbye) bool
	}{
		"leaving":   {func(l *listener) { l.send(frame(finalBit|websocket.CloseMessage, "")) }, func(end *wire.Goodbye) bool { return end == Left }},
		"a break":   {func(l *listener) { _ = l.client.Close() }, func(end *wire.Goodbye) bool { return end == Lost }},
		"text":      {func(l *listener) { l.send(frame(finalBit|websocket.TextMessage, "x")) }, caused(pb.Cause_CAUSE_MALFORMED)},
		"a flood":   {func(l *listener) { l.send(bytes.Repeat(ordinary("x"), 2*messageBurst)) }, caused(pb.Cause_CAUSE_FLOOD)},
		"no pong":   {func(l *listener) { _ = l.server.spool.SetReadDeadline(time.Now()) }, caused(pb.Cause_CAUSE_SILENT)},
		"a kicking": {func(l *listener) { l.server.Close(wire.Refuse(pb.Cause_CAUSE_KICKED, "out")) }, caused(pb.Cause_CAUSE_KICKED)},
	} {
		t.Run(name, func(t *testing.T) {
			l := listen(t)
			l.startStream()
			c.do(l)
			l.await("the end", func() bool { l.inbox.Collect(); return len(l.end) > 0 })
			if end := <-l.end; !c.want(end) {
				t.Errorf("it ended with %v", end)
			}
		})
	}
}

func caused(cause pb.Cause) func(*wire.Goodbye) bool {
	return func(end *wire.Goodbye) bool { return end.Cause == cause }
}

func TestALoanEndsWithSilenceOrWithTheMatch(t *testing.T) {
	l := listen(t)
	l.startStream()
	l.await("the end of the quiet loan", func() bool { l.inbox.Collect(); return !l.lent() })
	l.startStream()
	close(l.matchEnded)
	l.send(ordinary("never collected"))
	if got := <-l.heard; got.message != "never collected" {
		t.Errorf("the server heard %+v", got)
	}
}

// FuzzCollecting checks that any bytes mean the same to the collector as to the WebSocket library.
func FuzzCollecting(f *testing.F) {
	f.Add(slices.Concat(ordinary("a"), frame(finalBit|websocket.PingMessage, "b"), frame(finalBit|websocket.PongMessage, ""), ordinary("")))
	f.Add(slices.Concat(frame(websocket.BinaryMessage, "a"), frame(finalBit|websocket.PingMessage, "b"), frame(finalBit, "c")))
	f.Add(slices.Concat(ordinary("a"), frame(finalBit|websocket.CloseMessage, ""), ordinary("b")))
	f.Add([]byte{finalBit | websocket.BinaryMessage, 1, 'a'})
	f.Fuzz(func(t *testing.T, data []byte) {
		outcome := func(collected bool) (heard []string) {
			l := listen(t)
			if !collected {
				close(l.matchEnded)
			}
			l.send(ordinary("first"))
			<-l.heard
			l.await("the loan", func() bool { return !collected || l.lent() })
			l.send(data[:min(len(data), 2000)]) // under the limits on rate
			_ = l.client.NetConn().(*net.TCPConn).CloseWrite()
			l.await("the end", func() bool {
				if collected {
					l.inbox.Collect()
				}
				return len(l.end) > 0
			})
			for len(l.heard) > 0 {
				heard = append(heard, (<-l.heard).message)
			}
			return append(heard, (<-l.end).Reason)
		}
		if got, want := outcome(true), outcome(false); !slices.Equal(got, want) {
			t.Errorf("collecting gives %q, and the library alone %q", got, want)
		}
	})
}
