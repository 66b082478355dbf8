package replay

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"tankarena/shared/wire"
)

// checkPlays checks that a replay holds just these frames, played through and after seeks.
func checkPlays(t *testing.T, r *Reader, want witness) {
	t.Helper()
	if r.Frames != len(want) {
		t.Fatalf("%d frames, want %d", r.Frames, len(want))
	}
	check := func(frame int, err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("frame %d: %v", frame, err)
		}
		if got := describe(&r.Stream); r.Frame != frame || got != want[frame] {
			t.Fatalf("frame %d is frame %d:\n%s, want\n%s", frame, r.Frame, got, want[frame])
		}
	}
	check(0, r.Seek(0))
	for frame := 1; frame < len(want); frame++ {
		check(frame, r.Next())
	}
	if err := r.Next(); !errors.Is(err, io.EOF) {
		t.Fatalf("past the end: %v", err)
	}
	frames := rand.New(rand.NewPCG(1, 2)).Perm(len(want))[:min(len(want), 20)]
	for _, e := range r.entries {
		frames = append(frames, max(e.frame-1, 0), min(e.frame, len(want)-1))
	}
	for _, frame := range frames {
		check(frame, r.Seek(frame))
		if frame+1 < len(want) {
			check(frame+1, r.Next())
		}
	}
}

func TestReplayShowsWhatWasSeenAcrossMaps(t *testing.T) {
	match, tape := newSkirmish(4), newTape()
	var seen witness
	for _, stretch := range []struct {
		name   string
		frames int
	}{{"island", 2*keyframeEvery + 7}, {"canyons", keyframeEvery}, {"island", 40}} {
		match.moveTo(loadMap(t, stretch.name))
		match.play(stretch.frames/2, tape.Tap, seen.tap)
		tape.flush(t)
		match.play(stretch.frames-stretch.frames/2, tape.Tap, seen.tap)
	}
	r := mustRead(t, tape.flush(t))
	checkPlays(t, r, seen)
	if len(r.entries) != 5 || r.Started.Unix() != 1_800_000_000 || r.Version != Version || r.Finished {
		t.Errorf("the contents are %+v", r.Contents)
	}
}

func TestClientRecordsAcrossAReconnect(t *testing.T) {
	match, tape := newSkirmish(3), newTape()
	var client wire.Stream
	var seen witness
	receive := func(message []byte, _ *wire.Stream) {
		if _, err := client.Apply(message); err != nil {
			t.Fatal(err)
		}
		tape.Tap(message, &client)
		seen.tap(message, &client)
	}
	for range 3 {
		match.play(100) // unseen
		server := match.encoder.Stream()
		receive(server.AppendKeyframe(server.AppendSetup(nil)), nil)
		match.play(keyframeEvery-1, receive)
	}
	data := tape.flush(t)
	checkPlays(t, mustRead(t, data), seen)
	if setups := len(chunksOf(t, data, setupChunk)); setups != 1 {
		t.Errorf("the map is stored %d times", setups)
	}
}

// chunksOf returns where the chunks of a kind end.
func chunksOf(t *testing.T, data []byte, kind chunkKind) (ends []int) {
	t.Helper()
	var chunks chunkReader
	for rest := bytes.NewReader(data[headerSize:]); rest.Len() > 0; {
		c, _, err := chunks.read(rest)
		if err != nil {
			t.Fatal(err)
		}
		if c.kind == kind {
			ends = append(ends, len(data)-rest.Len())
		}
	}
	return ends
}

func TestMarksAreKillsAndWins(t *testing.T) {
	match, tape := newSkirmish(6), newTape()
	var want []Mark
	frame := 0
	note := func(_ []byte, after *wire.Stream) {
		mark := Mark{Frame: frame}
		for _, impact := range after.Events.Impacts {
			if impact.Fatal && impact.Victim%3 == 0 {
				mark.Highlight |= EnemyDestroyed
			} else if impact.Fatal {
				mark.Highlight |= PlayerDestroyed
			}
		}
		if frame == 400 {
			mark.Highlight |= RoundWon
		}
		if frame++; mark.Highlight != 0 {
			want = append(want, mark)
		}
	}
	match.play(400, tape.Tap, note)
	match.now.Round.NextAt = 9999
	match.play(200, tape.Tap, note)
	if got := mustRead(t, tape.flush(t)).Marks; len(want) < 10 || !slices.Equal(got, want) {
		t.Errorf("the marks are %v, want %v", got, want)
	}
}

// shortReplay returns a finished replay, its frames, and how many are whole at each flush.
func shortReplay(t testing.TB) (data []byte, seen witness, framesAt map[int]int) {
	match, tape, framesAt := newSkirmish(2), newTape(), map[int]int{}
	for range 4 {
		match.play(8, tape.Tap, seen.tap)
		framesAt[len(tape.flush(t))] = len(seen)
	}
	return append(tape.Bytes(), ending...), seen, framesAt
}

// index is Open without the decoding of the map, which would be most of the time below.
func index(data []byte) (c Contents, err error) {
	err = c.scan(bytes.NewReader(data))
	return c, err
}

func TestCutAtAnyBytePlaysItsWholeFrames(t *testing.T) {
	data, seen, framesAt := shortReplay(t)
	whole, played, salvaged := 0, 0, 0
	for size := 1; size <= len(data); size++ {
		whole = max(whole, framesAt[size])
		c, err := index(data[:size])
		switch {
		case whole == 0 && err != nil:
			if !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), "ends before its first frame") {
				t.Fatalf("cut at %d: %v", size, err)
			}
		case err != nil || c.Frames < max(whole, played) || framesAt[size] > 0 && c.Frames != whole || c.Finished != (size == len(data)):
			t.Fatalf("cut at %d: %+v, after %d frames in whole chunks and %d a byte earlier; %v", size, c, whole, played, err)
		case c.Frames > played || framesAt[size] > 0 || framesAt[size+1] > 0:
			checkPlays(t, mustRead(t, data[:size]), seen[:c.Frames])
			played, salvaged = c.Frames, max(salvaged, c.Frames-whole)
		}
	}
	if salvaged < 5 {
		t.Errorf("at most %d frames of a chunk that was cut were played", salvaged)
	}
}

