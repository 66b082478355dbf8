package replay

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"tankarena/shared/wire"
)

// studio records skirmishes into a folder, on the clock of a synctest bubble.
type studio struct {
	*testing.T
	*Archive
	dir string
	log bytes.Buffer
}

func inStudio(t *testing.T, options Options, test func(*studio)) {
	synctest.Test(t, func(t *testing.T) {
		s := &studio{T: t, dir: filepath.Join(t.TempDir(), "new", "replays")}
		options.Dir, options.Log = s.dir, slog.New(slog.NewTextHandler(&s.log, nil))
		var err error
		if s.Archive, err = NewArchive(options); err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		test(s)
	})
}

// film plays a match for some seconds, and lets the recorder catch up.
func (s *studio) film(match *skirmish, seconds int, taps ...wire.Tap) {
	for range seconds {
		match.play(wire.FrameRate, taps...)
		time.Sleep(time.Second)
		synctest.Wait()
	}
}

// replays opens every replay in the folder, oldest first.
func (s *studio) replays() (all []*Reader) {
	s.Helper()
	synctest.Wait()
	paths, _ := filepath.Glob(filepath.Join(s.dir, "2*"))
	for _, path := range paths {
		r, err := Open(path)
		if err != nil {
			s.Fatal(err)
		}
		s.Cleanup(r.Close)
		all = append(all, r)
	}
	return all
}

func (s *studio) used() (size int64) {
	files, err := List(s.dir)
	if err != nil {
		s.Fatal(err)
	}
	for _, file := range files {
		size += file.Size
	}
	return size
}

func (s *studio) put(name string, data []byte) string {
	path := filepath.Join(s.dir, name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		s.Fatal(err)
	}
	return path
}

func TestRecordingReachesTheDiskEverySecond(t *testing.T) {
	inStudio(t, Options{}, func(s *studio) {
		match, rec := newSkirmish(3), s.Record()
		var seen witness
		s.film(match, 3, rec.Tap, seen.tap)
		checkPlays(s.T, s.replays()[0], seen)

		match.play(5, rec.Tap, seen.tap)
		rec.Close()
		r := s.replays()[0]
		checkPlays(s.T, r, seen)
		if !r.Finished || rec.Problem() != nil {
			s.Errorf("finished: %v; %v", r.Finished, rec.Problem())
		}
	})
}

func TestNamesAreSafeAndNothingIsOverwritten(t *testing.T) {
	inStudio(t, Options{}, func(s *studio) {
		s.Record() // a match that never starts leaves no file
		for _, name := range []string{"main", "main", "../../up", "설원"} {
			match, rec := newSkirmish(1), s.Record()
			match.play(2, func(public []byte, after *wire.Stream) {
				after.Setup.Match = name
				rec.Tap(public, after)
			})
			rec.Close()
		}
		var names []string
		for _, r := range s.replays() {
			names = append(names, strings.TrimSuffix(filepath.Base(r.name), Extension)[len("2000-01-01_000000_"):])
		}
		if got := strings.Join(names, " "); got != "main main~2 match 설원" {
			s.Errorf("the files are %s", got)
		}
	})
}

func TestSpentBudgetPausesAndDeletesNothing(t *testing.T) {
	const budget = 20_000
	inStudio(t, Options{Budget: budget}, func(s *studio) {
		old, _, _ := shortReplay(s)
		keeper := s.put("1999-01-01_000000_old"+Extension, old)
		match, rec := newSkirmish(8), s.Record()
		s.film(match, 70, rec.Tap)
		all := s.replays()
		if _, err := os.Stat(keeper); err != nil || len(all) != 1 || !all[0].Finished || s.used() > budget {
			s.Fatalf("%d new replays, %d bytes in all; the old one: %v", len(all), s.used(), err)
		}
		if rec.Problem() == nil || strings.Count(s.log.String(), "budget for replays is spent") != 1 {
			s.Fatalf("the problem is %v, and the log:\n%s", rec.Problem(), &s.log)
		}

		if err := os.Remove(all[0].name); err != nil { // the host makes room
			s.Fatal(err)
		}
		for range retryAfter + 1 {
			if rec.Problem() != nil {
				s.film(match, 1, rec.Tap)
			}
		}
		if len(s.replays()) != 1 || rec.Problem() != nil {
			s.Errorf("recording did not resume: %v", rec.Problem())
		}
	})
}

func TestPruningDeletesOnlyOurOldestFinishedReplays(t *testing.T) {
	const budget = 40_000
	inStudio(t, Options{Budget: budget, Prune: true}, func(s *studio) {
		old, _, _ := shortReplay(s)
		doomed := s.put("1999-01-01_000000_old"+Extension, old)
		keepers := []string{
			s.put("the final"+Extension, old),
			s.put("1999-01-01_000000_crashed"+Extension, old[:len(old)-len(ending)]),
			s.put("1999-01-01_000000_other"+Extension, append([]byte("not a replay"), ending...)),
			s.put("1999-01-01_000000_old.txt", old),
		}
		match, rec := newSkirmish(8), s.Record()
		for range 80 {
			if s.film(match, 1, rec.Tap); s.used() > budget || rec.Problem() != nil {
				s.Fatalf("%d bytes are used: %v", s.used(), rec.Problem())
			}
		}
		for _, path := range append(keepers, doomed) {
			if _, err := os.Stat(path); (err != nil) != (path == doomed) {
				s.Errorf("%s: %v", path, err)
			}
		}
		all := s.replays()
		tick := all[0].Stream.Snapshot.Tick
		for _, r := range all {
			if r.Stream.Snapshot.Tick != tick {
				s.Errorf("%s starts at tick %d, want %d", r.name, r.Stream.Snapshot.Tick, tick)
			}
			tick += int64(r.Frames) * wire.FrameTicks
		}
		if len(all) < 3 || all[0].Stream.Snapshot.Tick < 100 || tick != match.now.Tick+wire.FrameTicks {
			s.Errorf("%d replays run from tick %d to %d", len(all), all[0].Stream.Snapshot.Tick, tick)
		}
	})
}

func TestAFolderThatCannotBeUsedIsRefused(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := NewArchive(Options{Dir: file}); err == nil || !strings.HasPrefix(err.Error(), "replays cannot be saved in "+file+": ") {
		t.Error(err)
	}
}
