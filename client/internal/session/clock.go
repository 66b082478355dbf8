package session

import (
	"sync"
	"time"
)

// clock is the time that a client shares with its own server. Holding it pauses both.
type clock struct {
	mu      sync.Mutex
	started time.Time // moved on by each hold
	heldAt  time.Time // zero while it runs
}

func (c *clock) now() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.heldAt.IsZero() {
		return time.Since(c.started)
	}
	return c.heldAt.Sub(c.started)
}

func (c *clock) hold(on bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch held := !c.heldAt.IsZero(); {
	case on && !held:
		c.heldAt = time.Now()
	case !on && held:
		c.started, c.heldAt = c.started.Add(time.Since(c.heldAt)), time.Time{}
	}
}
