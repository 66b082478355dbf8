package main

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// serverProcess is a running server or relay.
type serverProcess struct {
	command        *exec.Cmd
	address, admin string
	errorsLogged   chan int // gets the count when the log ends
}

func startServer(ctx context.Context, flags ...string) (*serverProcess, error) {
	flags = append(flags,
		"--listen=127.0.0.1:0", "--admin-listen=127.0.0.1:0", "--admin-token="+rand.Text(), "--max-per-address=0", "--log-format=json",
		"--state-dir="+filepath.Join(os.TempDir(), "tankarena-"+rand.Text()), // not the user's own bans
	)
	s := &serverProcess{command: exec.CommandContext(ctx, "bin/tankarena-server", flags...), errorsLogged: make(chan int, 1)}
	log, err := s.command.StderrPipe()
	if err != nil {
		return nil, err
	}
	if err := s.command.Start(); err != nil {
		return nil, err
	}
	listening := make(chan bool, 1)
	go s.readLog(log, listening)
	if !<-listening {
		return nil, errors.Join(errors.New("the server did not start"), s.command.Wait())
	}
	return s, nil
}

func (s *serverProcess) readLog(log io.Reader, listening chan<- bool) {
	defer close(listening)
	errorsLogged := 0
	for lines := bufio.NewScanner(log); lines.Scan(); {
		var entry struct{ Level, Msg, Address string }
		switch err := json.Unmarshal(lines.Bytes(), &entry); {
		case err != nil || entry.Level == "ERROR":
			errorsLogged++
			fmt.Fprintln(os.Stderr, lines.Text())
		case entry.Msg == "admin port open":
			s.admin = entry.Address
		case entry.Msg == "listening":
			s.address = entry.Address
			listening <- true
		}
	}
	s.errorsLogged <- errorsLogged
}

// stop fails if the server had crashed or logged an error.
func (s *serverProcess) stop() error {
	_ = s.command.Process.Signal(os.Interrupt)
	if count := <-s.errorsLogged; count > 0 {
		return errors.Join(fmt.Errorf("the server logged %d lines of errors", count), s.command.Wait())
	}
	return s.command.Wait()
}

// metrics is one scrape, by series.
type metrics map[string]float64

func (s *serverProcess) scrape() (metrics, error) {
	response, err := http.Get("http://" + s.admin + "/metrics")
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	m := metrics{"time": float64(time.Now().UnixNano()) / 1e9}
	lines := bufio.NewScanner(response.Body)
	for lines.Scan() {
		if series, value, _ := strings.Cut(lines.Text(), " "); series != "#" {
			m[series], _ = strconv.ParseFloat(value, 64)
		}
	}
	return m, lines.Err()
}

func (m metrics) megabytes() float64 { return m["process_resident_memory_bytes"] / (1 << 20) }

// awaitConnections waits until so many clients have joined.
func (s *serverProcess) awaitConnections(ctx context.Context, count int) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for {
		m, err := s.scrape()
		if err != nil || m["tankarena_players"]+m["tankarena_spectators"] >= float64(count) {
			return err
		}
		if err := sleep(ctx, time.Second); err != nil {
			return fmt.Errorf("waiting for %d clients: %w", count, err)
		}
	}
}

// botReport is what tankarena-bot --json prints.
type botReport struct {
	FramesPerS        float64 `json:"frames_per_s"`
	DownBytesPerS     float64 `json:"down_bytes_per_s"`
	CorrectionsPerMin float64 `json:"corrections_per_min"`
	Disconnects       int     `json:"disconnects"`
	ShotsPerMin       float64 `json:"shots_per_min"`
	ActiveShare       float64 `json:"active_share"`
}

// startBots runs tankarena-bot until the function that it returns ends it with a signal.
func startBots(ctx context.Context, address string, flags ...string) (stop func(os.Signal) (botReport, error), err error) {
	command := exec.CommandContext(ctx, "bin/tankarena-bot", append(flags, address, "--json")...)
	var output strings.Builder
	command.Stdout, command.Stderr = &output, os.Stderr
	return func(signal os.Signal) (report botReport, err error) {
		_ = command.Process.Signal(signal)
		if err := command.Wait(); err != nil {
			return report, fmt.Errorf("tankarena-bot: %w", err)
		}
		err = json.Unmarshal([]byte(output.String()), &report)
		return report, err
	}, command.Start()
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
