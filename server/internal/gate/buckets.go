package gate

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// buckets is a token bucket for each household. Full ones are forgotten.
type buckets struct {
	every time.Duration
	burst int
	now   func() time.Duration

	mu      sync.Mutex
	used    map[netip.Prefix]*rate.Limiter
	sweptAt time.Time
}

func newBuckets(every time.Duration, burst int, now func() time.Duration) *buckets {
	return &buckets{every: every, burst: burst, now: now, used: map[netip.Prefix]*rate.Limiter{}}
}

func (b *buckets) take(household netip.Prefix) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := b.time()
	if now.Sub(b.sweptAt) > time.Minute {
		b.sweptAt = now
		maps.DeleteFunc(b.used, func(_ netip.Prefix, l *rate.Limiter) bool { return l.TokensAt(now) >= float64(b.burst) })
	}
	if b.used[household] == nil {
		b.used[household] = rate.NewLimiter(rate.Every(b.every), b.burst)
	}
	return b.used[household].AllowN(now, 1)
}

func (b *buckets) empty(household netip.Prefix) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	limiter := b.used[household]
	return limiter != nil && limiter.TokensAt(b.time()) < 1
}

func (b *buckets) time() time.Time { return time.Unix(0, int64(b.now())) }
