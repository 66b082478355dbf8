package replay

import (
	"cmp"
	"fmt"
	"os"
	"sync"
	"time"

	"tankarena/shared/wire"
)

const (
	flushEvery  = time.Second // the most that a killed process loses
	retryAfter  = 30          // flushes, once the disk or the budget is full
	longestTake = maxFrames / 2
)

// Recording saves one match. Its own goroutine does all that touches the disk, and no
// trouble there reaches the match: recording pauses, and resumes in a new file when it can.
type Recording struct {
	archive *Archive
	stop    func()

	mutex   sync.Mutex
	take    *take // nil before the first frame, and after a file has ended
	problem error
	pause   int // flushes until the next try
}

// take is one file of a recording.
type take struct {
	*Writer
	archive *Archive
	match   string
	started time.Time
	tapped  int // frames

	file *os.File
	size int64
}

// Record starts a recording. Its file appears within a second of the first frame.
func (a *Archive) Record() *Recording {
	stopped := make(chan struct{})
	r := &Recording{archive: a, stop: sync.OnceFunc(func() { close(stopped) })}
	a.running.Go(func() {
		ticker := time.NewTicker(flushEvery)
		defer ticker.Stop()
		for last := false; !last; {
			select {
			case <-ticker.C:
			case <-stopped:
				last = true
			case <-a.closing:
				last = true
			}
			r.save(last)
		}
	})
	return r
}

// Close ends the recording without waiting for the disk: Archive.Close does that.
func (r *Recording) Close() { r.stop() }

// Problem returns why the recording is paused, as a sentence for the user, or nil.
func (r *Recording) Problem() error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.problem
}

// Tap is a wire.Tap. It only copies into memory.
func (r *Recording) Tap(public []byte, after *wire.Stream) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.pause > 0 || after.Setup == nil {
		return
	}
	if r.take == nil {
		r.take = &take{archive: r.archive, match: after.Setup.Match, started: time.Now()}
		r.take.Writer = NewWriter(r.take, r.take.started)
	}
	r.take.Tap(public, after)
	r.take.tapped++
}

// save writes what has been tapped since the last call.
func (r *Recording) save(last bool) {
	r.mutex.Lock()
	t := r.take
	ends := last || t != nil && t.long()
	if ends {
		r.take = nil
	}
	if r.pause = max(r.pause-1, 0); last {
		r.pause = 1 // for good
	}
	r.mutex.Unlock()
	if t == nil {
		return
	}

	err := t.Flush()
	if err != nil || ends {
		err = cmp.Or(err, t.finish())
	}
	r.report(t, err)
}

func (r *Recording) report(t *take, err error) {
	if err != nil {
		err = fmt.Errorf("the recording is paused: %w", cause(err))
	}
	r.mutex.Lock()
	news := err != nil && r.problem == nil
	if r.problem = err; err != nil {
		r.take, r.pause = nil, retryAfter
	}
	r.mutex.Unlock()
	if news {
		r.archive.options.Log.Warn(err.Error(), "match", t.match, "dir", r.archive.options.Dir)
	}
}

// long reports whether the recording should go on in a new file. Pruning deletes whole
// finished files, so under it no file may be much of the budget.
func (t *take) long() bool {
	options := &t.archive.options
	return t.tapped >= longestTake || options.Prune && options.Budget > 0 && t.size > options.Budget/8
}

// Write adds to the file, making it first if need be.
func (t *take) Write(data []byte) (n int, err error) {
	size, first := int64(len(data)), t.file == nil
	if first {
		size += int64(len(ending))
	}
	if err := t.archive.reserve(size, first); err != nil {
		return 0, err
	}
	if first {
		if t.file, err = t.archive.create(t.match, t.started); err != nil {
			return 0, err
		}
	}
	if n, err = t.file.Write(data); err == nil {
		t.size += int64(n)
		if first {
			t.archive.options.Log.Info("recording", "match", t.match, "file", t.file.Name())
		}
	}
	return n, err
}

// finish closes the file. One that a failed write left torn is first cut back to its last
// whole chunk, and one with nothing to play is taken away again.
func (t *take) finish() error {
	if t.file == nil {
		return nil
	}
	if t.size == 0 {
		return cmp.Or(t.file.Close(), os.Remove(t.file.Name()))
	}
	err := t.file.Truncate(t.size)
	if err == nil {
		_, err = t.file.WriteAt(ending, t.size)
	}
	return cmp.Or(err, t.file.Sync(), t.file.Close())
}
