package sounds

import (
	"math"
	"slices"
	"sync"
	"testing"
)

var testBank = sync.OnceValue(NewBank)

// shareBelow returns the share of a clip's energy that a low-pass at hz lets through.
func shareBelow(clip []float32, hz float64) float64 {
	var f filter
	var low, all float64
	for _, sample := range clip {
		f.step(float64(sample), hz, math.Sqrt2/2)
		low, all = low+f.low*f.low, all+float64(sample*sample)
	}
	return low / all
}

func TestEverySoundIsFullScaleAndCentred(t *testing.T) {
	for sound := range Count {
		clip := testBank()[sound]
		var sum float64
		for _, sample := range clip {
			sum += float64(sample)
		}
		peak, mean := max(slices.Max(clip), -slices.Min(clip)), sum/float64(len(clip))
		if peak != 1 || math.Abs(mean) > 0.005 {
			t.Errorf("%v peaks at %v around %v, want 1 around 0", sound, peak, mean)
		}
	}
}

func TestSoundsStartAndEndWithoutAClick(t *testing.T) {
	for sound := range Count {
		clip := testBank()[sound]
		first, last := float64(clip[0]), float64(clip[len(clip)-1])
		if !sound.Loops() {
			if math.Abs(first) > 1e-3 || math.Abs(last) > 1e-3 {
				t.Errorf("%v runs from %v to %v, want silence at both ends", sound, first, last)
			}
			continue
		}
		var nearby float64
		for i := range 20 {
			nearby = max(nearby, math.Abs(float64(clip[i+1]-clip[i])))
		}
		if math.Abs(first-last) > 1.5*nearby {
			t.Errorf("%v steps by %v at its seam, and by at most %v just after", sound, first-last, nearby)
		}
	}
}

func TestHeavySoundsHaveBassAndCarryOnSmallSpeakers(t *testing.T) {
	for _, sound := range []Sound{Engine, Shot, GroundHit, Explosion} {
		if bass := shareBelow(testBank()[sound], 250); bass < 0.5 || bass > 0.92 {
			t.Errorf("%v has %.0f%% of its energy below 250 Hz, want 50 to 92", sound, 100*bass)
		}
	}
	if bass := shareBelow(testBank()[HitMark], 250); bass > 0.3 {
		t.Errorf("the hit mark has %.0f%% of its energy below 250 Hz, where a shot hides it", 100*bass)
	}
}

func TestSynthesisRepeats(t *testing.T) {
	if !slices.Equal(Splash.synthesise(), testBank()[Splash]) {
		t.Error("two runs made different splashes")
	}
}

func BenchmarkNewBank(b *testing.B) {
	for b.Loop() {
		NewBank()
	}
}
