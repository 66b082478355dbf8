// Package dial opens the WebSocket to a server, for games, bots and relays alike,
// and puts what goes wrong into a sentence.
package dial

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	pb "tankarena/proto"
	"tankarena/shared/wire"
)

// Timeout is how long a server has to accept a connection, and then to answer the hello.
const Timeout = 8 * time.Second

// Network opens a TCP connection, like net.Dialer.DialContext.
type Network = func(ctx context.Context, network, address string) (net.Conn, error)

// Greet connects, says hello and returns the server's first message, which holds the seat.
// If the server refuses, the error is its *wire.Goodbye. A nil network is the real one.
func Greet(ctx context.Context, address wire.Address, hello wire.Hello, network Network) (*websocket.Conn, []byte, error) {
	if err := hello.Check(); err != nil {
		return nil, nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	socket, err := open(ctx, address, network)
	if err != nil {
		return nil, nil, err
	}
	stop := context.AfterFunc(ctx, func() { _ = socket.Close() })
	first, err := exchange(socket, hello)
	if !stop() {
		err = ctx.Err()
	}
	if err != nil {
		_ = socket.Close()
		return nil, nil, Explain(address, err)
	}
	return socket, first, nil
}

func open(ctx context.Context, address wire.Address, network Network) (*websocket.Conn, error) {
	if network == nil {
		network = new(net.Dialer).DialContext
	}
	stop := func() bool { return false }
	defer func() { stop() }()
	dialer := websocket.Dialer{ReadBufferSize: 2048, WriteBufferSize: wire.MaxClientMessage}
	// The library heeds the context's deadline while it waits for the upgrade, but not its cancelling.
	dialer.NetDialContext = func(dialling context.Context, kind, host string) (net.Conn, error) {
		c, err := network(dialling, kind, host)
		if err == nil {
			stop = context.AfterFunc(ctx, func() { _ = c.Close() })
		}
		return c, err
	}
	socket, response, err := dialer.DialContext(ctx, address.Socket(), nil)
	if response != nil {
		defer func() { _ = response.Body.Close() }()
	}
	switch {
	case errors.Is(err, websocket.ErrBadHandshake):
		return nil, refusal(address, response)
	case err != nil && ctx.Err() != nil:
		return nil, Explain(address, ctx.Err())
	case err != nil:
		return nil, Explain(address, err)
	}
	socket.SetReadLimit(wire.MaxServerMessage)
	return socket, nil
}

func exchange(socket *websocket.Conn, hello wire.Hello) ([]byte, error) {
	if err := socket.WriteMessage(websocket.BinaryMessage, hello.Encode()); err != nil {
		return nil, err
	}
	_, first, err := socket.ReadMessage()
	if err != nil {
		return nil, err
	}
	switch _, envelope, err := wire.Open(first); {
	case err != nil:
		return nil, err
	case envelope.Goodbye != nil:
		return nil, envelope.Goodbye
	case envelope.Seat == nil:
		return nil, errors.New("its first message holds no seat")
	}
	return first, nil
}

// GoodbyeIn returns the refusal that an HTTP response holds, or nil.
func GoodbyeIn(response *http.Response) *wire.Goodbye {
	cause, err := strconv.ParseInt(response.Header.Get(wire.CauseHeader), 10, 32)
	if err != nil {
		return nil
	}
	reason, _ := io.ReadAll(io.LimitReader(response.Body, 1<<10))
	return wire.Refuse(pb.Cause(cause), "%s", strings.TrimSpace(string(reason)))
}

func refusal(address wire.Address, response *http.Response) error {
	if goodbye := GoodbyeIn(response); goodbye != nil {
		return goodbye
	}
	if response.StatusCode == http.StatusBadRequest && !address.Secure {
		return fmt.Errorf("%s refused a plain connection: if it uses TLS, join wss://%s%s", address, address.Host, address.Path)
	}
	return fmt.Errorf("%s is not a Tank Arena server: it answered with HTTP status %d", address, response.StatusCode)
}

// Explain returns a sentence for a failure to talk to a server. A goodbye, or the caller's
// own cancelling, stays as it is.
func Explain(address wire.Address, err error) error {
	var (
		goodbye     *wire.Goodbye
		lookup      *net.DNSError
		certificate *tls.CertificateVerificationError
		record      tls.RecordHeaderError
		system      *os.SyscallError
	)
	switch {
	case errors.As(err, &goodbye), errors.Is(err, context.Canceled):
		return err
	case errors.As(err, &lookup):
		return fmt.Errorf("cannot reach %s: the name %s was not found", address, lookup.Name)
	case os.IsTimeout(err):
		return fmt.Errorf("cannot reach %s: it did not answer in time", address)
	case errors.As(err, &certificate):
		return fmt.Errorf("cannot trust %s: %w", address, certificate.Err)
	case errors.As(err, &record):
		return fmt.Errorf("%s does not use TLS: join ws://%s%s", address, address.Host, address.Path)
	case errors.As(err, &system):
		return fmt.Errorf("cannot reach %s: %w", address, system.Err)
	}
	return fmt.Errorf("%s did not answer as a Tank Arena server: %s", address, wire.CleanText(err.Error()))
}
