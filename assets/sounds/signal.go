package sounds

import (
	"math"
	"math/rand/v2"
)

// signal gives its next sample each time it is called.
type signal func() float64

func steady(value float64) signal { return func() float64 { return value } }

// glide moves from one value toward another, covering about two thirds of the way in the given time.
func glide(from, to, seconds float64) signal {
	gap, keep := from-to, math.Exp(-1/(seconds*Rate))
	return func() float64 {
		if math.Abs(gap) > 1e-6 { // going on would end in denormals, which are slow
			gap *= keep
		}
		return to + gap
	}
}

// oscillator repeats a wave, whose period is 2π, at a pitch in Hz.
func oscillator(pitch signal, wave func(phase float64) float64) signal {
	var phase float64
	return func() float64 {
		if phase += pitch() * (2 * math.Pi / Rate); phase > 2*math.Pi {
			phase -= 2 * math.Pi
		}
		return wave(phase)
	}
}

func sine(pitch signal) signal { return oscillator(pitch, math.Sin) }

// horn is a brass note. A wave that is bent by its own past grows overtones, most of all as it starts.
func horn(hz float64) signal {
	bite := glide(1.45, 1.1, 0.25)
	var last, beforeLast float64
	return oscillator(glide(hz*0.97, hz, 0.02), func(phase float64) float64 {
		last, beforeLast = math.Sin(phase+bite()*(last+beforeLast)/2), last
		return last
	})
}

// filter is a resonator of two poles, good up to about 8 kHz.
type filter struct{ low, band float64 }

func (f *filter) step(in, hz, sharpness float64) {
	turn := hz * (2 * math.Pi / Rate)
	f.low += turn * f.band
	f.band += turn * (in - f.low - f.band/sharpness)
}

// white is scaled so that what a filter at hz leaves of it is about as loud as a sine.
func white(random *rand.Rand, hz float64) float64 {
	return (random.Float64()*2 - 1) * math.Sqrt(Rate/(2*hz))
}

// rumble is noise below a cutoff in Hz.
func (s *studio) rumble(cutoff signal) signal {
	var f filter
	return func() float64 {
		hz := cutoff()
		f.step(white(s.random, hz), hz, 0.9)
		return f.low
	}
}

// hiss is noise around a pitch in Hz. At a sharpness of 1 it is broad, and at 30 it rings.
func (s *studio) hiss(pitch signal, sharpness float64) signal {
	var f filter
	return func() float64 {
		hz := pitch()
		f.step(white(s.random, hz*sharpness), hz, sharpness)
		return f.band
	}
}
