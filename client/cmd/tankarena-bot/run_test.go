package main

import (
	"context"
	"math"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"tankarena/server"
)

func TestBotsPlayOverABadLinkAndReport(t *testing.T) {
	s, err := server.New(server.DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var serving sync.WaitGroup
	ctx, stop := context.WithCancel(t.Context())
	serving.Go(func() { _ = s.Serve(ctx, listener) })
	defer serving.Wait()
	defer stop()

	o := options{
		Address: listener.Addr().String(), Players: new(3), Spectators: 1,
		Duration: 4 * time.Second, RTT: 80 * time.Millisecond, Jitter: 10 * time.Millisecond,
	}
	r, err := run(t.Context(), &o)
	if err != nil {
		t.Fatal(err)
	}
	if r.FramesPerS == 0 || r.DownBytesPerS == 0 || r.ShotsPerMin == 0 || r.ActiveShare == 0 || r.Disconnects != 0 {
		t.Errorf("the report is %+v", *r)
	}

	o.Match = "elsewhere"
	if _, err := run(t.Context(), &o); err == nil || !strings.Contains(err.Error(), "no match named elsewhere") {
		t.Errorf("joining a missing match: %v", err)
	}
}

func TestOptionsOutOfRangeAreRefused(t *testing.T) {
	for _, o := range []options{
		{Players: new(0)}, {Players: new(-1), Spectators: 2}, {Players: new(math.MaxInt), Spectators: 1}, {Spectators: maxClients + 1},
		{RTT: -time.Second}, {Stall: time.Minute},
	} {
		if o.Validate() == nil {
			t.Errorf("%+v passed", o)
		}
	}
}
