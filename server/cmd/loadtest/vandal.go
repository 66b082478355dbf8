package main

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"github.com/gorilla/websocket"

	pb "tankarena/proto"
	"tankarena/shared/dial"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

// mischief returns the next message of a misbehaving client, or nil for none, and the wait after it.
type mischief func() ([]byte, time.Duration)

var mischiefs = []mischief{
	func() ([]byte, time.Duration) { return noise(1 + rand.IntN(100)), time.Second },
	func() ([]byte, time.Duration) { return noise(1 << 16), time.Second },
	func() ([]byte, time.Duration) { return wildControls(), 0 },
	func() ([]byte, time.Duration) { return wildControls(), time.Second / wire.FrameRate },
	func() ([]byte, time.Duration) {
		message := wildControls()
		message[rand.IntN(len(message))] ^= 1 << rand.IntN(8)
		return message, time.Second / wire.FrameRate
	},
	func() ([]byte, time.Duration) {
		// Any request but a vote's yes: a majority may rightly kick a steady player.
		action := pb.Action_ACTION_SAY + rand.N(pb.Action_ACTION_CALL_VOTE)
		request := wire.Request{Action: action, Text: string(noise(50)), Motion: game.Motion(rand.IntN(4)), Target: game.TankID(rand.IntN(30))}
		return request.Encode(), time.Second / 20
	},
	func() ([]byte, time.Duration) { return nil, 45 * time.Second },
}

func noise(size int) []byte {
	message := make([]byte, size)
	for i := range message {
		message[i] = byte(rand.Uint32())
	}
	return message
}

func wildControls() []byte {
	wild := tank.Input{Throttle: rand.Int32(), Steer: -rand.Int32(), AimYaw: tank.Angle(rand.Int32()), Fire: true}
	controls := wire.Controls{Tick: 2 + 2*rand.Int64N(1<<rand.IntN(30)), Lag: rand.Int32(), Commands: [wire.FrameTicks]tank.Input{wild, wild}}
	return controls.Encode()
}

// vandalise joins again and again, misbehaves in one way each time, and never reads.
func vandalise(ctx context.Context, address string) {
	for sleep(ctx, rand.N(2*time.Second)) == nil {
		socket, _, err := dial.Greet(ctx, wire.Address{Host: address}, wire.Hello{Name: "Vandal", Spectate: rand.IntN(2) == 0}, nil)
		if err != nil {
			continue
		}
		next, until := mischiefs[rand.IntN(len(mischiefs))], time.Now().Add(20*time.Second)
		_ = socket.SetWriteDeadline(until)
		for sent := 0; err == nil && sent < 2000 && time.Now().Before(until); sent++ {
			message, wait := next()
			if message != nil {
				err = socket.WriteMessage(websocket.BinaryMessage, message)
			}
			err = cmp.Or(err, sleep(ctx, wait))
		}
		_ = socket.Close()
	}
}
