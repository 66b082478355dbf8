package sounds

import (
	"math"
	"math/rand/v2"
)

// studio builds one sound in layers.
type studio struct {
	samples []float64
	random  *rand.Rand
}

func samplesIn(seconds float64) int { return int(seconds * Rate) }

// envelope says, in seconds, when a layer starts, and how long it rises, holds and takes to fall to a third.
type envelope struct{ at, rise, hold, fall float64 }

// add mixes in a layer until it has died away.
func (s *studio) add(level float64, layer signal, shape envelope) {
	const inaudible = 0.0005
	rise := samplesIn(shape.rise) + 1
	fallFrom, keep := rise+samplesIn(shape.hold), math.Exp(-1/(shape.fall*Rate))
	samples := s.samples[samplesIn(shape.at):]
	for i, gain := 0, 1.0; i < len(samples) && gain*level > inaudible; i++ {
		if i > fallFrom {
			gain *= keep
		}
		samples[i] += layer() * level * gain * min(float64(i)/float64(rise), 1)
	}
}

// between returns a random number in a range.
func (s *studio) between(low, high float64) float64 { return low + (high-low)*s.random.Float64() }

// scatter calls grain at random times in a span, with a strength that wanes from 1 over it.
func (s *studio) scatter(count int, from, to float64, grain func(at, strength float64)) {
	for range count {
		share := s.random.Float64() * s.random.Float64()
		grain(from+(to-from)*share, (1-share)*(1-share)*s.between(0.3, 1))
	}
}

// clang adds struck steel: overtones out of tune with each other, the higher dying sooner.
func (s *studio) clang(level, hz, at, fall float64) {
	for i, ratio := range []float64{1, 1.47, 2.09, 2.56, 3.39, 4.21, 5.63, 7.12} {
		order := 1 + 0.45*float64(i)
		s.add(level/order, sine(steady(hz*ratio*s.between(0.98, 1.02))), envelope{at: at, rise: 0.0005, fall: fall / order})
	}
}

// bubble adds a drop of water, whose note rises as it closes.
func (s *studio) bubble(level, at float64) {
	hz := s.between(350, 1700)
	s.add(level, sine(glide(hz, hz*1.7, 0.04)), envelope{at: at, rise: 0.002, fall: 12 / hz})
}

// drive squashes the peaks, which adds weight, and overtones by which small speakers carry the bass.
func (s *studio) drive(amount float64) {
	scale := amount / s.peak()
	for i, sample := range s.samples {
		s.samples[i] = math.Tanh(sample * scale)
	}
}

// echo adds the hills' answer: reflections that grow duller, and fall to a third in the given time.
func (s *studio) echo(level, fall float64) {
	wet, line := make([]float64, len(s.samples)), make([]float64, len(s.samples))
	for _, seconds := range []float64{0.0431, 0.0613, 0.0797, 0.1129, 0.1571} {
		delay, keep := samplesIn(seconds), math.Exp(-seconds/fall)
		var dull float64
		for i := delay; i < len(line); i++ {
			dull += 0.25 * (s.samples[i-delay] - line[i-delay] - dull)
			line[i] = dull * keep
			wet[i] += line[i]
		}
		clear(line)
	}
	// Three all-pass stages smear the reflections, which would otherwise flutter.
	for _, seconds := range []float64{0.0047, 0.0113, 0.0229} {
		delay := samplesIn(seconds)
		for i := delay; i < len(line); i++ {
			line[i] = wet[i] + 0.65*line[i-delay]
			wet[i] = line[i-delay] - 0.65*line[i]
		}
		clear(line)
	}
	for i := range wet {
		s.samples[i] += level * wet[i]
	}
}

func (s *studio) peak() (peak float64) {
	for _, sample := range s.samples {
		peak = max(peak, math.Abs(sample))
	}
	return peak
}

// dropOffset removes what is too low to hear, which would only use up headroom.
func (s *studio) dropOffset() {
	const cutoff = 20 // Hz
	var offset float64
	for i, sample := range s.samples {
		offset += (sample - offset) * (2 * math.Pi * cutoff / Rate)
		s.samples[i] -= offset
	}
}

// fadeOut takes the last third down to silence.
func (s *studio) fadeOut() {
	tail := s.samples[len(s.samples)*2/3:]
	for i := range tail {
		left := 1 - float64(i+1)/float64(len(tail))
		tail[i] *= left * left * (3 - 2*left)
	}
}

// closeLoop lays what rings on past the loop's end over its start, so that it repeats without a seam.
func (s *studio) closeLoop() {
	length := samplesIn(loopSeconds)
	for i, sample := range s.samples[length:] {
		s.samples[i] += sample
	}
	s.samples = s.samples[:length]
}
