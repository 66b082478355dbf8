package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"time"

	"tankarena/shared/wire"
)

// The 256 clients of a soak.
const (
	steadyPlayers = 128 // well behaved, from start to end
	stallers      = 32  // on a link that stalls for 2 s in every 10
	churnGroups   = 4   // each comes and goes, leaving or vanishing
	churnGroup    = 16
	vandals       = 32
)

type soakCommand struct {
	Duration time.Duration `default:"10m" help:"How long it runs."`
}

func (s *soakCommand) Run(ctx context.Context) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// Rounds are won and maps rotate, as on a real server.
	server, err := startServer(ctx, "--max-matches=128")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.stop()) }()
	idle, err := server.scrape()
	if err != nil {
		return err
	}

	// The trouble starts first, so that the steady players share their matches with it.
	trouble, endTrouble := context.WithCancel(ctx)
	var troublemakers sync.WaitGroup
	defer troublemakers.Wait()
	defer endTrouble()
	for range churnGroups {
		troublemakers.Go(func() { churn(trouble, server.address) })
	}
	for range vandals {
		troublemakers.Go(func() { vandalise(trouble, server.address) })
	}
	stopSteady, steadyErr := startBots(ctx, server.address, fmt.Sprint("--players=", steadyPlayers))
	stopStallers, err := startBots(ctx, server.address, fmt.Sprint("--players=", stallers), "--rtt=150ms", "--jitter=30ms", "--stall=2s")
	if err := errors.Join(steadyErr, err); err != nil {
		return err
	}

	samples, sampleErr := s.sample(ctx, server)
	steady, steadyErr := stopSteady(os.Interrupt)
	stalled, err := stopStallers(os.Interrupt)
	if err := errors.Join(sampleErr, steadyErr, err); err != nil {
		return err
	}
	fmt.Printf("steady players: worst %.2f frames/s, %d disconnects\n", steady.FramesPerS, steady.Disconnects)
	fmt.Printf("stalling players: worst %.2f frames/s, %d disconnects\n", stalled.FramesPerS, stalled.Disconnects)
	endTrouble()
	troublemakers.Wait()
	if err := sleep(ctx, 3*time.Second); err != nil {
		return err
	}
	after, err := server.scrape()
	if err != nil {
		return err
	}
	fmt.Printf("goroutines: %.0f before any client, %.0f after the last\n", idle["go_goroutines"], after["go_goroutines"])
	return judge(samples, steady, after["go_goroutines"]-idle["go_goroutines"])
}

// sample prints and returns the server's metrics at each tenth of the time.
func (s *soakCommand) sample(ctx context.Context, server *serverProcess) (samples []metrics, err error) {
	fmt.Println("| Time | Memory, MB | Goroutines | Connections | Seats | Matches | Left | Lost | Malformed | Flooded | Silent |")
	fmt.Println("| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |")
	for elapsed := s.Duration / 10; elapsed <= s.Duration; elapsed += s.Duration / 10 {
		if err := sleep(ctx, s.Duration/10); err != nil {
			return nil, err
		}
		m, err := server.scrape()
		if err != nil {
			return nil, err
		}
		fmt.Printf("| %s | %.1f |", elapsed, m.megabytes())
		for _, series := range []string{"go_goroutines", "tankarena_connections", "tankarena_players", "tankarena_matches"} {
			fmt.Printf(" %.0f |", m[series])
		}
		for _, reason := range []string{"left", "lost", "malformed", "flood", "silent"} {
			fmt.Printf(" %.0f |", m[fmt.Sprintf("tankarena_drops_total{reason=%q}", reason)])
		}
		fmt.Println()
		samples = append(samples, m)
	}
	return samples, nil
}

func judge(samples []metrics, steady botReport, goroutinesLeft float64) error {
	peak := func(samples []metrics) float64 {
		return slices.MaxFunc(samples, func(a, b metrics) int { return cmp.Compare(a.megabytes(), b.megabytes()) }).megabytes()
	}
	var faults []error
	if early, late := peak(samples[:5]), peak(samples[5:]); late > 1.15*early {
		faults = append(faults, fmt.Errorf("memory grew from %.1f to %.1f MB", early, late))
	}
	if goroutinesLeft > 2 {
		faults = append(faults, fmt.Errorf("%.0f goroutines outlived their clients", goroutinesLeft))
	}
	if steady.FramesPerS < 0.99*wire.FrameRate || steady.Disconnects > 0 {
		faults = append(faults, errors.New("a well-behaved client lost frames or its connection"))
	}
	return errors.Join(faults...)
}

// churn has a group play and watch for a while, again and again. One time in four it is
// killed, so that the server holds its seats.
func churn(ctx context.Context, address string) {
	for ctx.Err() == nil {
		stop, err := startBots(ctx, address, fmt.Sprint("--players=", churnGroup*3/4), fmt.Sprint("--spectators=", churnGroup/4))
		if err != nil {
			return
		}
		_ = sleep(ctx, 5*time.Second+rand.N(20*time.Second))
		_, _ = stop([]os.Signal{os.Interrupt, os.Interrupt, os.Interrupt, os.Kill}[rand.IntN(4)])
	}
}
