package audio

// ceiling is the highest sample that leaves the mixer, at -1 dB.
const ceiling = 0.89

// limiter turns a loud mix down rather than let it clip. It holds the sound back by
// one block, so that the gain is already down when a peak arrives.
type limiter struct {
	held     block
	heldPeak float32
	duck     float32 // the share by which the mix is turned down
	gain     float32 // at the end of the last block, with the volume
}

// pass swaps a block for the one before it, limited and at a volume of at most 1.
func (l *limiter) pass(b *block, volume float32) {
	const recovery = 0.008 // per block: a third of a second

	var peak float32
	for _, frame := range b {
		peak = max(peak, frame[0], -frame[0], frame[1], -frame[1])
	}
	if l.duck *= 1 - recovery; l.duck < silent {
		l.duck = 0
	}
	l.duck = max(l.duck, 1-ceiling/max(peak, l.heldPeak, ceiling))

	// Both ends of the ramp are safe for the held block, so all of it is.
	from, to := l.gain, (1-l.duck)*volume
	for i, frame := range l.held {
		gain := from + (to-from)*float32(i+1)/blockFrames
		l.held[i], b[i] = b[i], [2]float32{frame[0] * gain, frame[1] * gain}
	}
	l.gain, l.heldPeak = to, peak
}
