package main

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"tankarena/client/badlink"
	"tankarena/client/netplay"
	"tankarena/shared/wire"
)

// joinAtOnce keeps a crowd within the server's queue of new connections.
const joinAtOnce = 16

// run joins every client, plays, and reports on the time after the last had joined.
func run(ctx context.Context, o *options) (*report, error) {
	clients := make([]*netplay.Client, o.players()+o.Spectators)
	defer leave(clients)
	if err := join(ctx, o, clients); err != nil {
		return nil, err
	}
	bots, charts := make([]*bot, len(clients)), new(charts)
	for i, client := range clients {
		bots[i] = newBot(client, charts, uint64(i))
	}

	if o.Duration > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, o.Duration)
		defer cancel()
	}
	beat := time.NewTicker(time.Second / wire.FrameRate)
	defer beat.Stop()
	for ctx.Err() == nil {
		for _, b := range bots {
			b.act()
		}
		if !slices.ContainsFunc(clients, func(c *netplay.Client) bool { return c.Err() == nil }) {
			return summarise(bots), fmt.Errorf("every client was disconnected: %w", clients[0].Err())
		}
		select {
		case <-ctx.Done():
		case <-beat.C:
		}
	}
	return summarise(bots), nil
}

func join(ctx context.Context, o *options, clients []*netplay.Client) error {
	options := netplay.Options{Name: o.Name, Match: o.Match, Password: o.Password}
	if link := (badlink.Link{RTT: o.RTT, Jitter: o.Jitter, Stall: o.Stall}); link != (badlink.Link{}) {
		options.Network = link.DialContext
	}
	joining, ctx := errgroup.WithContext(ctx)
	joining.SetLimit(joinAtOnce)
	for i := range clients {
		options := options
		options.Spectate = i >= o.players()
		joining.Go(func() (err error) {
			clients[i], err = netplay.Dial(ctx, o.Address, options)
			return err
		})
	}
	return joining.Wait()
}

func leave(clients []*netplay.Client) {
	var leaving sync.WaitGroup
	for _, client := range clients {
		if client != nil {
			leaving.Go(client.Close)
		}
	}
	leaving.Wait()
}
