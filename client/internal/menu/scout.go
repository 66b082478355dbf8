package menu

import (
	"cmp"
	"context"
	"slices"
	"time"

	"tankarena/shared/lan"
	"tankarena/shared/wire"
)

// scout keeps asking, in the background, which servers there are and what is played on them.
type scout struct {
	recent   []string
	nearby   []lan.Server
	trouble  error // with the local network
	statuses map[string]status

	news chan func() // changes to the above, for the page's goroutine to make
}

type status struct {
	matches []wire.MatchInfo // the fullest first
	ping    time.Duration
	err     error
}

const (
	scoutEvery = 3 * time.Second
	maxNearby  = 32
)

func startScout(ctx context.Context, network Network, recent []string) *scout {
	s := &scout{recent: slices.Clone(recent), statuses: map[string]status{}, news: make(chan func(), 64)}
	for _, address := range recent {
		go repeat(ctx, func() { s.ask(ctx, network, address) })
	}
	go repeat(ctx, func() {
		found, err := network.Browse(ctx)
		found = found[:min(len(found), maxNearby)]
		s.report(ctx, func() { s.nearby, s.trouble = found, err })
		for _, server := range found {
			go s.ask(ctx, network, server.Address)
		}
	})
	return s
}

func repeat(ctx context.Context, do func()) {
	for ctx.Err() == nil {
		do()
		select {
		case <-ctx.Done():
		case <-time.After(scoutEvery):
		}
	}
}

// ask never sends a password: anyone on the network can put a server on the list.
func (s *scout) ask(ctx context.Context, network Network, address string) {
	matches, ping, err := network.List(ctx, address, "")
	slices.SortStableFunc(matches, func(a, b wire.MatchInfo) int { return cmp.Compare(len(b.Players), len(a.Players)) })
	s.report(ctx, func() { s.statuses[address] = status{matches, ping, err} })
}

func (s *scout) report(ctx context.Context, change func()) {
	select {
	case s.news <- change:
	case <-ctx.Done():
	}
}

// collect takes in what has been learnt, and reports whether there was anything.
func (s *scout) collect() (changed bool) {
	for ; len(s.news) > 0; changed = true {
		(<-s.news)()
	}
	return changed
}
