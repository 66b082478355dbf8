// Package feed hands a match's public messages to all who follow it: players,
// spectators, the web view and relays.
package feed

import (
	"slices"
	"time"

	"tankarena/shared/game"
	"tankarena/shared/wire"
)

// Link is the way to one client. None of its methods waits for the network.
type Link interface {
	Send(message []byte)
	Backlogged() bool
	Close(*wire.Goodbye)
	Ping() time.Duration
}

// maxWhispers is how many wait for a client that is behind; older ones are dropped.
const maxWhispers = 32

// Viewer is a client in an Audience.
type Viewer struct {
	Link     Link
	Envelope wire.Envelope // goes out with the next message

	setup   *game.Setup // the last that it was sent
	current bool        // it has every frame since its last keyframe
}

// Whisper queues a chat line for this client alone.
func (v *Viewer) Whisper(chat game.Chat) {
	whispers := append(v.Envelope.Whispers, chat)
	v.Envelope.Whispers = whispers[max(len(whispers)-maxWhispers, 0):]
}

// Audience is the clients that get the same frames. Its owner does the locking.
type Audience struct {
	viewers   []*Viewer
	envelopes wire.EnvelopeEncoder
	buffer    []byte
}

// Add starts a viewer off with a keyframe at the next Broadcast.
func (a *Audience) Add(v *Viewer) {
	v.current = false
	a.viewers = append(a.viewers, v)
}

// Remove does nothing if the viewer is not there.
func (a *Audience) Remove(v *Viewer) {
	if i := slices.Index(a.viewers, v); i >= 0 {
		a.viewers = slices.Delete(a.viewers, i, i+1)
	}
}

// Len returns the number of viewers.
func (a *Audience) Len() int { return len(a.viewers) }

// Broadcast sends each viewer one message: the public bytes and its envelope. With no
// public bytes, only envelopes go out. A viewer that is behind is passed over, and gets
// a keyframe of the stream once it has caught up.
func (a *Audience) Broadcast(public []byte, after *wire.Stream) {
	var keyframe []byte
	for _, v := range a.viewers {
		if v.Link.Backlogged() {
			v.current = false
			continue
		}
		message := public
		if len(public) > 0 {
			if !v.current {
				if keyframe == nil {
					keyframe = after.AppendKeyframe(nil)
				}
				if message = keyframe; v.setup != after.Setup {
					message = append(after.AppendSetup(nil), keyframe...)
				}
			}
			v.setup, v.current = after.Setup, true
		}
		if !v.Envelope.Empty() {
			message = a.enclose(message, v)
		}
		if len(message) > 0 {
			v.Link.Send(message)
		}
	}
}

// enclose returns a copy of the message with the viewer's envelope, which it empties.
func (a *Audience) enclose(message []byte, v *Viewer) []byte {
	const worthKeeping = 4 << 10 // a buffer that held a map is not
	message = a.envelopes.Append(append(a.buffer[:0], message...), &v.Envelope)
	v.Envelope = wire.Envelope{}
	if cap(message) <= worthKeeping {
		a.buffer = message
	}
	return message
}

// Close says goodbye to every viewer.
func (a *Audience) Close(goodbye *wire.Goodbye) {
	for _, v := range a.viewers {
		v.Link.Close(goodbye)
	}
	a.viewers = nil
}
