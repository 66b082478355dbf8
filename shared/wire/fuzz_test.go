package wire

import (
	"bytes"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	pb "tankarena/proto"
	"tankarena/shared/game"
)

// Whatever a stream accepts, it must be able to pass on as a keyframe, as a relay does.
func FuzzStream(f *testing.F) {
	setup := islandSetup(f)
	match, encoder := newScramble(setup, 1, 4), NewEncoder(setup)
	var start Stream
	mustApply(f, &start, encoder.Encode(&match.now, &match.events))
	keyframe := start.AppendKeyframe(nil)
	match.frame()
	f.Add(bytes.Clone(encoder.Encode(&match.now, &match.events)))
	f.Add(keyframe)
	f.Add(start.AppendSetup(nil))

	f.Fuzz(func(t *testing.T, message []byte) {
		s := Stream{Setup: start.Setup, setupMessage: start.setupMessage}
		mustApply(t, &s, keyframe)
		if hasFrame, _ := s.Apply(message); hasFrame {
			relayed := Stream{Setup: s.Setup}
			if mustApply(t, &relayed, s.AppendKeyframe(nil)); !sameSnapshot(&relayed.Snapshot, &s.Snapshot) {
				t.Error("the keyframe differs")
			}
		}
	})
}

func FuzzOpen(f *testing.F) {
	f.Add(new(EnvelopeEncoder).Append([]byte{0x12, 0}, &Envelope{
		Seat: &Seat{Match: "a"}, Pace: Pace{2, 5}, Whispers: []game.Chat{{Text: "hi"}}, Goodbye: &Goodbye{Reason: "bye"},
	}))
	f.Fuzz(func(t *testing.T, message []byte) {
		public, envelope, err := Open(message)
		if !bytes.HasPrefix(message, public) {
			t.Error("the public bytes are not the message's start")
		}
		if err == nil && envelope.Goodbye != nil && strings.ContainsFunc(envelope.Goodbye.Reason, unicode.IsControl) {
			t.Errorf("the reason is %q", envelope.Goodbye.Reason)
		}
	})
}

func FuzzClientMessage(f *testing.F) {
	f.Add((&Hello{Name: "Ａda", Match: "a", Password: "p"}).Encode())
	f.Add((&Controls{Tick: 2, Lag: 3}).Encode())
	f.Add((&Request{Action: pb.Action_ACTION_SAY, Text: "안녕"}).Encode())
	f.Fuzz(func(t *testing.T, message []byte) {
		if hello, refusal := DecodeHello(message); refusal == nil {
			if n := utf8.RuneCountInString(hello.Name); n < 1 || n > MaxName || CleanText(hello.Name) != hello.Name {
				t.Errorf("the name is %q", hello.Name)
			}
		}
		controls, request, _ := new(ClientDecoder).Decode(message)
		for _, command := range controls.Commands {
			if command != command.Clamped() {
				t.Errorf("a command is %+v", command)
			}
		}
		if request != nil && (utf8.RuneCountInString(request.Text) > MaxChat || strings.ContainsFunc(request.Text, unicode.IsControl)) {
			t.Errorf("the text is %q", request.Text)
		}
	})
}

func FuzzParseAddress(f *testing.F) {
	for _, seed := range []string{"example.org", "[::1]:80", "wss://example.org/tanks/ws", "fe80::1%eth0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if address, err := ParseAddress(typed); err == nil && strings.ContainsFunc(address.String(), unicode.IsControl) {
			t.Errorf("the address prints as %q", address)
		}
	})
}
