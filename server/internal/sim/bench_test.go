package sim

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"tankarena/shared/game"
	"tankarena/shared/pilot"
)

// busyMatch is the standard load: players who never rest, 8 enemies, and a goal out of reach.
func busyMatch(tb testing.TB, players int) *table {
	t := newTable(tb, builtIn(tb, "island", 1), 1, endless)
	t.lag = 6
	for range players {
		t.seatPilot(pilot.Busy)
	}
	t.play(20 * second)
	return t
}

// BenchmarkTick times Step alone: the players' own pilots would run in their clients.
func BenchmarkTick(b *testing.B) {
	for _, players := range []int{1, 16, 128} {
		b.Run(fmt.Sprint(players, " players"), func(b *testing.B) {
			t := busyMatch(b, players)
			var times []time.Duration
			var sum time.Duration
			for b.Loop() {
				t.command()
				start := time.Now()
				t.Step()
				times = append(times, time.Since(start))
				sum += times[len(times)-1]
				t.Events().Clear()
			}
			slices.Sort(times)
			b.ReportMetric(float64(sum)/float64(b.N), "ns/op")
			b.ReportMetric(float64(times[len(times)/2]), "median-ns")
			b.ReportMetric(float64(times[len(times)*99/100]), "p99-ns")
		})
	}
}

func TestATickAllocatesNothing(t *testing.T) {
	match := busyMatch(t, 16)
	match.play(20 * second)
	deaths := match.total(func(m *game.Member) int32 { return m.Deaths })
	// One run of many ticks, since AllocsPerRun rounds its mean down.
	if allocations := testing.AllocsPerRun(1, func() { match.play(10 * second) }); allocations != 0 {
		t.Errorf("%v allocations in 10 s of play", allocations)
	}
	if match.total(func(m *game.Member) int32 { return m.Deaths }) == deaths {
		t.Error("nobody was destroyed, so kills and spawns went unmeasured")
	}
}
