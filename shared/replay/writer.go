package replay

import (
	"bytes"
	"io"
	"sync"
	"time"

	"tankarena/shared/game"
	"tankarena/shared/wire"
)

// maxBacklog is how many bytes may wait for a slow disk: over half an hour of a full match.
// Past it, frames are left out until there is room, and the replay jumps over the gap.
const maxBacklog = 8 << 20

// Writer turns a stream of messages into a replay. Tap only fills memory, and may be
// called while another goroutine is in Flush.
type Writer struct {
	out    io.Writer
	header []byte // until it is written

	mutex   sync.Mutex
	waiting []chunk // the last is still being filled
	backlog int
	frames  int

	setup        *game.Setup
	setupMessage []byte
	tick         int64 // of the last frame taken
	roundOver    bool
	sinceEntry   int // frames
}

// NewWriter returns a writer for a match whose recording starts at the given time.
func NewWriter(out io.Writer, started time.Time) *Writer {
	return &Writer{out: out, header: header(Version, started)}
}

// Tap is a wire.Tap. It may start anywhere in a stream.
func (w *Writer) Tap(public []byte, after *wire.Stream) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if after.Setup == nil || len(public) == 0 || w.backlog > maxBacklog || w.frames == maxFrames {
		return
	}
	now := &after.Snapshot
	if after.Key || after.Setup != w.setup || now.Tick != w.tick+wire.FrameTicks {
		public = w.restart(public, after)
	} else if n := len(w.waiting); n == 0 || len(w.waiting[n-1].messages) > fullChunk {
		w.waiting = append(w.waiting, chunk{kind: moreChunk})
	}

	c := &w.waiting[len(w.waiting)-1]
	if highlight := w.highlight(after); highlight != 0 {
		c.marks = append(c.marks, byte(c.frames), byte(highlight))
	}
	c.add(public)
	c.frames++
	w.backlog += len(public)
	w.frames++
	w.tick, w.roundOver = now.Tick, now.Round.Over()
	if w.sinceEntry++; w.sinceEntry == keyframeEvery {
		w.begin(entryChunk, after.AppendKeyframe(nil))
	}
}

// restart begins anew after a gap, and returns the keyframe to go on with.
func (w *Writer) restart(public []byte, after *wire.Stream) []byte {
	if after.Setup != w.setup {
		w.setup, w.setupMessage = after.Setup, after.AppendSetup(nil)
		w.begin(setupChunk, w.setupMessage)
	}
	w.begin(entryChunk, nil)
	w.roundOver = after.Snapshot.Round.Over()
	if keyframe := bytes.TrimPrefix(public, w.setupMessage); after.Key && len(keyframe) > 0 {
		return keyframe
	}
	return after.AppendKeyframe(nil)
}

func (w *Writer) begin(kind chunkKind, message []byte) {
	c := chunk{kind: kind}
	c.add(message)
	w.waiting, w.backlog, w.sinceEntry = append(w.waiting, c), w.backlog+len(message), 0
}

func (w *Writer) highlight(after *wire.Stream) (h Highlight) {
	for i := range after.Events.Impacts {
		impact := &after.Events.Impacts[i]
		switch victim := after.Snapshot.Member(impact.Victim); {
		case !impact.Fatal:
		case victim != nil && victim.Kind == game.Enemy:
			h |= EnemyDestroyed
		default:
			h |= PlayerDestroyed
		}
	}
	if after.Snapshot.Round.Over() && !w.roundOver {
		h |= RoundWon
	}
	return h
}

// Flush compresses what has been tapped and hands it over in one write. The output is
// then a replay that plays to this point. After an error the writer must not be used.
func (w *Writer) Flush() error {
	w.mutex.Lock()
	chunks := w.waiting
	w.waiting, w.backlog = nil, 0
	w.mutex.Unlock()
	if len(chunks) == 0 {
		return nil
	}

	data := w.header
	w.header = nil
	for i := range chunks {
		data = chunks[i].appendTo(data)
	}
	_, err := w.out.Write(data)
	return err
}
