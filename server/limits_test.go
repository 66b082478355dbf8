package server

import (
	"bytes"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"google.golang.org/protobuf/proto"

	"tankarena/client/netplay"
	pb "tankarena/proto"
	"tankarena/shared/wire"
)

func marshal(m *pb.ClientMessage) []byte {
	message, _ := proto.Marshal(m)
	return message
}

func TestABadMessageClosesThatConnectionWithAReason(t *testing.T) {
	a := newArena(t, nil)
	honest := a.join(netplay.Options{})
	hello, controls := (&wire.Hello{}).Encode(), (&wire.Controls{Tick: 2}).Encode()
	binary := func(messages ...[]byte) func(*websocket.Conn) {
		return func(socket *websocket.Conn) {
			for _, message := range messages {
				_ = socket.WriteMessage(websocket.BinaryMessage, message)
			}
		}
	}
	for _, c := range []struct {
		reason string
		send   func(*websocket.Conn)
	}{
		{"protocol version 1 and this game version 9", binary(marshal(&pb.ClientMessage{Hello: &pb.Hello{Version: 9}}))},
		{"must be a protobuf Hello", binary(controls)},
		{"limit of 20 characters", binary(marshal(&pb.ClientMessage{Hello: &pb.Hello{Version: 1, Name: strings.Repeat("n", 21)}}))},
		{"not valid protobuf", binary(hello, []byte{0xff, 0xff})},
		{"only the first message", binary(hello, hello)},
		{"even tick", binary(hello, (&wire.Controls{Tick: -4}).Encode())},
		{"unknown action", binary(hello, (&wire.Request{Action: 99}).Encode())},
		{"limit of 200 characters", binary(hello, marshal(&pb.ClientMessage{Request: &pb.Request{Action: 1, Text: strings.Repeat("x", 201)}}))},
		{"limit of 1024 bytes", binary(hello, make([]byte, 1025))},
		{"limit of 1024 bytes", binary(hello, make([]byte, 4<<20))},
		{"must be binary", func(socket *websocket.Conn) { _ = socket.WriteMessage(websocket.TextMessage, []byte("hi")) }},
		{"messages a second", func(socket *websocket.Conn) {
			binary(hello)(socket)
			for range 1000 {
				binary(controls)(socket)
			}
		}},
		{"bytes a second", func(socket *websocket.Conn) {
			binary(hello)(socket)
			for range 400 {
				_ = socket.WriteMessage(websocket.PongMessage, bytes.Repeat([]byte{1}, 120))
			}
		}},
	} {
		socket := a.raw()
		c.send(socket)
		if goodbye := goodbyeOf(t, socket); !strings.Contains(goodbye.Reason, c.reason) {
			t.Errorf("the reason is %q, want %q", goodbye.Reason, c.reason)
		}
		_ = socket.Close()
		a.frame()
	}
	eventually(t, "the others' sockets to be freed", func() bool { return a.server.Connections() == 1 })
	if honest.Err() != nil {
		t.Errorf("the honest client ended with %v", honest.Err())
	}
}

func TestAClientThatNeverSaysHelloIsClosed(t *testing.T) {
	t.Parallel()
	if goodbye := goodbyeOf(t, newArena(t, nil).raw()); goodbye.Cause != pb.Cause_CAUSE_SILENT {
		t.Errorf("it was told %v", goodbye)
	}
}

func TestARequestThatNeverEndsIsClosed(t *testing.T) {
	t.Parallel()
	s, err := New(DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	address, _ := serve(t, s)
	var waiting sync.WaitGroup
	defer waiting.Wait()
	for _, request := range []string{"GET /ws HTTP/1.1\r\n", "GET /healthz HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n"} {
		socket, err := net.Dial("tcp", address)
		if err != nil {
			t.Fatal(err)
		}
		_ = socket.SetDeadline(time.Now().Add(25 * time.Second))
		_, _ = io.WriteString(socket, request)
		waiting.Go(func() {
			if _, err := io.ReadAll(socket); err != nil {
				t.Errorf("after %q the server did not close it: %v", request, err)
			}
			_ = socket.Close()
		})
	}
}

func TestLimitsOnConnections(t *testing.T) {
	for reason, limit := range map[string]func(*Options){
		"your address has its limit of 2 connections": func(o *Options) { o.MaxPerAddress = 2 },
		"it has its limit of 2 connections":           func(o *Options) { o.MaxConnections = 2 },
		"no match has a seat":                         func(o *Options) { o.MaxMatches, o.Rules.MaxPlayers = 1, 2 },
	} {
		a := newArena(t, limit)
		first := a.join(netplay.Options{})
		a.join(netplay.Options{})
		if _, err := a.dial(a.address, netplay.Options{}); causeOf(err) != pb.Cause_CAUSE_FULL || !strings.Contains(err.Error(), reason) {
			t.Errorf("a third client got %v, want %q", err, reason)
		}
		first.Close()
		first.deaf = true
		eventually(t, "the connection to be released", func() bool { return a.server.Connections() == 1 })
		a.join(netplay.Options{})
	}
}

func TestGuessingPasswordsIsSlowedDown(t *testing.T) {
	a := newArena(t, func(o *Options) { o.Password = "right" })
	guess := func(password string) pb.Cause {
		socket := a.raw()
		defer func() { _ = socket.Close() }()
		_ = socket.WriteMessage(websocket.BinaryMessage, (&wire.Hello{Password: password}).Encode())
		return goodbyeOf(t, socket).Cause
	}
	for range 10 {
		if cause := guess("wrong"); cause != pb.Cause_CAUSE_PASSWORD {
			t.Fatalf("an early guess got %s", cause)
		}
	}
	if cause := guess("right"); cause != pb.Cause_CAUSE_FLOOD {
		t.Errorf("the eleventh guess got %s", cause)
	}
	a.play(7 * time.Second)
	a.join(netplay.Options{Password: "right"})
}

func TestJoiningSomethingElseSaysWhat(t *testing.T) {
	plain, secure := httptest.NewServer(http.NotFoundHandler()), httptest.NewUnstartedServer(http.NotFoundHandler())
	defer plain.Close()
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	defer secure.Close()
	for address, want := range map[string]string{
		plain.URL:  "is not a Tank Arena server: it answered with HTTP status 404",
		secure.URL: "cannot trust",
		"wss://" + plain.Listener.Addr().String(): "does not use TLS",
		secure.Listener.Addr().String():           "if it uses TLS, join wss://",
		"not an address":                          "is no server address",
	} {
		if _, err := netplay.Dial(t.Context(), address, netplay.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", address, err, want)
		}
	}
}

func TestABanCoversTheGameAndTheAPI(t *testing.T) {
	a := newArena(t, func(o *Options) { o.Admit = func(netip.Addr) error { return errors.New("you are banned") } })
	_, joining := a.dial(a.address, netplay.Options{})
	_, _, listing := netplay.ListMatches(t.Context(), a.address, "")
	for _, err := range []error{joining, listing} {
		if causeOf(err) != pb.Cause_CAUSE_BANNED || err.Error() != "you are banned" {
			t.Errorf("a banned client got %v", err)
		}
	}
}
