package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// load is who is on the server. Every match has 8 enemies and a win score out of reach.
type load struct {
	players, spectators int
	matchSize           int  // 0 is the default
	tls                 bool // every client uses wss://
	relay               bool // the spectators watch through a relay, and it is what is measured
}

var loads = map[string]load{
	"1":          {players: 1},
	"16":         {players: 16},
	"standard":   {players: 256},
	"1024":       {players: 1024},
	"one-match":  {players: 128, matchSize: 128},
	"spectators": {players: 16, spectators: 1000},
	"relay":      {players: 16, spectators: 1000, relay: true},
	"tls":        {players: 256, tls: true},
}

const warmUp = 4 * time.Second

type benchCommand struct {
	Loads    []string      `arg:"" optional:"" help:"Any of 1, 16, standard, 1024, one-match, spectators, relay and tls. The default is all."`
	Duration time.Duration `default:"15s" help:"How long each is measured."`
	Seed     uint64        `default:"1" help:"Of the map."`
}

func (b *benchCommand) Run(ctx context.Context) error {
	if len(b.Loads) == 0 {
		b.Loads = slices.Sorted(maps.Keys(loads))
	}
	fmt.Println("| Load | CPU, µs per client-second | Memory, MB | Frame, mean ms | p99 under | Clients | Down, B/s | Frames/s, worst | Shots/min | Active |")
	fmt.Println("| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |")
	for _, name := range b.Loads {
		l, known := loads[name]
		if !known {
			return fmt.Errorf("there is no load named %q", name)
		}
		if err := b.measure(ctx, name, l); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (b *benchCommand) measure(ctx context.Context, name string, l load) (err error) {
	ctx, cancel := context.WithCancel(ctx) // ends whatever a failure leaves running
	defer cancel()
	flags, scheme := []string{"--win-score=1000000000", fmt.Sprint("--seed=", b.Seed)}, "ws://"
	if l.matchSize > 0 {
		flags = append(flags, fmt.Sprint("--max-players=", l.matchSize))
	}
	if l.tls {
		folder, err := makeCertificate(ctx)
		defer func() { _ = os.RemoveAll(folder) }()
		if err != nil {
			return err
		}
		flags, scheme = append(flags, "--tls-cert="+filepath.Join(folder, "cert.pem"), "--tls-key="+filepath.Join(folder, "key.pem")), "wss://"
	}
	server, err := startServer(ctx, flags...)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.stop()) }()
	stopPlayers, err := startBots(ctx, scheme+server.address, fmt.Sprint("--players=", l.players))
	if err != nil {
		return err
	}
	if err := server.awaitConnections(ctx, l.players); err != nil {
		return err
	}

	measured, clients := server, l.players+l.spectators
	if l.relay {
		if measured, err = startServer(ctx, "relay", server.address); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, measured.stop()) }()
		clients = l.spectators
	}
	var stopSpectators func(os.Signal) (botReport, error)
	if l.spectators > 0 {
		if stopSpectators, err = startBots(ctx, scheme+measured.address, fmt.Sprint("--spectators=", l.spectators)); err != nil {
			return err
		}
	}
	cost, err := b.cost(ctx, measured, clients)
	if err != nil {
		return err
	}

	players, err := stopPlayers(os.Interrupt)
	fmt.Printf("| %s | %s | %d players | %.0f | %.1f | %.0f | %.2f |\n",
		name, cost, l.players, players.DownBytesPerS, players.FramesPerS, players.ShotsPerMin, players.ActiveShare)
	if err != nil || stopSpectators == nil {
		return err
	}
	spectators, err := stopSpectators(os.Interrupt)
	fmt.Printf("| | | | | | %d spectators | %.0f | %.1f | | |\n", l.spectators, spectators.DownBytesPerS, spectators.FramesPerS)
	return err
}

// cost returns the table's cells for a server, once all its clients are there.
func (b *benchCommand) cost(ctx context.Context, server *serverProcess, clients int) (string, error) {
	if err := errors.Join(server.awaitConnections(ctx, clients), sleep(ctx, warmUp)); err != nil {
		return "", err
	}
	before, err := server.scrape()
	if err := errors.Join(err, sleep(ctx, b.Duration)); err != nil {
		return "", err
	}
	after, err := server.scrape()
	grown := func(series string) float64 { return after[series] - before[series] }
	frames := grown("tankarena_tick_seconds_count") // a relay plays none
	p99 := math.Inf(1)
	for series := range after {
		var bound float64
		if _, err := fmt.Sscanf(series, `tankarena_tick_seconds_bucket{le="%g"}`, &bound); err == nil && grown(series) >= 0.99*frames {
			p99 = min(p99, bound)
		}
	}
	frameCells := " | "
	if frames > 0 {
		frameCells = fmt.Sprintf("%.2f | %g", 1e3*grown("tankarena_tick_seconds_sum")/frames, 1e3*p99)
	}
	cpu := 1e6 * grown("process_cpu_seconds_total") / grown("time") / float64(clients)
	return fmt.Sprintf("%.0f | %.1f | %s", cpu, after.megabytes(), frameCells), err
}

// makeCertificate writes cert.pem and key.pem to a new folder with Go's own tool, and has the bots trust it.
func makeCertificate(ctx context.Context) (folder string, err error) {
	root, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
	if err != nil {
		return "", err
	}
	if folder, err = os.MkdirTemp("", "tankarena-"); err != nil {
		return "", err
	}
	tool := filepath.Join(strings.TrimSpace(string(root)), "src", "crypto", "tls", "generate_cert.go")
	generate := exec.CommandContext(ctx, "go", "run", tool, "--host=127.0.0.1", "--ca", "--ecdsa-curve=P256")
	generate.Dir = folder
	return folder, errors.Join(generate.Run(), os.Setenv("SSL_CERT_FILE", filepath.Join(folder, "cert.pem")))
}
