package conn

import (
	"errors"
	"time"

	"github.com/gorilla/websocket"

	"tankarena/server/internal/feed"
	"tankarena/shared/wire"
)

// quietFor is how long a client may send no message before its goroutine takes over the waiting again.
const quietFor = time.Second

// lender is a socket that can be read without waiting.
type lender interface {
	// lend calls use, if it can. Meanwhile Read gives errNoData rather than wait.
	lend(use func())
	// arrival returns when the last bytes that were read then reached this machine.
	arrival() (at time.Time, known bool)
}

var errNoData = errors.New("no data has come")

// Listen passes each message to hear, with how long it has lain unread, and returns why the connection ended.
// If there is an inbox, a stream of ordinary messages is left for that to collect.
func (c *Conn) Listen(inbox *feed.Inbox, hear func(message []byte, age time.Duration)) *wire.Goodbye {
	socket, lends := c.spool.Conn.(lender)
	for {
		if _, err := c.input.Peek(1); err != nil {
			return c.endOn(err)
		}
		kind, _ := c.peekFrame()
		message, end := c.Read()
		if end != nil {
			return end
		}
		hear(message, 0)
		if lends && inbox != nil && kind == websocket.BinaryMessage && c.input.Buffered() == 0 {
			now := time.Now()
			socket.lend(func() { inbox.Lend((&collector{c, socket, hear, now, now}).collect) })
			if end := c.endOn(nil); end != nil {
				return end
			}
		}
	}
}

// collector reads a connection while it is lent.
type collector struct {
	*Conn
	socket          lender
	hear            func(message []byte, age time.Duration)
	readAt, heardAt time.Time
}

// collect takes what has come without waiting, and reports whether it can go on doing so.
func (c *collector) collect() (again bool) {
	if _, err := c.input.Peek(c.input.Buffered() + 1); !errors.Is(err, errNoData) && c.endOn(err) != nil {
		return false
	}
	now, burst := time.Now(), c.input.Buffered() == c.input.Size()
	arrived, known := c.socket.arrival()
	oldest, age := now.Sub(c.readAt), time.Duration(0)
	if c.readAt = now; known {
		age = min(max(now.Sub(arrived), 0), oldest) // the stamp is by the wall clock, which can jump
	}
	for c.input.Buffered() > 0 {
		kind, frame := c.peekFrame()
		if kind == unusual {
			return false
		}
		if frame == nil {
			break
		}
		// The kernel keeps only the newest stamp. What is ahead of that came some time since the last read.
		age := age
		if len(frame) < c.input.Buffered() {
			age = (age + oldest) / 2
		}
		if kind != websocket.BinaryMessage {
			c.takeControlFrame(kind, frame, age)
			continue
		}
		message, end := c.Read()
		if end != nil {
			return false
		}
		c.hear(message, age)
		c.heardAt = now
	}
	return known && !burst && now.Sub(c.heardAt) < quietFor
}

// By RFC 6455, a client's short frame is a byte of flags and kind, a byte of length, a mask, and the payload.
const (
	finalBit, maskBit = 0x80, 0x80
	longestShort      = 125
	maskAt, payloadAt = 2, 6

	unusual = -1
)

// peekFrame returns the kind of the next frame, if it is a short ping, pong or whole binary message, and its
// bytes if they have all come. The WebSocket library cannot tell that, and would wait for the rest.
func (c *Conn) peekFrame() (kind int, frame []byte) {
	data, _ := c.input.Peek(c.input.Buffered())
	if len(data) < maskAt {
		return 0, nil
	}
	kind, length := int(data[0]^finalBit), int(data[1]^maskBit)
	switch {
	case length > longestShort, kind != websocket.BinaryMessage && kind != websocket.PingMessage && kind != websocket.PongMessage:
		return unusual, nil
	case len(data) < payloadAt+length:
		return kind, nil
	}
	return kind, data[:payloadAt+length]
}

// takeControlFrame handles a ping or a pong. The library would go on to wait for a message.
func (c *Conn) takeControlFrame(kind int, frame []byte, age time.Duration) {
	payload := frame[payloadAt:]
	for i := range payload {
		payload[i] ^= frame[maskAt+i%4]
	}
	if kind == websocket.PingMessage {
		c.write(websocket.PongMessage, payload)
	} else {
		c.hearPong(age)
	}
	_, _ = c.input.Discard(len(frame))
}