func TestZerosLeftByAPowerCutAreNoDamage(t *testing.T) {
	data, seen, _ := shortReplay(t)
	data = append(data[:len(data)-len(ending)-20], make([]byte, 4096)...)
	checkPlays(t, mustRead(t, data), seen[:24])
}

func TestAnyChangedByteIsFound(t *testing.T) {
	data, _, _ := shortReplay(t)
	for i := range data {
		want := ErrDamaged
		if i < len(magic) {
			want = ErrNotReplay
		}
		data[i] ^= 0x10
		if _, err := index(data); !errors.Is(err, want) {
			t.Fatalf("byte %d of %d: %v", i, len(data), err)
		}
		data[i] ^= 0x10
	}
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	good, _, _ := shortReplay(t)
	damaged := slices.Clone(good)
	damaged[len(damaged)-40]++
	dir := t.TempDir()
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"empty":   {[]byte{}, "is not a Tank Arena replay: it is empty"},
		"picture": {[]byte("\x89PNG\r\n\x1a\n and so on, for a while"), "is not a Tank Arena replay"},
		"newer":   {append(header(Version+1, time.Now()), "who knows"...), "is from a newer version of Tank Arena: it has format 2, and this game plays up to 1"},
		"damaged": {damaged, "is damaged after 0s of play, at byte "},
		"missing": {nil, "cannot be read: "},
		".":       {nil, "is not a Tank Arena replay: it is a folder"},
	} {
		path := filepath.Join(dir, name)
		if c.data != nil {
			if err := os.WriteFile(path, c.data, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if _, err := Open(path); err == nil || !strings.HasPrefix(err.Error(), path+" "+c.want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestHostileFilesCostLittleMemory(t *testing.T) {
	good, _, _ := shortReplay(t)
	start := good[:chunksOf(t, good, setupChunk)[0]]
	bomb := chunk{kind: entryChunk, frames: 1, messages: make([]byte, 32<<20)}
	long := chunk{kind: moreChunk, frames: 255}
	for name, rest := range map[string][]byte{
		"inflates 1000-fold": bomb.appendTo(nil),
		"claims 4 GB":        append(sealed([]byte{255, 255, 255, 255, 0, 0, 0, 0}), 1),
		"has no keyframes":   long.appendTo(slices.Clone(good[len(start) : len(good)-len(ending)])),
		"lasts for days":     bytes.Repeat((&chunk{kind: entryChunk, frames: keyframeEvery}).appendTo(nil), 20000),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := read(slices.Concat(start, rest))
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, ErrDamaged) || used > 16<<20 {
			t.Errorf("a file that %s: %v, after %d bytes were allocated", name, err, used)
		}
	}
}

// stuckDisk takes nothing until it is closed.
type stuckDisk struct {
	entered, freed chan struct{}
	bytes.Buffer
}

func (d *stuckDisk) Write(data []byte) (int, error) {
	d.entered <- struct{}{}
	<-d.freed
	return d.Buffer.Write(data)
}

func TestTapNeitherWaitsForAStuckDiskNorGrowsWithoutEnd(t *testing.T) {
	disk := &stuckDisk{entered: make(chan struct{}, 3), freed: make(chan struct{})}
	match, w, flushed := newSkirmish(2), NewWriter(disk, time.Now()), make(chan error)
	match.play(10, w.Tap)
	go func() { flushed <- w.Flush() }()
	<-disk.entered
	match.play(10, w.Tap)
	w.backlog += maxBacklog // as if the disk had been stuck for an hour
	match.play(50, w.Tap)
	close(disk.freed)
	if err := errors.Join(<-flushed, w.Flush()); err != nil {
		t.Fatal(err)
	}
	match.play(10, w.Tap)
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	r := mustRead(t, disk.Bytes())
	if err := r.Seek(r.Frames); err != nil || r.Frames != 30 || describe(&r.Stream) != describe(match.encoder.Stream()) {
		t.Errorf("%d frames, ending at tick %d: %v", r.Frames, r.Stream.Snapshot.Tick, err)
	}
}

// FuzzReader takes a file as it is, and also the same bytes as the messages of a chunk
// with good checksums, which no mutation would find.
func FuzzReader(f *testing.F) {
	good, _, _ := shortReplay(f)
	f.Add(good, byte(moreChunk), byte(1))
	match := newSkirmish(2)
	match.play(32)
	var next chunk
	match.play(3, func(public []byte, _ *wire.Stream) { next.add(public) })
	f.Add(next.messages, byte(moreChunk), byte(3))
	f.Fuzz(func(t *testing.T, data []byte, kind, frames byte) {
		added := chunk{kind: chunkKind(kind), frames: int(frames), messages: data}
		for _, file := range [][]byte{data, added.appendTo(slices.Clone(good[:len(good)-len(ending)]))} {
			r, err := read(file)
			for err == nil {
				err = r.Next()
			}
			if r != nil && errors.Is(err, io.EOF) {
				if err := r.Seek(r.Frames / 2); err != nil && !errors.Is(err, ErrDamaged) {
					t.Fatal(err)
				}
			} else if !errors.Is(err, ErrDamaged) && !errors.Is(err, ErrNotReplay) && !errors.Is(err, ErrNewer) {
				t.Fatalf("an error of no known kind: %v", err)
			}
		}
	})
}
