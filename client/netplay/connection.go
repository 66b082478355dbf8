package netplay

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gorilla/websocket"

	pb "tankarena/proto"
	"tankarena/shared/dial"
	"tankarena/shared/game"
	"tankarena/shared/wire"
)

const (
	pingEvery = 2 * time.Second
	// deadAfter is the silence after which a new connection is tried. TCP backs off
	// for longer and longer, so that is quicker than waiting for the old one.
	deadAfter   = 4 * time.Second
	retryEvery  = 500 * time.Millisecond
	closeWithin = 500 * time.Millisecond
)

func (c *Client) connect(ctx context.Context, hello wire.Hello) (*websocket.Conn, error) {
	began := c.options.Now()
	socket, first, err := dial.Greet(ctx, c.address, hello, c.options.Network)
	if err != nil {
		return nil, err
	}
	c.with(func(now time.Duration) {
		// Until a ping is answered, go by the three round trips of TCP, the upgrade and the hello.
		c.session.SetPing((now - began) / 3)
		c.pingedAt = now - pingEvery
	})
	if err := c.receive(first); err != nil {
		_ = socket.Close()
		return nil, err
	}
	return socket, nil
}

func (c *Client) receive(message []byte) (err error) {
	c.with(func(now time.Duration) {
		c.heardAt = now
		err = c.session.Receive(now, message)
	})
	return err
}

// run keeps the visit going from one connection to the next.
func (c *Client) run(ctx context.Context, socket *websocket.Conn) {
	defer close(c.done)
	var err error
	for err == nil {
		socket, err = c.reconnect(ctx, c.converse(ctx, socket))
	}
	if ctx.Err() == nil {
		c.with(func(time.Duration) { c.err = err })
	}
}

// converse uses a connection until it ends, and returns why.
func (c *Client) converse(ctx context.Context, socket *websocket.Conn) error {
	var readErr error
	reading := make(chan struct{})
	go func() {
		defer close(reading)
		readErr = c.read(socket)
	}()
	c.write(ctx, socket, reading)
	if ctx.Err() != nil {
		// This frees the seat at once. The server's answer shows that it has arrived.
		farewell := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
		_ = socket.WriteControl(websocket.CloseMessage, farewell, time.Now().Add(closeWithin))
	}
	// A goodbye may still be on its way.
	select {
	case <-reading:
	case <-time.After(closeWithin):
	}
	_ = socket.Close()
	<-reading
	return readErr
}

func (c *Client) read(socket *websocket.Conn) error {
	socket.SetPongHandler(func(string) error {
		c.with(func(now time.Duration) {
			c.heardAt = now
			c.session.SetPing(now - c.pingedAt)
		})
		return nil
	})
	// The library would answer a close with one of its own, which the server takes for leaving.
	socket.SetCloseHandler(func(int, string) error { return nil })
	for {
		_, message, err := socket.ReadMessage()
		if errors.Is(err, websocket.ErrReadLimit) {
			return wire.Refuse(pb.Cause_CAUSE_MALFORMED, "the server sent a message over the limit of %d bytes", wire.MaxServerMessage)
		}
		if err == nil {
			err = c.receive(message)
		}
		if err != nil {
			return err
		}
	}
}

// write sends commands as they come due, and pings, until the connection fails or falls silent.
func (c *Client) write(ctx context.Context, socket *websocket.Conn, reading <-chan struct{}) {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
		case <-reading:
			return
		case <-c.wake:
		case <-timer.C:
		}
		var outgoing [][]byte
		var ping, dead bool
		c.with(func(now time.Duration) {
			timer.Reset(c.session.Advance(now))
			outgoing, dead = c.session.Outgoing(), now-c.heardAt > deadAfter
			if ping = now-c.pingedAt >= pingEvery; ping {
				c.pingedAt = now
			}
		})
		_ = socket.SetWriteDeadline(time.Now().Add(deadAfter))
		for _, message := range outgoing {
			dead = dead || socket.WriteMessage(websocket.BinaryMessage, message) != nil
		}
		if dead || ctx.Err() != nil || ping && socket.WriteMessage(websocket.PingMessage, nil) != nil {
			return
		}
	}
}

// reconnect tries to get the seat back for as long as the server holds it.
func (c *Client) reconnect(ctx context.Context, err error) (*websocket.Conn, error) {
	var seat wire.Seat
	c.with(func(time.Duration) { seat, c.reconnecting = c.session.Seat(), true })
	hello := wire.Hello{Name: c.options.Name, Match: seat.Match, Password: c.options.Password, Spectate: seat.Tank == game.Nobody, Token: seat.Token}

	for lostAt := c.options.Now(); ; {
		if goodbye, ok := errors.AsType[*wire.Goodbye](err); ok && goodbye.Final() {
			return nil, goodbye
		}
		if c.options.Now()-lostAt > wire.SeatHeldFor {
			return nil, fmt.Errorf("the link was lost for a minute: %w", err)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(retryEvery):
		}
		var socket *websocket.Conn
		if socket, err = c.connect(ctx, hello); err == nil {
			c.with(func(time.Duration) {
				c.reconnecting = false
				c.session.link.Reconnects++
			})
			return socket, nil
		}
	}
}
