package audio

import (
	"math"

	"tankarena/assets/sounds"
)

// blockFrames is how much is mixed at a time: 2.7 ms. Gains and pitches move a step per block.
const blockFrames = 128

// block is left and right samples.
type block [blockFrames][2]float32

// silent is the gain, -80 dB, below which a fading voice is cut.
const silent = 1e-4

// voice plays one clip. It glides toward what it is asked for, so no change clicks.
type voice struct {
	sound   sounds.Sound
	playing bool
	cursor  float64 // in samples of the clip
	pitch   float32
	want    hearing
	gain    [2]float32
	smooth  float32 // state of the filter that dulls it
}

func (v *voice) audible() bool { return v.gain != [2]float32{} }

// mix adds the next block, at a volume. A voice that has faded to silence keeps its place.
func (v *voice) mix(out *block, clip []float32, volume float32) {
	from := v.gain
	for ear, want := range v.want.gain {
		want *= volume
		if v.cursor == 0 && !v.sound.Loops() {
			from[ear] = want // the clip has its own attack, which a glide would blunt
		}
		if v.gain[ear] = from[ear] + (want-from[ear])*0.2; v.gain[ear] < silent && want < silent {
			v.gain[ear] = 0
		}
	}
	if !v.audible() && from == v.gain {
		return
	}

	left, right := from[0], from[1]
	leftStep, rightStep := (v.gain[0]-left)/blockFrames, (v.gain[1]-right)/blockFrames
	cursor, smooth, length := v.cursor, v.smooth, float64(len(clip))
	for i := range out {
		if cursor >= length {
			if !v.sound.Loops() {
				*v = voice{}
				return
			}
			cursor = math.Mod(cursor, length)
		}
		index := int(cursor)
		next := index + 1
		if next == len(clip) {
			next = 0
		}
		sample := clip[index] + (clip[next]-clip[index])*float32(cursor-float64(index))
		smooth += (sample - smooth) * v.want.clarity
		left, right, cursor = left+leftStep, right+rightStep, cursor+float64(v.pitch)
		out[i][0] += smooth * left
		out[i][1] += smooth * right
	}
	v.cursor, v.smooth = cursor, smooth
}
