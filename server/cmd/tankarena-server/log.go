package main

import (
	"bytes"
	"io"
	"log/slog"
	"sync/atomic"
	"time"

	"tankarena/server/internal/config"
)

// logQueue keeps a stalled terminal, pipe or disk from holding up a match. When it is full, it drops lines and says so.
type logQueue struct {
	lines   chan []byte // nil is the last
	dropped atomic.Int64
	done    chan struct{}
}

// openLog returns the logger, and a function that waits a little for its last lines to be written.
func openLog(c *config.Config, out io.Writer) (log *slog.Logger, flush func()) {
	logger := func(w io.Writer) *slog.Logger {
		options := &slog.HandlerOptions{Level: c.LogLevel}
		if c.LogFormat == "json" {
			return slog.New(slog.NewJSONHandler(w, options))
		}
		return slog.New(slog.NewTextHandler(w, options))
	}
	q := &logQueue{lines: make(chan []byte, 1024), done: make(chan struct{})}
	go q.copyTo(out, logger(out))
	return logger(q), q.flush
}

func (q *logQueue) Write(line []byte) (int, error) {
	select {
	case q.lines <- bytes.Clone(line):
	default:
		q.dropped.Add(1)
	}
	return len(line), nil
}

func (q *logQueue) copyTo(out io.Writer, direct *slog.Logger) {
	defer close(q.done)
	for line := <-q.lines; line != nil; line = <-q.lines {
		_, _ = out.Write(line) // there is nowhere to report that the log is broken
		if dropped := q.dropped.Swap(0); dropped > 0 {
			direct.Warn("the log's reader fell behind", "lines_dropped", dropped)
		}
	}
}

func (q *logQueue) flush() {
	go func() { q.lines <- nil }()
	select {
	case <-q.done:
	case <-time.After(time.Second):
	}
}
