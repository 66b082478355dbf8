package audio

import (
	"tankarena/assets/sounds"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/world"
)

// memory is what the last view showed, for the sounds that mark a change.
type memory struct {
	setup     *game.Setup
	roundOver bool
	reloading bool
	places    [game.MaxTanks + 1]place // by TankID
}

var impactSounds = map[world.Surface]sounds.Sound{
	world.OnGround: sounds.GroundHit,
	world.OnWater:  sounds.Splash,
	world.OnTree:   sounds.TreeHit,
	world.OnSphere: sounds.Ricochet,
	world.OnTank:   sounds.Ricochet,
}

func (m *Mixer) soundEvent(event *netplay.Event, self game.TankID) {
	at, own := place{event.Dimension, event.Position}, self != game.Nobody && event.Tank == self
	switch event.Kind {
	case netplay.Fired:
		m.playAt(sounds.Shot, at)
	case netplay.Struck:
		if event.Hurt {
			m.playAt(sounds.ArmourHit, at)
		} else if sound, found := impactSounds[event.Surface]; found {
			m.playAt(sound, at)
		}
		if event.Hurt && own {
			m.play(sounds.HitMark)
		}
	case netplay.Destroyed:
		m.playAt(sounds.Explosion, at)
	case netplay.Jumped:
		if own {
			m.play(sounds.Portal)
		} else if left := m.last.places[event.Tank]; at.dimension != m.ears.dimension {
			m.playAt(sounds.Portal, left)
		} else {
			m.playAt(sounds.Portal, at)
		}
	case netplay.Said:
		m.play(sounds.Chat)
	}
}

// soundChanges plays the cues that no event announces. After a cut it only takes note.
func (m *Mixer) soundChanges(view *netplay.View, cut bool) {
	self := view.Tank(view.Self)
	alive := self != nil && self.Tank.Alive()
	reloading := alive && self.Tank.Reload > 0
	if !cut && alive && m.last.reloading && !reloading {
		m.play(sounds.Reloaded)
	}
	if round := &view.Round; !cut && round.Over() && !m.last.roundOver {
		if self == nil && round.Winner != game.Nobody || self != nil && round.WonBy(&self.Profile) {
			m.play(sounds.Win)
		} else {
			m.play(sounds.Loss)
		}
	}

	m.last.setup, m.last.roundOver, m.last.reloading = view.Setup, view.Round.Over(), reloading
	for i := range view.Tanks {
		m.last.places[view.Tanks[i].ID] = placeOf(&view.Tanks[i])
	}
}

// play starts a sound in the listener's head.
func (m *Mixer) play(sound sounds.Sound) {
	m.start(effect{sound: sound, pitch: 1})
}

// playAt starts a sound in the world, never at quite the same pitch twice.
func (m *Mixer) playAt(sound sounds.Sound, from place) {
	m.start(effect{sound: sound, pitch: 0.92 + 0.16*m.random.Float32(), from: from, placed: true})
}

func (m *Mixer) start(fresh effect) {
	fresh.playing = true
	fresh.aim(&m.ears)
	m.effects.start(fresh, m.bank)
}
