// Package replay stores a match's public messages in a file, and reads them back in any
// order. docs/replays.md describes the format.
package replay

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"sync"
	"time"

	"tankarena/shared/wire"
)

// Version is the format's, which includes that of the frames. Every release reads all earlier ones.
const Version = 1

// Extension ends the name of a replay file.
const Extension = ".tankreplay"

// Why a file cannot be played. Each reads on from the file's name.
var (
	ErrNotReplay = errors.New("is not a Tank Arena replay")
	ErrDamaged   = errors.New("is damaged")
	ErrNewer     = errors.New("is from a newer version of Tank Arena")
)

const (
	magic      = "TANKPLAY"
	headerSize = len(magic) + 2 + 8 + 4 // with the version, the start time and a checksum
	prefixSize = 4 + 4 + 4              // of a chunk: its body's length and checksum, and a checksum of those

	keyframeEvery = 5 * wire.FrameRate // frames

	// These bound the reader's memory and the work of a seek, whatever a file holds.
	maxFrames    = 12 * 60 * 60 * wire.FrameRate
	fullChunk    = 64 << 10 // bytes of messages after which a chunk takes no more
	maxChunk     = fullChunk + 2*wire.MaxServerMessage + 1<<10
	maxChunkBody = maxChunk + maxChunk/8
)

// chunkKind is the first byte of a chunk's body.
type chunkKind byte

const (
	setupChunk chunkKind = 'S' // one message: the map and rules from here on
	entryChunk chunkKind = 'K' // a keyframe, read only after a seek, and then frames
	moreChunk  chunkKind = 'F' // frames
	endChunk   chunkKind = 'E' // the recording was closed
)

// Highlight is a set of things that happened in one frame.
type Highlight byte

const (
	EnemyDestroyed Highlight = 1 << iota
	PlayerDestroyed
	RoundWon
)

// chunk is the unit of writing. All but its messages can be read without inflating it.
type chunk struct {
	kind     chunkKind
	frames   int    // at most keyframeEvery
	marks    []byte // pairs of a frame within the chunk and its Highlight
	messages []byte // each after its length; deflated in the file
	torn     bool   // the file ends inside it, and it has been inflated as far as it goes
}

func (c *chunk) add(message []byte) {
	c.messages = append(binary.AppendUvarint(c.messages, uint64(len(message))), message...)
}

// take removes the first message.
func (c *chunk) take() (message []byte, ok bool) {
	length, n := binary.Uvarint(c.messages)
	if n <= 0 || length > uint64(len(c.messages)-n) {
		return nil, false
	}
	message, c.messages = c.messages[n:n+int(length)], c.messages[n+int(length):]
	return message, true
}

var order = binary.LittleEndian

// sealed returns some bytes followed by their checksum.
func sealed(data []byte) []byte { return order.AppendUint32(data, crc32.ChecksumIEEE(data)) }

func isSealed(data []byte) bool {
	end := len(data) - 4
	return crc32.ChecksumIEEE(data[:end]) == order.Uint32(data[end:])
}

func header(version uint16, started time.Time) []byte {
	return sealed(order.AppendUint64(order.AppendUint16([]byte(magic), version), uint64(started.Unix())))
}

// A compressor is most of a megabyte, so recordings share them.
var compressors = sync.Pool{New: func() any {
	compressor, _ := flate.NewWriter(nil, flate.DefaultCompression) // only a bad level fails
	return compressor
}}

// appendTo appends the chunk as it is stored.
func (c *chunk) appendTo(file []byte) []byte {
	body := bytes.NewBuffer(append([]byte{byte(c.kind), byte(c.frames), byte(len(c.marks) / 2)}, c.marks...))
	if len(c.messages) > 0 {
		compressor := compressors.Get().(*flate.Writer)
		compressor.Reset(body)
		_, _ = compressor.Write(c.messages) // a Buffer takes everything
		_ = compressor.Close()
		compressors.Put(compressor)
	}
	prefix := order.AppendUint32(order.AppendUint32(nil, uint32(body.Len())), crc32.ChecksumIEEE(body.Bytes()))
	return append(append(file, sealed(prefix)...), body.Bytes()...)
}

// ending is the last bytes of a replay that was closed.
var ending = (&chunk{kind: endChunk}).appendTo(nil)

// chunkReader reads chunks, reusing its memory: each is valid until the next.
type chunkReader struct {
	prefix   [prefixSize]byte
	body     []byte
	inflater io.Reader
	inflated bytes.Buffer
}

// summarySize is the bytes at the start of a body: its kind, and its numbers of frames and marks.
const summarySize = 3

// read returns the next chunk, still deflated, and its size in the file. The error is
// io.EOF or io.ErrUnexpectedEOF if the file ends before any frame of it.
func (r *chunkReader) read(file io.Reader) (c chunk, size int64, err error) {
	if _, err := io.ReadFull(file, r.prefix[:]); err != nil {
		return c, 0, err
	}
	length := order.Uint32(r.prefix[:])
	if !isSealed(r.prefix[:]) || length < summarySize || length > maxChunkBody {
		return c, 0, ErrDamaged
	}
	if cap(r.body) < int(length) {
		r.body = make([]byte, 2*length)
	}
	body := r.body[:length]
	size = prefixSize + int64(length)
	if n, err := io.ReadFull(file, body); err != nil {
		if c = r.salvage(body[:n]); c.frames > 0 && errors.Is(err, io.ErrUnexpectedEOF) {
			return c, size, nil
		}
		return c, 0, err
	}
	c, whole := parseBody(body)
	if !whole || crc32.ChecksumIEEE(body) != order.Uint32(r.prefix[4:]) {
		return c, 0, ErrDamaged
	}
	return c, size, nil
}

func parseBody(body []byte) (c chunk, whole bool) {
	if len(body) < summarySize || len(body) < summarySize+2*int(body[2]) {
		return c, false
	}
	marksEnd := summarySize + 2*int(body[2])
	return chunk{kind: chunkKind(body[0]), frames: int(body[1]), marks: body[summarySize:marksEnd], messages: body[marksEnd:]}, true
}

// salvage returns the whole frames at the start of a body that was cut off.
func (r *chunkReader) salvage(body []byte) chunk {
	// No checksum covers this, so zeros that a power cut may have left are not taken for data.
	c, _ := parseBody(bytes.TrimRight(body, "\x00"))
	_ = r.inflate(&c) // it fails at the cut, with all before that inflated
	c.messages, c.torn = r.inflated.Bytes(), true

	rest, whole := c, 0
	if c.kind == entryChunk {
		whole-- // its first message is no frame of its own
	}
	for _, ok := rest.take(); ok; _, ok = rest.take() {
		whole++
	}
	c.frames = min(c.frames, max(whole, 0))
	for len(c.marks) > 0 && int(c.marks[len(c.marks)-2]) >= c.frames {
		c.marks = c.marks[:len(c.marks)-2]
	}
	return c
}

func (r *chunkReader) inflate(c *chunk) error {
	if c.torn {
		return nil
	}
	deflated := bytes.NewReader(c.messages)
	if r.inflater == nil {
		r.inflater = flate.NewReader(deflated)
	} else if err := r.inflater.(flate.Resetter).Reset(deflated, nil); err != nil {
		return err
	}
	r.inflated.Reset()
	if n, err := r.inflated.ReadFrom(io.LimitReader(r.inflater, maxChunk+1)); err != nil || n > maxChunk {
		return ErrDamaged
	}
	c.messages = r.inflated.Bytes()
	return nil
}
