package wire

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"

	pb "tankarena/proto"
	"tankarena/shared/game"
	"tankarena/shared/tank"
)

// Hello is a client's first message.
type Hello struct {
	Name, Match, Password string
	Spectate              bool
	Token                 string // from a Seat, to get it back
}

// Controls holds the commands for the ticks up to and including Tick, which is a frame's.
type Controls struct {
	Tick     int64
	Commands [FrameTicks]tank.Input
	Lag      int32 // ticks by which the player's picture is behind them
}

// Request asks the server for something that it may refuse.
type Request struct {
	Action pb.Action
	Text   string
	Motion game.Motion
	Target game.TankID
}

// Check reports what a server would refuse the hello for, whatever its state.
func (h *Hello) Check() error {
	if _, err := CleanName(h.Name); err != nil {
		return err
	}
	if len(h.Password) > MaxPassword || !utf8.ValidString(h.Password) {
		return fmt.Errorf("a password is UTF-8 text of at most %d bytes", MaxPassword)
	}
	if h.Match != "" {
		return CheckMatchName(h.Match)
	}
	return nil
}

// Encode returns the message for a hello that has passed Check.
func (h *Hello) Encode() []byte {
	name, _ := CleanName(h.Name)
	return appendMessage(nil, &pb.ClientMessage{Hello: &pb.Hello{
		Version: Version, Name: name, Match: h.Match, Password: h.Password, Spectate: h.Spectate, Token: h.Token,
	}})
}

// DecodeHello reads a client's first message, and cleans its name.
func DecodeHello(message []byte) (Hello, *Goodbye) {
	var m pb.ClientMessage
	if proto.Unmarshal(message, &m) != nil || m.Hello == nil {
		return Hello{}, Refuse(pb.Cause_CAUSE_MALFORMED, "the first message must be a protobuf Hello")
	}
	if m.Hello.Version != Version {
		return Hello{}, WrongVersion(Version, m.Hello.Version)
	}
	h := Hello{m.Hello.Name, m.Hello.Match, m.Hello.Password, m.Hello.Spectate, m.Hello.Token}
	if err := h.Check(); err != nil {
		return Hello{}, Refuse(pb.Cause_CAUSE_MALFORMED, "%v", err)
	}
	h.Name, _ = CleanName(h.Name)
	if h.Token != "" {
		h.Password = "" // the token stands for it, and must not hide a guess from being counted
	}
	return h, nil
}

// Encode returns the message.
func (c *Controls) Encode() []byte {
	command := func(in tank.Input) *pb.Command {
		return &pb.Command{Throttle: in.Throttle, Steer: in.Steer, AimYaw: int32(in.AimYaw), AimPitch: int32(in.AimPitch), Fire: in.Fire}
	}
	return appendMessage(nil, &pb.ClientMessage{Controls: &pb.Controls{
		Tick: c.Tick, First: command(c.Commands[0]), Second: command(c.Commands[1]), Lag: c.Lag,
	}})
}

// Encode returns the message. Its text is cleaned, and cut to MaxChat.
func (r *Request) Encode() []byte {
	return appendMessage(nil, &pb.ClientMessage{Request: &pb.Request{
		Action: r.Action, Text: cut(CleanText(r.Text), MaxChat), Motion: pb.Motion(r.Motion), Target: int32(r.Target),
	}})
}

// ClientDecoder reads one client's messages after its hello. Controls allocate nothing.
type ClientDecoder struct {
	message  pb.ClientMessage
	controls pb.Controls
	commands [FrameTicks]pb.Command
}

// Decode returns a request or, if that is nil, controls brought into range.
func (d *ClientDecoder) Decode(message []byte) (Controls, *Request, error) {
	d.commands = [FrameTicks]pb.Command{}
	d.controls = pb.Controls{First: &d.commands[0], Second: &d.commands[1]}
	d.message = pb.ClientMessage{Controls: &d.controls}
	if (proto.UnmarshalOptions{Merge: true, DiscardUnknown: true}).Unmarshal(message, &d.message) != nil {
		return Controls{}, nil, errors.New("a message is not valid protobuf")
	}
	switch tick := d.controls.Tick; {
	case d.message.Hello != nil:
		return Controls{}, nil, errors.New("only the first message may be a Hello")
	case d.message.Request != nil:
		request, err := requestFromWire(d.message.Request)
		return Controls{}, request, err
	case !within(tick, 1, maxTick) || tick%FrameTicks != 0:
		return Controls{}, nil, errors.New("a message must hold a request, or controls for an even tick above 0")
	}
	controls := Controls{Tick: d.controls.Tick, Lag: min(max(d.controls.Lag, 0), tank.MaxRewind)}
	for i := range d.commands {
		m := &d.commands[i]
		controls.Commands[i] = tank.Input{
			Throttle: m.Throttle, Steer: m.Steer, AimYaw: tank.Angle(m.AimYaw), AimPitch: tank.Angle(m.AimPitch), Fire: m.Fire,
		}.Clamped()
	}
	return controls, nil, nil
}

func requestFromWire(m *pb.Request) (*Request, error) {
	if utf8.RuneCountInString(m.Text) > MaxChat {
		return nil, fmt.Errorf("a chat line is over the limit of %d characters", MaxChat)
	}
	if !within(m.Action, pb.Action_ACTION_SAY, pb.Action_ACTION_VOTE_NO) {
		return nil, fmt.Errorf("a request has the unknown action %d", m.Action)
	}
	return &Request{m.Action, strings.TrimSpace(CleanText(m.Text)), game.Motion(m.Motion), game.TankID(m.Target)}, nil
}
