package feed

import (
	"bytes"
	"crypto/sha256"
	"crypto/subtle"
	"slices"
	"sync"
	"time"

	pb "tankarena/proto"
	"tankarena/shared/wire"
)

// Directory is what a server or a relay has to watch.
type Directory interface {
	Channels() []*Channel
	Channel(name string) *Channel // nil if there is none
}

// Channel is a match as spectators may see it: behind the spectator delay, if there is one.
//
// It shares its owner's lock, so that without a delay it can show the owner's own stream.
// Audience, Publish, Watched, Hide and End are for the owner, who holds the lock; the rest take it.
type Channel struct {
	Audience Audience

	name     string
	password string
	delay    time.Duration
	lock     sync.Locker
	ended    chan struct{}

	shown   *wire.Stream // nil until a frame has come through
	held    [][]byte     // messages that wait out the delay, oldest first
	delayed wire.Stream
	taps    []*wire.Tap
}

// NewChannel returns a channel with no frame yet. An empty password leaves it open.
func NewChannel(name, password string, delay time.Duration, lock sync.Locker) *Channel {
	return &Channel{name: name, password: password, delay: delay, lock: lock, ended: make(chan struct{})}
}

// Name returns the match's name.
func (c *Channel) Name() string { return c.name }

// Delay returns how far behind the match the channel is.
func (c *Channel) Delay() time.Duration { return c.delay }

// Locked reports whether the match has a password.
func (c *Channel) Locked() bool { return c.password != "" }

// Admits reports whether a password opens the match.
func (c *Channel) Admits(password string) bool { return CheckPassword(c.password, password) == nil }

// CheckPassword refuses a given password unless it is the wanted one, or none is wanted.
func CheckPassword(wanted, given string) *wire.Goodbye {
	// Hashing first hides the length, too, from a timing attack.
	wantedSum, givenSum := sha256.Sum256([]byte(wanted)), sha256.Sum256([]byte(given))
	switch {
	case wanted == "" || subtle.ConstantTimeCompare(wantedSum[:], givenSum[:]) == 1:
		return nil
	case given == "":
		return wire.Refuse(pb.Cause_CAUSE_PASSWORD, "the match needs a password")
	}
	return wire.Refuse(pb.Cause_CAUSE_PASSWORD, "the password is wrong")
}

// Spectators returns how many clients watch.
func (c *Channel) Spectators() int {
	c.lock.Lock()
	defer c.lock.Unlock()
	return c.Audience.Len()
}

// Look calls see with the stream as it stands, unless no frame has come through yet.
// The match waits meanwhile, so see should copy what it needs and return.
func (c *Channel) Look(see func(*wire.Stream)) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.shown != nil {
		see(c.shown)
	}
}

// Watch calls tap for each frame until stop. The match waits meanwhile, and tap may not call the channel.
func (c *Channel) Watch(tap wire.Tap) (stop func()) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.taps = append(c.taps, &tap)
	return func() {
		c.lock.Lock()
		defer c.lock.Unlock()
		c.taps = slices.DeleteFunc(c.taps, func(other *wire.Tap) bool { return other == &tap })
	}
}

// Ended is closed when the match is gone.
func (c *Channel) Ended() <-chan struct{} { return c.ended }

// Watched reports whether any client or tap follows the channel.
func (c *Channel) Watched() bool { return c.Audience.Len()+len(c.taps) > 0 }

// Publish takes the match's next frame, and passes on the one that is due.
func (c *Channel) Publish(public []byte, after *wire.Stream) {
	if c.delay > 0 {
		if public, after = c.hold(public), &c.delayed; public == nil {
			c.Audience.Broadcast(nil, nil)
			return
		}
	}
	c.shown = after
	c.Audience.Broadcast(public, after)
	for _, tap := range c.taps {
		(*tap)(public, after)
	}
}

func (c *Channel) hold(public []byte) (due []byte) {
	c.held = append(c.held, bytes.Clone(public))
	if wire.TickTime(int64(len(c.held)-1)*wire.FrameTicks) < c.delay {
		return nil
	}
	due, c.held[0], c.held = c.held[0], nil, c.held[1:]
	if _, err := c.delayed.Apply(due); err != nil {
		panic(err) // the owner's stream has taken the same messages
	}
	return due
}

// Hide stops Look from showing a stream that has failed, until the next Publish.
func (c *Channel) Hide() { c.shown = nil }

// End says goodbye to the spectators. It is called once.
func (c *Channel) End(goodbye *wire.Goodbye) {
	c.Audience.Close(goodbye)
	close(c.ended)
}
