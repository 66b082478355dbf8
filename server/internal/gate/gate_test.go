package gate

import (
	"net/netip"
	"testing"
	"time"
)

func TestComingAndGoingIsLimitedForAWholeHousehold(t *testing.T) {
	var now time.Duration
	g := New(100, 3)
	g.LimitArrivals(func() time.Duration { return now })
	visits := func(from string) (admitted int) {
		for addr := netip.MustParseAddr(from); admitted < 50 && g.Enter(addr) == nil; addr = addr.Next() {
			g.Exit(addr)
			admitted++
		}
		return admitted
	}
	atOnce, neighbour := visits("2001:db8:0:1::1"), visits("2001:db8:0:2::1")
	now += time.Second
	if later := visits("2001:db8:0:1::99"); atOnce != 6 || neighbour != 6 || later != 4 || g.Connections() != 0 {
		t.Errorf("%d came at once, %d from another /64 and %d a second later; %d are still counted", atOnce, neighbour, later, g.Connections())
	}
}
