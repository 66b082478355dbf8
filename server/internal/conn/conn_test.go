package conn

import (
	"bytes"
	"encoding/binary"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	pb "tankarena/proto"
	"tankarena/shared/wire"
)

type transport func(http.Handler) *httptest.Server

var plainTransport transport = httptest.NewServer

// connect returns the two ends of a connection that lasts until the test ends.
func connect(t *testing.T, start transport) (server *Conn, client *websocket.Conn) {
	accepted := make(chan *Conn, 1)
	web := start(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c, _ := Accept(w, r, func() time.Duration { return 0 }, new(Traffic))
		accepted <- c
	}))
	t.Cleanup(web.Close)
	dialer := websocket.Dialer{TLSClientConfig: web.Client().Transport.(*http.Transport).TLSClientConfig}
	client, response, err := dialer.Dial(strings.Replace(web.URL, "http", "ws", 1), nil)
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	_ = client.SetReadDeadline(time.Now().Add(time.Minute))
	server = <-accepted
	server.KeepAlive()
	t.Cleanup(func() {
		_ = client.Close()
		server.Close(Left)
		server.Release()
	})
	return server, client
}

// eachTransport runs a test on both ways of writing: straight to the kernel, and under TLS through the queue.
func eachTransport(t *testing.T, test func(t *testing.T, server *Conn, client *websocket.Conn)) {
	for name, start := range map[string]transport{"plain": plainTransport, "TLS": httptest.NewTLSServer} {
		t.Run(name, func(t *testing.T) {
			server, client := connect(t, start)
			test(t, server, client)
		})
	}
}

func numbered(n uint32) []byte { return bytes.Repeat(binary.BigEndian.AppendUint32(nil, n), 100) }

func TestASlowReaderIsBackloggedAndLosesNothing(t *testing.T) {
	eachTransport(t, func(t *testing.T, server *Conn, client *websocket.Conn) {
		var sent uint32
		for ; !server.Backlogged(); sent++ {
			server.Send(numbered(sent))
		}
		for n := range sent {
			if _, message, err := client.ReadMessage(); err != nil || !bytes.Equal(message, numbered(n)) {
				t.Fatalf("message %d of %d came damaged: %v", n, sent, err)
			}
		}
		for start := time.Now(); server.Backlogged(); time.Sleep(time.Millisecond) {
			if time.Since(start) > time.Minute {
				t.Fatal("still backlogged after it has read everything")
			}
		}
	})
}

func TestTheQueueOfAReaderThatNeverReadsIsBounded(t *testing.T) {
	eachTransport(t, func(t *testing.T, server *Conn, _ *websocket.Conn) {
		for range 200 {
			server.Send(make([]byte, 100<<10))
		}
		if _, end := server.Read(); end == nil || end.Cause != pb.Cause_CAUSE_SLOW {
			t.Errorf("it ended with %v", end)
		}
	})
}

func TestFramesPingsAndAKickAtOnce(t *testing.T) {
	eachTransport(t, func(t *testing.T, server *Conn, client *websocket.Conn) {
		var writers sync.WaitGroup
		defer writers.Wait()
		writers.Go(func() { _, _ = server.Read() }) // answers the client's pings
		for _, write := range []func(){
			func() { server.Send(numbered(1)) },
			func() { server.Send(numbered(2)) },
			server.sendPing,
			func() { _ = client.WriteControl(websocket.PingMessage, nil, time.Time{}) },
		} {
			writers.Go(func() {
				for range 200 {
					write()
				}
			})
		}
		for received := 1; ; received++ {
			if received == 100 {
				writers.Go(func() { server.Close(wire.Refuse(pb.Cause_CAUSE_KICKED, "kicked")) })
			}
			_, message, err := client.ReadMessage()
			if err != nil {
				if !websocket.IsCloseError(err, websocket.ClosePolicyViolation) {
					t.Errorf("it ended with %v", err)
				}
				return
			}
			if !bytes.Equal(message, numbered(1)) && !bytes.Equal(message, numbered(2)) && !bytes.HasSuffix(message, []byte("kicked")) {
				t.Errorf("message %d came damaged", received)
			}
		}
	})
}
