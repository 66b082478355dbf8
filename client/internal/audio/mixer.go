// Package audio plays a match as it is heard from the camera.
package audio

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"sync"

	"tankarena/assets/sounds"
	"tankarena/client/internal/camera"
	"tankarena/client/netplay"
)

// Volumes are slider positions from 0 to 1. Half way is a quarter of the amplitude,
// which the ear takes for about half as loud.
type Volumes struct{ Master, Effects, Engine float32 }

// DefaultVolumes returns the mix as it was balanced, with room to turn it up.
func DefaultVolumes() Volumes { return Volumes{Master: 0.8, Effects: 1, Engine: 1} }

// staleBlocks is how long engines run on without an Update: half a second.
const staleBlocks = sounds.Rate / 2 / blockFrames

// Mixer turns views into sound. Its methods are safe from any goroutine and never wait for the device.
type Mixer struct {
	stop func()

	mu          sync.Mutex
	bank        *sounds.Bank // nil while there is no device to play on
	volumes     Volumes      // as amplitudes
	paused      bool
	ears        listener
	last        memory
	sinceUpdate int // blocks
	random      *rand.Rand
	effects     effects
	engines     engines
	limiter     limiter
}

func newMixer() *Mixer {
	m := &Mixer{random: rand.New(rand.NewPCG(1, 1))}
	m.SetVolumes(DefaultVolumes())
	return m
}

// Update sounds a view's events and engines. Call it once for each frame that shows a match.
func (m *Mixer) Update(view *netplay.View, cam camera.Camera) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.bank == nil {
		return
	}
	right, _, forward := cam.Basis()
	m.ears, m.sinceUpdate = listener{place{cam.Dimension, cam.Eye}, right, forward}, 0

	cut := view.Skipped || view.Setup != m.last.setup
	if cut {
		m.effects.releaseAll()
	}
	m.effects.follow(&m.ears)
	m.engines.follow(view, &m.ears)
	for i := range view.Events {
		m.soundEvent(&view.Events[i], view.Self)
	}
	m.soundChanges(view, cut)
}

// Click plays the sound of a menu, even while paused.
func (m *Mixer) Click() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.bank != nil {
		m.play(sounds.Click)
	}
}

// SetPaused silences the match, or lets its sounds go on from where they stopped.
func (m *Mixer) SetPaused(paused bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.paused = paused
}

// SetVolumes takes effect at once, on sounds already playing too.
func (m *Mixer) SetVolumes(v Volumes) {
	amplitude := func(slider float32) float32 { return unit(slider) * unit(slider) }
	m.mu.Lock()
	defer m.mu.Unlock()
	m.volumes = Volumes{amplitude(v.Master), amplitude(v.Effects), amplitude(v.Engine)}
}

// unit clamps to 0..1, and takes NaN for 0.
func unit(value float32) float32 {
	if value > 0 {
		return min(value, 1)
	}
	return 0
}

func (m *Mixer) setBank(bank *sounds.Bank) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.bank = bank
}

// mix makes the next block.
func (m *Mixer) mix(out *block) {
	m.mu.Lock()
	defer m.mu.Unlock()
	*out = block{}
	if m.bank == nil {
		return
	}
	if m.sinceUpdate++; m.sinceUpdate == staleBlocks {
		m.engines.hush()
	}
	engineVolume := m.volumes.Engine
	if m.paused {
		engineVolume = 0
	}
	m.engines.mix(out, m.bank, engineVolume)
	m.effects.mix(out, m.bank, m.volumes.Effects, m.paused)
	m.limiter.pass(out, m.volumes.Master)
}

const frameBytes = 2 * 4

// stream is the mix as stereo little-endian floats, without end.
type stream struct {
	mixer   *Mixer
	encoded [blockFrames * frameBytes]byte
	unread  []byte
}

// Read gives at most one block. oto asks for a whole buffer whenever its own is
// not quite full, and would otherwise hold up to twice as much as it was told to.
func (s *stream) Read(p []byte) (int, error) {
	if len(s.unread) == 0 {
		var mixed block
		s.mixer.mix(&mixed)
		s.unread = s.encoded[:0]
		for _, frame := range &mixed {
			s.unread = binary.LittleEndian.AppendUint32(s.unread, math.Float32bits(frame[0]))
			s.unread = binary.LittleEndian.AppendUint32(s.unread, math.Float32bits(frame[1]))
		}
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}
