package conn

import (
	"errors"
	"io"
	"net"
	"os"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	pb "tankarena/proto"
	"tankarena/shared/wire"
)

// An honest client sends 30 messages and about 1 KB a second. The bursts cover a stall.
const (
	messageRate  = 120
	messageBurst = 360
	byteRate     = 8 << 10
	byteBurst    = 32 << 10
)

// Two ends that the server did not choose. They are told apart by identity.
var (
	// Left is the end of a client that closed the connection on purpose.
	Left = wire.Refuse(pb.Cause_CAUSE_UNKNOWN, "left")
	// Lost is the end of a link that broke.
	Lost = wire.Refuse(pb.Cause_CAUSE_UNKNOWN, "the link was lost")
)

// Read returns the next message, valid until the next call. Or it closes the
// connection and returns why it ended.
func (c *Conn) Read() ([]byte, *wire.Goodbye) {
	message, err := c.read()
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil {
		c.close(explain(err))
	}
	return message, c.goodbye
}

func (c *Conn) read() ([]byte, error) {
	kind, reader, err := c.ws.NextReader()
	if err != nil {
		return nil, err
	}
	if kind != websocket.BinaryMessage {
		return nil, wire.Refuse(pb.Cause_CAUSE_MALFORMED, "messages must be binary")
	}
	if !c.meter.messages.AllowN(c.meter.readAt, 1) {
		return nil, wire.Refuse(pb.Cause_CAUSE_FLOOD, "the client is over the limit of %d messages a second", messageRate)
	}
	switch n, err := io.ReadFull(reader, c.message[:]); {
	case err == nil:
		return nil, wire.Refuse(pb.Cause_CAUSE_MALFORMED, "a message is over the limit of %d bytes", wire.MaxClientMessage)
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return c.message[:n], nil
	default:
		return nil, err
	}
}

func explain(err error) *wire.Goodbye {
	if goodbye, ok := errors.AsType[*wire.Goodbye](err); ok {
		return goodbye
	}
	if websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway, websocket.CloseNoStatusReceived) {
		return Left
	}
	// The library keeps only that an error is a time-out, not the error itself.
	if os.IsTimeout(err) {
		return wire.Refuse(pb.Cause_CAUSE_SILENT, "the client did not answer in time")
	}
	return Lost
}

// Traffic counts the bytes of all of a server's connections, above TLS.
type Traffic struct{ Received, Sent atomic.Int64 }

// meter counts and limits what a client sends. Being under the WebSocket library, it
// also sees the pings and empty fragments that never become a message.
type meter struct {
	net.Conn
	now             func() time.Duration
	traffic         *Traffic
	bytes, messages *rate.Limiter
	readAt          time.Time
}

func newMeter(now func() time.Duration, traffic *Traffic) *meter {
	return &meter{
		now: now, traffic: traffic,
		bytes: rate.NewLimiter(byteRate, byteBurst), messages: rate.NewLimiter(messageRate, messageBurst),
	}
}

func (m *meter) Read(buffer []byte) (int, error) {
	n, err := m.Conn.Read(buffer)
	m.traffic.Received.Add(int64(n))
	if m.readAt = time.Unix(0, int64(m.now())); !m.bytes.AllowN(m.readAt, n) {
		return 0, wire.Refuse(pb.Cause_CAUSE_FLOOD, "the client is over the limit of %d bytes a second", byteRate)
	}
	return n, err
}

func (m *meter) Write(data []byte) (int, error) {
	n, err := m.Conn.Write(data)
	m.traffic.Sent.Add(int64(n))
	return n, err
}
