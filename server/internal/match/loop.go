package match

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// maxCatchUp is the most frames that are played in a row after a pause. The rest of the time is let go.
	maxCatchUp = 4
	// restPoll is how often an empty hub looks for web viewers, who arrive without a Join.
	restPoll = 500 * time.Millisecond
	// matchesPerWorker is what one core plays in a few milliseconds. Waking a second costs more than it saves.
	matchesPerWorker = 32
)

// Run plays the matches until the context ends, and then ends them, telling their clients.
func (h *Hub) Run(ctx context.Context) {
	h.running.Store(true)
	timer := time.NewTimer(0)
	for {
		select {
		case <-ctx.Done():
			h.Close()
			return
		case <-h.wake:
		case <-timer.C:
		}
		timer.Reset(h.Step())
	}
}

// Step plays the frames that are due, and returns how long until it should be called again.
//
// All matches share one phase, and each plays both ticks of a frame at once. Commands come in
// pairs and frames go out in pairs, so no client can tell, and the process wakes half as often.
func (h *Hub) Step() time.Duration {
	now := h.options.Now()
	if h.resting {
		h.dueAt = now
	}
	h.dueAt = max(h.dueAt, now-(maxCatchUp-1)*framePeriod)
	for h.dueAt <= now {
		if h.resting = !h.playFrame(h.dueAt); h.resting {
			return restPoll
		}
		h.dueAt += framePeriod
	}
	return h.dueAt - h.options.Now()
}

func (h *Hub) playFrame(due time.Duration) (active bool) {
	began := time.Now()
	matches := h.matches()
	if workers := min(1+len(matches)/matchesPerWorker, runtime.GOMAXPROCS(0)); workers == 1 {
		active = play(matches, due)
	} else {
		active = playInParallel(matches, workers, due)
	}
	if h.mu.TryLock() { // or else the next frame or join does it
		h.forgetEnded()
		h.mu.Unlock()
	}
	if active && h.options.FrameTook != nil {
		h.options.FrameTook(time.Since(began))
	}
	return active
}

func play(matches []*Match, due time.Duration) (active bool) {
	for _, m := range matches {
		active = m.step(due) || active
	}
	for _, m := range matches {
		m.publish()
	}
	return active
}

func playInParallel(matches []*Match, workers int, due time.Duration) bool {
	var active atomic.Bool
	var playing sync.WaitGroup
	for share := range slices.Chunk(matches, (len(matches)+workers-1)/workers) {
		playing.Go(func() {
			if play(share, due) {
				active.Store(true)
			}
		})
	}
	playing.Wait()
	return active.Load()
}

// sweep is forgetEnded for a caller that may wait for the lock.
func (h *Hub) sweep() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.forgetEnded()
}

// forgetEnded drops the matches that have ended. A standing one that met a fault opens afresh.
func (h *Hub) forgetEnded() {
	if slices.ContainsFunc(h.matches(), (*Match).hasEnded) {
		var kept []*Match
		for _, m := range h.matches() {
			if !m.hasEnded() {
				kept = append(kept, m)
			} else if m.standing && !h.draining {
				kept = append(kept, h.newMatch(m.plan, true))
			}
		}
		h.setMatches(kept)
	}
	if h.draining && len(h.matches()) == 0 {
		h.drainedOnce.Do(func() { close(h.drained) })
	}
}

// hasEnded needs no lock.
func (m *Match) hasEnded() bool {
	select {
	case <-m.channel.Ended():
		return true
	default:
		return false
	}
}
