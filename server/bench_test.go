package server

import (
	"fmt"
	"testing"

	"tankarena/client/netplay"
)

// BenchmarkJoin times a player from dialling to holding the map and a frame, and leaving again,
// in a match whose other seats are all taken. Most of it is the wait for the next frame.
func BenchmarkJoin(b *testing.B) {
	for _, seats := range []int32{16, 128} {
		b.Run(fmt.Sprint(seats), func(b *testing.B) {
			options := DefaultOptions()
			options.Rules.MaxPlayers, options.Rules.Bots, options.MaxPerAddress = seats, seats, 0
			options.Standing = []StandingMatch{{"full", options.MatchOptions}}
			s, err := New(options)
			if err != nil {
				b.Fatal(err)
			}
			address, _ := serve(b, s)
			join := func(spectate bool) *netplay.Client {
				c, err := netplay.Dial(b.Context(), address, netplay.Options{Spectate: spectate})
				if err != nil {
					b.Fatal(err)
				}
				return c
			}
			defer join(true).Close() // keeps the match running
			for b.Loop() {
				join(false).Close()
			}
		})
	}
}
