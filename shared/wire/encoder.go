package wire

import (
	"google.golang.org/protobuf/proto"

	pb "tankarena/proto"
	"tankarena/shared/game"
)

// Encoder turns a match on one map into its public messages. It allocates nothing
// once its buffers have grown.
type Encoder struct {
	sent    Stream
	builder frameBuilder
	motion  bitWriter
	message []byte
}

// NewEncoder returns an encoder whose first message holds the setup and a keyframe.
func NewEncoder(setup *game.Setup) *Encoder {
	e := new(Encoder)
	e.sent.Setup = setup
	e.sent.setupMessage = appendMessage(nil, &pb.ServerMessage{Setup: setupToWire(setup)})
	return e
}

// Stream returns what a reader of all the messages so far holds.
func (e *Encoder) Stream() *Stream { return &e.sent }

// Encode returns the message for a snapshot FrameTicks after the last, and the events
// between the two. It is valid until the next call.
func (e *Encoder) Encode(now *game.Snapshot, events *game.Events) []byte {
	sent := &e.sent
	sent.Key = e.message == nil
	sent.Events.Clear()
	sent.Events.Chats = append(sent.Events.Chats, events.Chats...)
	e.message = e.message[:0]
	if sent.Key {
		sent.Snapshot.CopyFrom(now)
		e.builder.startKeyframe(sent)
		e.message = sent.AppendSetup(e.message)
	} else {
		e.builder.start()
		e.addTanks(now.Members)
		e.addRest(now, events)
		sent.Snapshot.CopyFrom(now)
		sent.Events.Launches = append(sent.Events.Launches, events.Launches...)
		sent.Events.Impacts = append(sent.Events.Impacts, events.Impacts...)
	}
	for i := range events.Chats {
		putChat(grow(&e.builder.frame.Chats), &events.Chats[i])
	}
	e.message = appendMessage(e.message, &e.builder.message)
	return e.message
}

// addTanks walks the last roster and this one together; both are sorted by id.
func (e *Encoder) addTanks(members []game.Member) {
	frame, before := &e.builder.frame, e.sent.Snapshot.Members
	e.motion.reset()
	for len(before) > 0 || len(members) > 0 {
		switch {
		case len(members) == 0 || len(before) > 0 && before[0].ID < members[0].ID:
			frame.Left = append(frame.Left, int32(before[0].ID))
			before = before[1:]
		case len(before) == 0 || members[0].ID < before[0].ID:
			e.sent.trends[members[0].ID] = trend{}
			putTank(grow(&frame.Arrivals), &members[0], trend{})
			members = members[1:]
		default:
			member, last := &members[0], &before[0]
			if member.Profile != last.Profile {
				putProfile(grow(&frame.Profiles), &member.Profile)
			}
			writeMotion(&e.motion, &member.Tank, &last.Tank, e.sent.trends[member.ID])
			e.sent.trends[member.ID] = trendOf(&last.Tank, &member.Tank)
			before, members = before[1:], members[1:]
		}
	}
	frame.Motion = e.motion.finish()
}

func (e *Encoder) addRest(now *game.Snapshot, events *game.Events) {
	b := &e.builder
	for i := range events.Launches {
		putLaunch(grow(&b.frame.Launches), &events.Launches[i], now.Tick)
	}
	for i := range events.Impacts {
		putImpact(grow(&b.frame.Impacts), &events.Impacts[i])
	}
	if now.Round != e.sent.Snapshot.Round {
		b.setRound(&now.Round)
	}
	if now.Vote != e.sent.Snapshot.Vote {
		b.setVote(&now.Vote)
	}
}

// frameBuilder keeps a frame's protobuf messages for reuse.
type frameBuilder struct {
	message pb.ServerMessage
	frame   pb.Frame
	round   pb.Round
	vote    pb.Vote
	keyTick int64
}

func (b *frameBuilder) start() {
	f := &b.frame
	f.Launches, f.Impacts, f.Chats = f.Launches[:0], f.Impacts[:0], f.Chats[:0]
	f.Profiles, f.Arrivals, f.Left = f.Profiles[:0], f.Arrivals[:0], f.Left[:0]
	f.Motion, f.Round, f.Vote, f.KeyTick = nil, nil, nil, nil
	b.message.Frame = f
}

func (b *frameBuilder) startKeyframe(s *Stream) {
	b.start()
	now := &s.Snapshot
	b.keyTick, b.frame.KeyTick = now.Tick, &b.keyTick
	for i := range now.Members {
		putTank(grow(&b.frame.Arrivals), &now.Members[i], s.trends[now.Members[i].ID])
	}
	for i := range now.Shells {
		putLaunch(grow(&b.frame.Launches), &now.Shells[i], now.Tick)
	}
	b.setRound(&now.Round)
	b.setVote(&now.Vote)
}

func (b *frameBuilder) setRound(round *game.Round) {
	putRound(&b.round, round)
	b.frame.Round = &b.round
}

func (b *frameBuilder) setVote(vote *game.Vote) {
	putVote(&b.vote, vote)
	b.frame.Vote = &b.vote
}

// grow lengthens a list by one message, reusing one that it held before if it can.
func grow[T any](list *[]*T) *T {
	n := len(*list)
	if n < cap(*list) && (*list)[:n+1][n] != nil {
		*list = (*list)[:n+1]
	} else {
		*list = append(*list, new(T))
	}
	return (*list)[n]
}

func appendMessage(buffer []byte, m proto.Message) []byte {
	buffer, err := proto.MarshalOptions{}.MarshalAppend(buffer, m)
	if err != nil {
		// Only a string that is not UTF-8 fails, and all text is cleaned where it enters.
		panic(err)
	}
	return buffer
}
