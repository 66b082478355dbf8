package replay

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"tankarena/shared/wire"
)

// Contents is what is known of a replay without decoding any frame.
type Contents struct {
	Version  int
	Started  time.Time
	Frames   int    // wire.FrameRate to a second; a gap in the recording takes no time
	Marks    []Mark // in order
	Finished bool   // false if it was cut short, or is still being recorded

	entries []entry
}

// Mark is a frame worth finding.
type Mark struct {
	Frame int
	Highlight
}

// entry is a place where reading can start.
type entry struct {
	frame         int   // the first that can be reached from here
	offset, setup int64 // of its chunk, and of the setup in force
}

// scan reads a whole file, checking every checksum. A replay has no index to lose in a
// crash: this builds one at the speed of the disk.
func (c *Contents) scan(file io.Reader) error {
	buffered := bufio.NewReaderSize(file, 256<<10)
	if err := c.scanHeader(buffered); err != nil {
		return err
	}
	var chunks chunkReader
	offset, setup := int64(headerSize), int64(0)
	for {
		chunk, size, err := chunks.read(buffered)
		switch {
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF),
			errors.Is(err, ErrDamaged) && onlyZeros(buffered): // as a power cut can leave
			return c.checkNotEmpty()
		case err != nil && !errors.Is(err, ErrDamaged):
			return unreadable(err)
		case err != nil || c.Finished || !c.add(&chunk, offset, setup):
			return damagedAt(c.Frames, offset)
		case chunk.torn: // if the file is still growing, the rest of it is no chunk's start
			return nil
		}
		if chunk.kind == setupChunk {
			setup = offset
		}
		offset += size
	}
}

func (c *Contents) scanHeader(file io.Reader) error {
	head := make([]byte, headerSize)
	n, err := io.ReadFull(file, head)
	switch {
	case err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
		return unreadable(err)
	case n == 0:
		return fmt.Errorf("%w: it is empty", ErrNotReplay)
	case !bytes.HasPrefix([]byte(magic), head[:min(n, len(magic))]):
		return ErrNotReplay
	case n < headerSize:
		return c.checkNotEmpty()
	case !isSealed(head):
		return damagedAt(0, 0)
	}
	c.Version = int(order.Uint16(head[len(magic):]))
	c.Started = time.Unix(int64(order.Uint64(head[len(magic)+2:])), 0)
	if c.Version > Version {
		return fmt.Errorf("%w: it has format %d, and this game plays up to %d", ErrNewer, c.Version, Version)
	}
	if year := c.Started.UTC().Year(); year < 1 || year > 9999 {
		return damagedAt(0, 0)
	}
	return nil
}

// add takes in a chunk, and reports whether it may stand where it does.
func (c *Contents) add(chunk *chunk, offset, setup int64) bool {
	switch chunk.kind {
	case setupChunk:
		return chunk.frames == 0 && len(chunk.marks) == 0
	case endChunk:
		c.Finished = true
		return chunk.frames == 0
	case entryChunk:
		if n := len(c.entries); n > 0 && c.entries[n-1].frame == c.Frames {
			c.entries = c.entries[:n-1] // a gap came just after a keyframe
		}
		c.entries = append(c.entries, entry{c.Frames, offset, setup})
	case moreChunk:
	default:
		return false
	}
	if len(c.entries) == 0 || setup == 0 {
		return false
	}
	for marks, least := chunk.marks, 0; len(marks) > 0; marks = marks[2:] {
		frame := int(marks[0])
		if frame < least || frame >= chunk.frames {
			return false
		}
		c.Marks, least = append(c.Marks, Mark{c.Frames + frame, Highlight(marks[1])}), frame+1
	}
	c.Frames += chunk.frames
	return c.Frames <= maxFrames && c.Frames-c.entries[len(c.entries)-1].frame <= keyframeEvery
}

func (c *Contents) checkNotEmpty() error {
	if c.Frames == 0 {
		return fmt.Errorf("%w: it ends before its first frame", ErrDamaged)
	}
	return nil
}

// onlyZeros reports whether the rest of a file is some zeros and nothing else.
func onlyZeros(file io.ByteReader) bool {
	for seen := false; ; seen = true {
		if b, err := file.ReadByte(); err != nil || b != 0 {
			return seen && errors.Is(err, io.EOF)
		}
	}
}

func damagedAt(frame int, offset int64) error {
	return fmt.Errorf("%w after %v of play, at byte %d", ErrDamaged, time.Duration(frame/wire.FrameRate)*time.Second, offset)
}
