package conn

import (
	"errors"
	"io"
	"os"

	"github.com/gorilla/websocket"

	pb "tankarena/proto"
	"tankarena/shared/wire"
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
	return message, c.endOn(err)
}

// endOn closes the connection if there is an error, and returns why it has ended, if it has.
func (c *Conn) endOn(err error) *wire.Goodbye {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil {
		c.close(explain(err))
	}
	return c.goodbye
}

// lender is a socket that another goroutine can read for its owner.
type lender interface {
	// lend calls read whenever data has come, until that returns false or the deadline passes.
	// Meanwhile the socket's Read never waits, and gives errNoData instead.
	lend(read func() bool)
}

var errNoData = errors.New("no data has come")

// Listen passes each message to hear, which must not wait for long, and returns why the connection ended.
//
// Waking a goroutine for each message costs more than playing it. So where it can, this one
// leaves ordinary messages to the poller's, and comes back for those that may need waiting for.
func (c *Conn) Listen(hear func(message []byte)) (end *wire.Goodbye) {
	readOne := func() {
		var message []byte
		if message, end = c.Read(); end == nil {
			hear(message)
		}
	}
	readArrived := func() (all bool) {
		if _, err := c.input.Peek(1); err != nil && !errors.Is(err, errNoData) {
			end = c.endOn(err)
		}
		for end == nil && c.holdsMessage() {
			readOne()
		}
		return end == nil && c.input.Buffered() == 0
	}
	socket, lends := c.spool.Conn.(lender)
	for end == nil {
		if readOne(); lends && end == nil && c.input.Buffered() == 0 {
			socket.lend(readArrived)
		}
	}
	return end
}

// holdsMessage reports whether the input starts with the whole of a short binary message in one frame.
func (c *Conn) holdsMessage() bool {
	// By RFC 6455, the second byte is a mask bit and a length, and a four-byte mask follows it.
	const final, masked, longer, header = 0x80, 0x80, 126, 6
	frame, _ := c.input.Peek(c.input.Buffered())
	if len(frame) < header || frame[0] != final|websocket.BinaryMessage {
		return false
	}
	length := int(frame[1] &^ masked)
	return length < longer && len(frame) >= header+length
}

func (c *Conn) read() ([]byte, error) {
	kind, reader, err := c.ws.NextReader()
	if err != nil {
		return nil, err
	}
	if kind != websocket.BinaryMessage {
		return nil, wire.Refuse(pb.Cause_CAUSE_MALFORMED, "messages must be binary")
	}
	if !c.meter.messages.spend(1, c.meter.now) {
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
	// "Going away" is not among these: a proxy that reloads sends it for clients that mean to stay.
	if websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseNoStatusReceived) {
		return Left
	}
	// The library keeps only that an error is a time-out, not the error itself.
	if os.IsTimeout(err) {
		return wire.Refuse(pb.Cause_CAUSE_SILENT, "the client did not answer in time")
	}
	return Lost
}
