//go:build unix

package replay

import (
	"syscall"
	"testing"
)

// A limit on file size fails writes as a full disk does: part way through.
func TestFullDiskLeavesAReplayThatPlays(t *testing.T) {
	var unlimited syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &unlimited); err != nil {
		t.Fatal(err)
	}
	inStudio(t, Options{}, func(s *studio) {
		limit := func(l syscall.Rlimit) {
			if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &l); err != nil {
				s.Fatal(err)
			}
		}
		match, rec := newSkirmish(4), s.Record()
		var seen witness
		limit(syscall.Rlimit{Cur: 5000, Max: unlimited.Max})
		s.film(match, 20, rec.Tap, seen.tap)
		limit(syscall.Rlimit{Cur: 10, Max: unlimited.Max})
		s.film(match, 2*retryAfter, rec.Tap)
		problem := rec.Problem()
		limit(unlimited)

		all := s.replays()
		if problem == nil || len(all) != 1 || all[0].Frames < 100 {
			s.Fatalf("%d replays; the problem is %v", len(all), problem)
		}
		checkPlays(s.T, all[0], seen[:all[0].Frames])
		if s.film(match, retryAfter+1, rec.Tap); len(s.replays()) != 2 || rec.Problem() != nil {
			s.Errorf("recording did not resume: %v", rec.Problem())
		}
	})
}
