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
