package main

import (
	"context"
	"net"
	"os"
	"os/signal"
	"syscall"
	"time"
)

func catchSignals() <-chan os.Signal {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	signal.Ignore(syscall.SIGPIPE) // the matches outlive whatever reads the log
	return signals
}

// serve runs the game port until every client has been told that it is over. The first SIGTERM
// lets the rounds finish; any other signal, or a second one, stops them.
func (p *process) serve(listener net.Listener, signals <-chan os.Signal) (signalled bool, err error) {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	served := make(chan error, 1)
	go func() { served <- p.server.Serve(ctx, listener) }()
	go p.finishRounds(ctx, stop)
	for {
		select {
		case err := <-served:
			return signalled, err
		case received := <-signals:
			if received == syscall.SIGTERM && !signalled {
				p.drain()
			} else {
				stop()
			}
			signalled = true
		}
	}
}

// finishRounds waits for a drain to begin, and calls stop when it is over.
func (p *process) finishRounds(ctx context.Context, stop func()) {
	defer stop()
	<-p.draining.Done()
	hub := p.server.Hub()
	if hub == nil || ctx.Err() != nil {
		return // a relay has no rounds of its own
	}
	hub.Drain()
	p.log.Info("draining: a second signal stops the server at once", "deadline", p.DrainTimeout.String())
	select {
	case <-hub.Drained():
	case <-ctx.Done():
	case <-time.After(p.DrainTimeout):
		p.log.Info("the deadline has come before the rounds were over")
	}
}
