package audio

import "tankarena/assets/sounds"

const (
	maxEffects = 32 // that sound at once; the faintest gives way to a louder one
	fadeSlots  = 16 // for those that gave way, while they fade
)

// effect is a sound that plays once.
type effect struct {
	voice
	from     place
	placed   bool // otherwise it is heard in the head
	released bool
}

// effects is a fixed pool, so a battle of any size costs the same.
type effects [maxEffects + fadeSlots]effect

func (e *effect) aim(ears *listener) {
	heard := inHead
	if e.placed {
		heard = ears.hear(e.sound, e.from)
	}
	e.want = heard.times(balance[e.sound].level)
}

// weight is how much the effect would be missed. Cues outweigh anything in the world.
func (e *effect) weight(bank *sounds.Bank) float32 {
	left := 1 - float32(e.cursor)/float32(len(bank[e.sound]))
	weight := e.want.loudness() * left * left
	if !e.placed {
		weight += 10
	}
	return weight
}

// release fades the effect out, or drops it if nothing of it has been heard.
func (e *effect) release() {
	e.released, e.playing = true, e.playing && e.audible()
}

func (pool *effects) start(fresh effect, bank *sounds.Bank) {
	if fresh.want.loudness() < silent {
		return
	}
	var faintest *effect
	live, least := 0, fresh.weight(bank)
	for i := range pool {
		if e := &pool[i]; e.playing && !e.released {
			live++
			if weight := e.weight(bank); weight < least {
				faintest, least = e, weight
			}
		}
	}
	if live >= maxEffects {
		if faintest == nil {
			return
		}
		faintest.release()
	}
	for i := range pool {
		if !pool[i].playing {
			pool[i] = fresh
			return
		}
	}
}

// follow keeps each effect at its place as the listener moves.
func (pool *effects) follow(ears *listener) {
	for i := range pool {
		if e := &pool[i]; e.playing {
			if e.aim(ears); e.want.loudness() < silent {
				e.release()
			}
		}
	}
}

// releaseAll ends the sounds of the match.
func (pool *effects) releaseAll() {
	for i := range pool {
		if pool[i].sound != sounds.Click {
			pool[i].release()
		}
	}
}

func (pool *effects) mix(out *block, bank *sounds.Bank, volume float32, paused bool) {
	for i := range pool {
		e := &pool[i]
		if !e.playing {
			continue
		}
		if volume < silent {
			e.release() // or it would wait, and play when the volume comes back
		}
		if e.released || paused && e.sound != sounds.Click {
			e.mix(out, bank[e.sound], 0)
			e.playing = e.playing && (e.audible() || !e.released)
		} else {
			e.mix(out, bank[e.sound], volume)
		}
	}
}
