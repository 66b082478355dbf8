package badlink

import (
	"bytes"
	"context"
	"math/rand/v2"
	"net"
	"time"
)

// DialContext opens a real connection that behaves like the link.
func (l Link) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	remote, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	near, far := net.Pipe()
	start := time.Now()
	go carry(remote, far, l.Lane(rand.Uint64()), start)
	go carry(far, remote, l.Lane(rand.Uint64()), start)
	return near, nil
}

// carry copies one direction, each read as late as the lane says, and passes on its end.
func carry(to, from net.Conn, lane *Lane, start time.Time) {
	type parcel struct {
		data    []byte
		arrival time.Duration
	}
	parcels := make(chan parcel, 1024)
	go func() {
		defer close(parcels)
		buffer := make([]byte, 4<<10)
		for {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			parcels <- parcel{bytes.Clone(buffer[:n]), lane.Arrival(time.Since(start))}
		}
	}()
	for p := range parcels {
		time.Sleep(p.arrival - time.Since(start))
		_, _ = to.Write(p.data) // if that end has closed, the other direction ends this one
	}
	_ = to.Close()
}
