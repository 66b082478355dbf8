package wire

import (
	"errors"
	"math/bits"
)

// Packed numbers are signed exponential-Golomb codes, high bit first: 0 takes one bit,
// ±1 three, ±2 and ±3 five. A varint's whole byte would triple the size of a frame.

type bitWriter struct {
	bytes   []byte
	pending uint64 // its low `count` bits are not yet in bytes
	count   int
}

func (w *bitWriter) reset() { *w = bitWriter{bytes: w.bytes[:0]} }

func (w *bitWriter) write(value uint64, width int) {
	w.pending = w.pending<<width | value
	for w.count += width; w.count >= 8; w.count -= 8 {
		w.bytes = append(w.bytes, byte(w.pending>>(w.count-8)))
	}
}

func (w *bitWriter) flag(set bool) {
	var bit uint64
	if set {
		bit = 1
	}
	w.write(bit, 1)
}

func (w *bitWriter) number(n int32) {
	code := uint64(uint32(n<<1^n>>31)) + 1
	width := bits.Len64(code)
	w.write(0, width-1)
	w.write(code, width)
}

// finish pads the last byte with zeros.
func (w *bitWriter) finish() []byte {
	w.write(0, -w.count&7)
	return w.bytes
}

// bitReader reads zeros once it has failed, so callers check finish alone.
type bitReader struct {
	bytes  []byte
	next   int // in bits
	failed bool
}

func (r *bitReader) flag() bool {
	if r.next >= 8*len(r.bytes) {
		r.failed = true
		return false
	}
	set := r.bytes[r.next>>3]<<(r.next&7) >= 0x80
	r.next++
	return set
}

func (r *bitReader) number() int32 {
	zeros := 0
	for !r.flag() {
		if zeros++; r.failed || zeros > 32 {
			r.failed = true
			return 0
		}
	}
	code := uint64(1)
	for range zeros {
		code <<= 1
		if r.flag() {
			code++
		}
	}
	zigzag := uint32(code - 1)
	return int32(zigzag>>1) ^ -int32(zigzag&1)
}

func (r *bitReader) finish() error {
	if r.failed || (r.next+7)/8 != len(r.bytes) {
		return errors.New("the packed numbers do not fill their bytes")
	}
	return nil
}
