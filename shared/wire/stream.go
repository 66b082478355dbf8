package wire

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "tankarena/proto"
	"tankarena/shared/game"
)

// Stream follows a match by its public messages. It is the one decoder: windows, bots,
// relays, delayed feeds and replays all read through it. Its zero value is ready.
type Stream struct {
	Setup    *game.Setup // nil before the first frame
	Snapshot game.Snapshot
	Events   game.Events // of the last frame
	Key      bool        // the last frame was a keyframe, so there may be a gap before it

	setupMessage []byte
	trends       [game.MaxTanks + 1]trend // by TankID
	intact       bool                     // whether a delta can follow
}

// Tap sees a public message just after a stream has taken it in. It must not block,
// or keep either argument.
type Tap = func(public []byte, after *Stream)

// Apply takes in a message and reports whether it held a frame. After an error the
// snapshot must not be used, and only a keyframe is accepted.
func (s *Stream) Apply(message []byte) (hasFrame bool, err error) {
	hasFrame, err = s.apply(message)
	if err != nil {
		s.intact = false
	}
	return hasFrame && err == nil, err
}

func (s *Stream) apply(message []byte) (hasFrame bool, err error) {
	if len(message) > MaxServerMessage {
		return false, fmt.Errorf("a message of %d bytes is over the limit of %d", len(message), MaxServerMessage)
	}
	var m pb.ServerMessage
	if err := proto.Unmarshal(message, &m); err != nil {
		return false, errors.New("a message is not valid protobuf")
	}
	if m.Setup != nil {
		if err := s.applySetup(m.Setup); err != nil {
			return false, err
		}
	}
	if m.Frame == nil {
		return false, nil
	}
	return true, s.applyFrame(m.Frame)
}

func (s *Stream) applySetup(m *pb.Setup) error {
	s.intact = false
	message := appendMessage(nil, &pb.ServerMessage{Setup: m})
	if bytes.Equal(message, s.setupMessage) {
		return nil // the same pointer spares a reconnecting client from rebuilding its terrain
	}
	setup, err := setupFromWire(m)
	if err != nil {
		return err
	}
	s.Setup, s.setupMessage = setup, message
	return nil
}

func (s *Stream) applyFrame(f *pb.Frame) error {
	now := &s.Snapshot
	switch s.Key = f.KeyTick != nil; {
	case s.Setup == nil:
		return errors.New("a frame came before the map")
	case s.Key:
		*now = game.Snapshot{Tick: *f.KeyTick, Members: now.Members[:0], Shells: now.Shells[:0]}
	case !s.intact:
		return errors.New("a delta frame came before a keyframe")
	default:
		now.Tick += FrameTicks
	}
	if err := checkFrame(f, now.Tick); err != nil {
		return err
	}
	if f.Round != nil {
		now.Round = roundFromWire(f.Round)
	}
	if f.Vote != nil {
		now.Vote = voteFromWire(f.Vote)
	}
	if err := s.applyTanks(f); err != nil {
		return err
	}
	if err := s.applyEvents(f); err != nil {
		return err
	}
	s.intact = true
	return checkSnapshot(now)
}

func (s *Stream) applyTanks(f *pb.Frame) error {
	now := &s.Snapshot
	for _, id := range f.Left {
		i, found := now.Find(game.TankID(id))
		if !found {
			return fmt.Errorf("tank %d left but was not there", id)
		}
		now.Members = slices.Delete(now.Members, i, i+1)
	}

	motion := bitReader{bytes: f.Motion}
	for i := range now.Members {
		member := &now.Members[i]
		moved := readMotion(&motion, &member.Tank, s.trends[member.ID])
		s.trends[member.ID] = trendOf(&member.Tank, &moved)
		member.Tank = moved
	}
	if err := motion.finish(); err != nil {
		return fmt.Errorf("the tanks' motion: %w", err)
	}

	for _, m := range f.Profiles {
		member := now.Member(game.TankID(m.Id))
		if member == nil {
			return fmt.Errorf("tank %d has a profile but is not there", m.Id)
		}
		member.Profile = profileFromWire(m)
	}
	for _, m := range f.Arrivals {
		member, trend := tankFromWire(m)
		i, taken := now.Find(member.ID)
		if taken || member.ID < 1 || member.ID > game.MaxTanks {
			return fmt.Errorf("a tank arrived with the id %d, which is taken or out of range", member.ID)
		}
		now.Members, s.trends[member.ID] = slices.Insert(now.Members, i, member), trend
	}
	return nil
}

func (s *Stream) applyEvents(f *pb.Frame) error {
	now := &s.Snapshot
	s.Events.Clear()
	for _, m := range f.Launches {
		shell := shellFromWire(m, now.Tick)
		if !shell.Blank {
			now.Shells = append(now.Shells, shell)
		}
		if !s.Key {
			s.Events.Launches = append(s.Events.Launches, shell)
		}
	}
	for _, m := range f.Impacts {
		i := slices.IndexFunc(now.Shells, func(shell game.Shell) bool { return shell.ID == m.Shell })
		if i < 0 {
			return fmt.Errorf("shell %d struck but was not in flight", m.Shell)
		}
		impact := impactFromWire(m, now.Shells[i])
		if impact.Tick() > float64(now.Tick) {
			return fmt.Errorf("shell %d struck at a tick that is yet to come", m.Shell)
		}
		s.Events.Impacts = append(s.Events.Impacts, impact)
		now.Shells = slices.Delete(now.Shells, i, i+1)
	}
	for _, m := range f.Chats {
		s.Events.Chats = append(s.Events.Chats, chatFromWire(m))
	}
	return nil
}

// AppendSetup appends the message that carries the current map and rules.
// Messages may be joined: this and a keyframe make one that starts a reader off.
func (s *Stream) AppendSetup(buffer []byte) []byte { return append(buffer, s.setupMessage...) }

// AppendKeyframe appends a message that brings a reader with the setup to this very tick,
// ready for the next delta. It holds no events.
func (s *Stream) AppendKeyframe(buffer []byte) []byte {
	var builder frameBuilder
	builder.startKeyframe(s)
	return appendMessage(buffer, &builder.message)
}
