// Package conn is the server's end of one WebSocket. Sending never waits for the peer,
// and receiving holds it to the limits on size, rate and silence.
package conn

import (
	"bufio"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	pb "tankarena/proto"
	"tankarena/shared/wire"
)

const (
	// HelloTimeout is how long a client has for its HTTP request, and then for its first message.
	HelloTimeout = 5 * time.Second
	// pingEvery keeps proxies from seeing an idle link.
	pingEvery = 10 * time.Second
	// pongTimeout ends a connection that is dead, or whose peer does not read.
	pongTimeout = 30 * time.Second
	// linger gives a goodbye time to arrive: closing a socket with unread data would reset it.
	linger = time.Second
)

const bufferSize = 512

// With no size given for reading, the library uses the buffer that Hijack hands it.
var upgrader = websocket.Upgrader{WriteBufferSize: bufferSize}

// Conn is one client's connection. One goroutine at a time reads; any may call the other methods.
type Conn struct {
	ws    *websocket.Conn
	input *bufio.Reader // what ws reads from
	meter meter
	spool spool
	ping  atomic.Int64 // a time.Duration

	mu       sync.Mutex
	goodbye  *wire.Goodbye
	pinger   *time.Timer
	pingedAt time.Time

	message [wire.MaxClientMessage + 1]byte
}

// Accept upgrades a request, or answers it with an HTTP error. The clock times the rate limits.
func Accept(w http.ResponseWriter, r *http.Request, now func() time.Duration, traffic *Traffic) (*Conn, error) {
	c := &Conn{meter: newMeter(now, traffic)}
	ws, err := upgrader.Upgrade(hijacker{w, c}, r, nil)
	if err != nil {
		return nil, err
	}
	c.ws = ws
	ws.SetPongHandler(func(string) error {
		c.hearPong(0)
		return nil
	})
	_ = ws.SetReadDeadline(time.Now().Add(HelloTimeout))
	return c, nil
}

// hijacker slips the spool and the meter in under the WebSocket library.
type hijacker struct {
	http.ResponseWriter
	conn *Conn
}

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	socket, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	if buffers.Reader.Buffered() > 0 {
		return socket, buffers, nil // for the library to refuse
	}
	if err := h.conn.spool.open(socket); err != nil {
		return nil, nil, err
	}
	h.conn.meter.Conn = &h.conn.spool
	h.conn.input = bufio.NewReaderSize(&h.conn.meter, bufferSize)
	return &h.conn.meter, bufio.NewReadWriter(h.conn.input, buffers.Writer), nil
}

// KeepAlive lifts the deadline for the hello. From now on the client must answer pings.
func (c *Conn) KeepAlive() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.goodbye == nil {
		_ = c.ws.SetReadDeadline(time.Now().Add(pongTimeout))
		c.pinger = time.AfterFunc(time.Second, c.sendPing)
	}
}

func (c *Conn) sendPing() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.goodbye == nil {
		c.pingedAt = time.Now()
		_ = c.ws.WriteMessage(websocket.PingMessage, nil)
		c.pinger.Reset(pingEvery)
	}
}

func (c *Conn) hearPong(age time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.goodbye == nil && !c.pingedAt.IsZero() {
		c.ping.Store(int64(max(time.Since(c.pingedAt)-age, 1)))
		c.pingedAt = time.Time{}
		_ = c.ws.SetReadDeadline(time.Now().Add(pongTimeout))
	}
}

// Ping returns the last round trip, or 0 before the first.
func (c *Conn) Ping() time.Duration { return time.Duration(c.ping.Load()) }

// Backlogged reports whether the client is too far behind to be sent another frame.
func (c *Conn) Backlogged() bool { return c.spool.backlogged() }

// Send writes a message without waiting.
func (c *Conn) Send(message []byte) { c.write(websocket.BinaryMessage, message) }

func (c *Conn) write(kind int, message []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.goodbye == nil && errors.Is(c.ws.WriteMessage(kind, message), errQueueFull) {
		c.close(wire.Refuse(pb.Cause_CAUSE_SLOW, "the client does not read what it is sent"))
	}
}

// Close tells the client why the connection ends, without waiting. The first reason stands.
func (c *Conn) Close(goodbye *wire.Goodbye) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.close(goodbye)
}

func (c *Conn) close(goodbye *wire.Goodbye) {
	if c.goodbye != nil {
		return
	}
	c.goodbye = goodbye
	if c.pinger != nil {
		c.pinger.Stop()
	}
	const maxCloseReason = 123 // bytes, by RFC 6455
	reason := strings.ToValidUTF8(goodbye.Reason[:min(len(goodbye.Reason), maxCloseReason)], "")
	code := websocket.ClosePolicyViolation
	if goodbye.Cause == pb.Cause_CAUSE_SHUTDOWN {
		code = websocket.CloseGoingAway
	}
	// These fail if the link is already gone, and then there is nobody to tell.
	_ = c.ws.WriteMessage(websocket.BinaryMessage, new(wire.EnvelopeEncoder).Append(nil, &wire.Envelope{Goodbye: goodbye}))
	_ = c.ws.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(code, reason))
	c.spool.finish()
	_ = c.ws.SetReadDeadline(time.Now().Add(linger))
}

// Release frees the socket once the goodbye has had time to arrive. The reading goroutine calls it last.
func (c *Conn) Release() {
	const mostToDiscard = 16 << 20
	_, _ = io.CopyN(io.Discard, &c.spool, mostToDiscard)
	_ = c.spool.Close()
}
