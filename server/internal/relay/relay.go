// Package relay takes one spectator's stream from a server, or from another relay, and serves it to many.
package relay

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	pb "tankarena/proto"
	"tankarena/server/internal/feed"
	"tankarena/shared/dial"
	"tankarena/shared/wire"
)

const (
	// silence is how long the source may say nothing. It pings well within this, even with no frames to send.
	silence    = 15 * time.Second
	retryEvery = time.Second
)

// Relay is a feed.Host with one match and no seats.
type Relay struct {
	source  wire.Address
	hello   wire.Hello
	log     *slog.Logger
	channel *feed.Channel
	socket  *websocket.Conn
	first   []byte // the socket's first message

	mu         sync.Mutex
	spectators map[*spectator]struct{}
	stream     wire.Stream
	delay      time.Duration // of the source's frames
	ended      *wire.Goodbye
}

// Connect starts to watch a match; an empty name takes the fullest. The match's password
// guards the relay too. The delay comes on top of the source's own.
func Connect(ctx context.Context, source wire.Address, match, password string, delay time.Duration, log *slog.Logger) (*Relay, error) {
	r := &Relay{source: source, log: log, hello: wire.Hello{Name: "Relay", Match: match, Password: password, Spectate: true}}
	r.spectators = map[*spectator]struct{}{}
	var err error
	if r.socket, r.first, err = dial.Greet(ctx, source, r.hello, nil); err != nil {
		return nil, err
	}
	_, envelope, _ := wire.Open(r.first) // Greet has checked it
	r.hello.Match, r.delay = envelope.Seat.Match, envelope.Seat.Delay
	r.channel = feed.NewChannel(r.hello.Match, password, delay, &r.mu)
	return r, nil
}

// Run relays until the context ends, the source says goodbye, or it stays out of reach.
// It tells the spectators which.
func (r *Relay) Run(ctx context.Context) error {
	err := r.keepFollowing(ctx)
	goodbye := wire.Refuse(pb.Cause_CAUSE_SHUTDOWN, "the relay has lost its match: %v", err)
	if ctx.Err() != nil {
		goodbye, err = wire.Refuse(pb.Cause_CAUSE_SHUTDOWN, "the relay is shutting down"), nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ended = goodbye
	r.channel.End(goodbye)
	return err
}

func (r *Relay) keepFollowing(ctx context.Context) error {
	for {
		err := r.follow(ctx)
		if ctx.Err() == nil {
			r.log.Warn("lost the source", "source", r.source.String(), "reason", err)
		}
		for lostAt := time.Now(); err != nil; {
			if goodbye, ok := errors.AsType[*wire.Goodbye](err); ok && goodbye.Final() || time.Since(lostAt) > wire.SeatHeldFor {
				return err
			}
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-time.After(retryEvery):
			}
			r.socket, r.first, err = dial.Greet(ctx, r.source, r.hello, nil)
		}
	}
}

// follow passes on one connection's messages until it fails.
func (r *Relay) follow(ctx context.Context) error {
	socket := r.socket
	defer func() { _ = socket.Close() }()
	defer context.AfterFunc(ctx, func() { _ = socket.Close() })()
	answerPing := socket.PingHandler()
	socket.SetPingHandler(func(data string) error {
		_ = socket.SetReadDeadline(time.Now().Add(silence))
		return answerPing(data)
	})
	for message := r.first; ; {
		err := r.pass(message)
		if err != nil {
			return err
		}
		_ = socket.SetReadDeadline(time.Now().Add(silence))
		if _, message, err = socket.ReadMessage(); err != nil {
			return fmt.Errorf("the link to %s broke: %w", r.source, err)
		}
	}
}

// pass drops the envelope, which is the relay's own, and publishes the rest.
func (r *Relay) pass(message []byte) error {
	public, envelope, err := wire.Open(message)
	if err != nil {
		return wire.Refuse(pb.Cause_CAUSE_MALFORMED, "%s broke the protocol: %v", r.source, err)
	}
	if envelope.Goodbye != nil {
		return envelope.Goodbye
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	hasFrame, err := r.stream.Apply(public)
	if err != nil {
		r.channel.Hide()
		return wire.Refuse(pb.Cause_CAUSE_MALFORMED, "%s broke the protocol: %v", r.source, err)
	}
	if hasFrame {
		r.channel.Publish(public, &r.stream)
	}
	return nil
}

// Channels returns the one match.
func (r *Relay) Channels() []*feed.Channel { return []*feed.Channel{r.channel} }

// Channel returns the one match if that is its name.
func (r *Relay) Channel(name string) *feed.Channel {
	if name != r.channel.Name() {
		return nil
	}
	return r.channel
}
