package replay

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"sort"

	"tankarena/shared/wire"
)

// Reader plays a replay through the live decoder. Its errors are sentences that name the file.
type Reader struct {
	Contents
	// Stream is the match at Frame, just as a spectator's decoder held it.
	Stream wire.Stream
	Frame  int

	name   string
	file   io.ReaderAt
	chunks chunkReader
	chunk  chunk // what is left of the current one
	offset int64 // of that chunk
	next   int64 // offset
	setup  int64 // offset of the one that Stream holds
}

// Open opens a replay at its first frame. The error is ErrNotReplay, ErrDamaged or
// ErrNewer if that is the cause. A file that was cut short plays as far as it goes.
func Open(path string) (*Reader, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s %w: it is a folder or a device", path, ErrNotReplay)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s %w", path, unreadable(err))
	}
	r, err := newReader(path, file)
	if err != nil {
		_ = file.Close()
	}
	return r, err
}

func newReader(name string, file io.ReaderAt) (*Reader, error) {
	r := &Reader{name: name, file: file}
	if err := r.scan(r.from(0)); err != nil {
		return nil, fmt.Errorf("%s %w", name, err)
	}
	if err := r.Seek(0); err != nil {
		return nil, err
	}
	return r, nil
}

// Close releases the file.
func (r *Reader) Close() {
	if file, ok := r.file.(io.Closer); ok {
		_ = file.Close() // it was only read
	}
}

// Next moves on by one frame. It returns io.EOF at the last.
func (r *Reader) Next() error {
	if r.Frame+1 >= r.Frames {
		return io.EOF
	}
	return r.explain(r.advance())
}

// Seek moves to a frame, or to the nearest that there is.
func (r *Reader) Seek(frame int) error {
	frame = min(max(frame, 0), r.Frames-1)
	err := r.enter(r.entries[sort.Search(len(r.entries), func(i int) bool { return r.entries[i].frame > frame })-1])
	for err == nil && r.Frame < frame {
		err = r.advance()
	}
	return r.explain(err)
}

// MapStart returns the frame at which the current map came on.
func (r *Reader) MapStart() int {
	return r.entries[sort.Search(len(r.entries)-1, func(i int) bool { return r.entries[i].setup >= r.setup })].frame
}

// enter gets ready to advance to an entry's first frame.
func (r *Reader) enter(e entry) error {
	r.Frame = e.frame - 1
	if e.setup != r.setup {
		if err := r.load(e.setup, true); err != nil {
			return err
		}
	}
	return r.load(e.offset, true)
}

func (r *Reader) advance() error {
	for r.chunk.frames == 0 {
		if err := r.load(r.next, false); err != nil {
			return err
		}
	}
	message, _ := r.chunk.take()
	if hasFrame, _ := r.Stream.Apply(message); !hasFrame {
		return ErrDamaged
	}
	r.chunk.frames--
	r.Frame++
	return nil
}

// load reads the chunk at an offset, up to its first frame.
func (r *Reader) load(offset int64, seeking bool) (err error) {
	var size int64
	r.offset = offset
	if r.chunk, size, err = r.chunks.read(r.from(offset)); err != nil {
		return err
	}
	r.next = offset + size
	if err := r.chunks.inflate(&r.chunk); err != nil || r.chunk.kind == moreChunk {
		return err
	}
	lead, whole := r.chunk.take()
	if r.chunk.kind == setupChunk {
		r.setup = offset
	} else if whole && !seeking {
		return nil
	}
	if _, err := r.Stream.Apply(lead); err != nil || !whole {
		r.setup = 0
		return ErrDamaged
	}
	return nil
}

func (r *Reader) from(offset int64) io.Reader {
	return io.NewSectionReader(r.file, offset, math.MaxInt64-offset)
}

func (r *Reader) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.As(err, new(*fs.PathError)):
		err = unreadable(err)
	default:
		err = damagedAt(r.Frame+1, r.offset)
	}
	return fmt.Errorf("%s %w", r.name, err)
}

func unreadable(err error) error { return fmt.Errorf("cannot be read: %w", cause(err)) }

// cause returns what the system said, without the call and the path.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
