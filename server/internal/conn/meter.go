package conn

import (
	"net"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	pb "tankarena/proto"
	"tankarena/shared/wire"
)

// An honest client sends 30 messages and about 1 KB a second. The bursts cover a stall.
const (
	messageRate  = 120
	messageBurst = 360
	byteRate     = 8 << 10
	byteBurst    = 32 << 10
)

// Traffic counts the bytes of all of a server's connections, above TLS.
type Traffic struct{ Received, Sent atomic.Int64 }

// meter counts and limits what a client sends. Being under the WebSocket library, it
// also sees the pings and empty fragments that never become a message.
type meter struct {
	net.Conn
	now             func() time.Duration
	traffic         *Traffic
	bytes, messages budget
}

func newMeter(now func() time.Duration, traffic *Traffic) meter {
	return meter{now: now, traffic: traffic, bytes: newBudget(byteRate, byteBurst), messages: newBudget(messageRate, messageBurst)}
}

func (m *meter) Read(buffer []byte) (int, error) {
	n, err := m.Conn.Read(buffer)
	m.traffic.Received.Add(int64(n))
	if !m.bytes.spend(n, m.now) {
		return 0, wire.Refuse(pb.Cause_CAUSE_FLOOD, "the client is over the limit of %d bytes a second", byteRate)
	}
	return n, err
}

func (m *meter) Write(data []byte) (int, error) {
	n, err := m.Conn.Write(data)
	m.traffic.Sent.Add(int64(n))
	return n, err
}

// budget is a rate limit that is settled in instalments, so that most messages cost it one addition.
type budget struct {
	owed, instalment int
	limiter          *rate.Limiter
}

func newBudget(perSecond, burst int) budget {
	return budget{instalment: burst / 16, limiter: rate.NewLimiter(rate.Limit(perSecond), burst)}
}

func (b *budget) spend(amount int, now func() time.Duration) (allowed bool) {
	if b.owed += amount; b.owed < b.instalment {
		return true
	}
	amount, b.owed = b.owed, 0
	return b.limiter.AllowN(time.Unix(0, int64(now())), amount)
}
