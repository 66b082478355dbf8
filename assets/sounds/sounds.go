// Package sounds synthesises every sound of the game. Nothing is recorded, and
// each run makes the same samples.
package sounds

import "math/rand/v2"

// Rate is the number of samples in a second.
const Rate = 48000

// Sound names a clip.
type Sound int

const (
	// Loops, which repeat without a seam.
	Engine Sound = iota
	Treads
	Wake

	Shot
	ArmourHit
	GroundHit
	TreeHit
	Ricochet // off a shield, an ally or the sphere
	Splash
	Explosion
	Portal

	Win
	Loss
	HitMark
	Reloaded
	Chat
	Click

	Count // of sounds
)

const (
	loopSeconds = 2
	loopOverlap = 0.6 // seconds for a loop's last grains to ring out
)

var recipes = [Count]struct {
	name    string
	seconds float64
	build   func(*studio)
}{
	Engine:    {"engine", loopSeconds + loopOverlap, engine},
	Treads:    {"treads", loopSeconds + loopOverlap, treads},
	Wake:      {"wake", loopSeconds + loopOverlap, wake},
	Shot:      {"shot", 1.7, shot},
	ArmourHit: {"armour-hit", 1.0, armourHit},
	GroundHit: {"ground-hit", 1.1, groundHit},
	TreeHit:   {"tree-hit", 0.9, treeHit},
	Ricochet:  {"ricochet", 0.8, ricochet},
	Splash:    {"splash", 1.4, splash},
	Explosion: {"explosion", 3.0, explosion},
	Portal:    {"portal", 1.9, portal},
	Win:       {"win", 3.2, win},
	Loss:      {"loss", 2.4, loss},
	HitMark:   {"hit-mark", 0.2, hitMark},
	Reloaded:  {"reloaded", 0.3, reloaded},
	Chat:      {"chat", 0.35, chat},
	Click:     {"click", 0.08, click},
}

func (s Sound) String() string { return recipes[s].name }

// Loops reports whether the sound is made to repeat.
func (s Sound) Loops() bool { return s <= Wake }

// Bank holds every sound as mono samples that peak at 1.
type Bank [Count][]float32

// NewBank synthesises all the sounds.
func NewBank() *Bank {
	var bank Bank
	for sound := range Count {
		bank[sound] = sound.synthesise()
	}
	return &bank
}

func (s Sound) synthesise() []float32 {
	work := studio{make([]float64, samplesIn(recipes[s].seconds)), rand.New(rand.NewPCG(uint64(s), 1))}
	recipes[s].build(&work)
	work.dropOffset()
	if s.Loops() {
		work.closeLoop()
	} else {
		work.fadeOut()
	}

	clip, peak := make([]float32, len(work.samples)), work.peak()
	for i, sample := range work.samples {
		clip[i] = float32(sample / peak)
	}
	return clip
}
