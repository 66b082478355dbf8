package wire

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	pb "tankarena/proto"
	"tankarena/shared/game"
)

// Envelope is the part of a server's message that is for one connection alone.
// It is never recorded or relayed.
type Envelope struct {
	Seat     *Seat
	Pace     Pace // none if its Tick is 0
	Whispers []game.Chat
	Goodbye  *Goodbye
}

// Seat tells a client what it is in its match.
type Seat struct {
	Match string
	Tank  game.TankID   // Nobody for a spectator
	Token string        // gets the seat back after a lost link
	Delay time.Duration // by which this client's frames are held back
}

// Pace says how early the controls for a tick arrived; negative is late.
type Pace struct {
	Tick  int64
	Slack time.Duration
}

// Goodbye is why a server ends a connection. As an error, it is a sentence for the player.
type Goodbye struct {
	Cause  pb.Cause
	Reason string
}

// Refuse returns a Goodbye with a formatted reason.
func Refuse(cause pb.Cause, format string, values ...any) *Goodbye {
	return &Goodbye{cause, CleanText(fmt.Sprintf(format, values...))}
}

func (g *Goodbye) Error() string { return g.Reason }

// Final reports whether it is no use to connect again for the same visit.
func (g *Goodbye) Final() bool {
	return !slices.Contains([]pb.Cause{
		pb.Cause_CAUSE_UNKNOWN, pb.Cause_CAUSE_SILENT, pb.Cause_CAUSE_SLOW, pb.Cause_CAUSE_FULL, pb.Cause_CAUSE_FLOOD,
	}, g.Cause)
}

// CauseHeader carries the number of the cause when a server refuses before the upgrade.
// The reason is the response's body.
const CauseHeader = "Tankarena-Cause"

// WrongVersion returns the refusal for two ends that do not match.
func WrongVersion(server, client uint32) *Goodbye {
	older := "this game"
	if server < client {
		older = "the server"
	}
	return Refuse(pb.Cause_CAUSE_VERSION,
		"the server speaks protocol version %d and this game version %d, so %s needs an update", server, client, older)
}

// Empty reports whether there is nothing to send.
func (e *Envelope) Empty() bool {
	return e.Seat == nil && e.Pace.Tick == 0 && len(e.Whispers) == 0 && e.Goodbye == nil
}

// EnvelopeEncoder keeps the messages that envelopes are built in, so that pacing allocates nothing.
type EnvelopeEncoder struct {
	message pb.ServerMessage
	pace    pb.Pace
}

// Append adds an envelope to a public message, or to nothing.
func (enc *EnvelopeEncoder) Append(message []byte, e *Envelope) []byte {
	m := &enc.message
	m.Seat, m.Pace, m.Whispers, m.Goodbye = nil, nil, m.Whispers[:0], nil
	if seat := e.Seat; seat != nil {
		m.Seat = &pb.Seat{
			Version: Version, Match: seat.Match, Tank: int32(seat.Tank), Token: seat.Token, DelayMs: uint32(seat.Delay.Milliseconds()),
		}
	}
	if e.Pace.Tick != 0 {
		const most = 30 * time.Minute // fits the field
		enc.pace.Tick, enc.pace.SlackUs = e.Pace.Tick, int32(min(max(e.Pace.Slack, -most), most).Microseconds())
		m.Pace = &enc.pace
	}
	for i := range e.Whispers {
		putChat(grow(&m.Whispers), &e.Whispers[i])
	}
	if e.Goodbye != nil {
		m.Goodbye = &pb.Goodbye{Cause: e.Goodbye.Cause, Reason: e.Goodbye.Reason}
	}
	return appendMessage(message, m)
}

// Open splits a server's message into its public bytes, for a Stream, and its envelope.
func Open(message []byte) (public []byte, e Envelope, err error) {
	const lastPublicField = 2
	private := message
	for len(private) > 0 {
		field, _, length := protowire.ConsumeField(private)
		if length < 0 || field > lastPublicField {
			break
		}
		private = private[length:]
	}
	public = message[:len(message)-len(private)]
	if len(private) > 0 {
		e, err = decodeEnvelope(private)
	}
	return public, e, err
}

func decodeEnvelope(private []byte) (e Envelope, err error) {
	var m pb.ServerMessage
	if proto.Unmarshal(private, &m) != nil {
		return e, errors.New("a message is not valid protobuf")
	}
	if m.Setup != nil || m.Frame != nil {
		return e, errors.New("a frame came after its envelope")
	}
	if seat := m.Seat; seat != nil {
		if seat.Version != Version {
			return e, WrongVersion(seat.Version, Version)
		}
		if !isTank(seat.Tank) || CheckMatchName(seat.Match) != nil || len(seat.Token) > MaxPassword {
			return e, errors.New("the seat is out of range")
		}
		e.Seat = &Seat{seat.Match, game.TankID(seat.Tank), seat.Token, time.Duration(seat.DelayMs) * time.Millisecond}
	}
	e.Pace = Pace{m.Pace.GetTick(), time.Duration(m.Pace.GetSlackUs()) * time.Microsecond}
	if err := checkFrame(&pb.Frame{Chats: m.Whispers}, e.Pace.Tick); err != nil {
		return e, err
	}
	for _, whisper := range m.Whispers {
		e.Whispers = append(e.Whispers, chatFromWire(whisper))
	}
	if m.Goodbye != nil {
		e.Goodbye = &Goodbye{m.Goodbye.Cause, CleanText(m.Goodbye.Reason)}
	}
	return e, nil
}
