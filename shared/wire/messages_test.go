package wire

import (
	"bytes"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	pb "tankarena/proto"
	"tankarena/shared/game"
	"tankarena/shared/tank"
)

func TestEnvelopeComesOffThePublicBytes(t *testing.T) {
	public := appendMessage(nil, &pb.ServerMessage{Frame: &pb.Frame{Motion: []byte{1, 2}}})
	sent := Envelope{
		Seat:     &Seat{"arena-1", 7, "secret", 3 * time.Second},
		Pace:     Pace{120, -1500 * time.Microsecond},
		Whispers: []game.Chat{filled[game.Chat](0)},
		Goodbye:  Refuse(pb.Cause_CAUSE_KICKED, "out"),
	}
	gotPublic, got, err := Open(new(EnvelopeEncoder).Append(bytes.Clone(public), &sent))
	if err != nil || !bytes.Equal(gotPublic, public) || !reflect.DeepEqual(got, sent) {
		t.Errorf("Open = %x, %+v, %v", gotPublic, got, err)
	}
}

func TestVersionMismatchSaysWhoMustUpdate(t *testing.T) {
	_, refusal := DecodeHello(appendMessage(nil, &pb.ClientMessage{Hello: &pb.Hello{Version: Version + 1}}))
	if refusal == nil || refusal.Cause != pb.Cause_CAUSE_VERSION || !strings.Contains(refusal.Reason, "the server needs an update") {
		t.Errorf("a newer client: %v", refusal)
	}
	_, _, err := Open(appendMessage(nil, &pb.ServerMessage{Seat: &pb.Seat{Version: Version + 1}}))
	if err == nil || !strings.Contains(err.Error(), "this game needs an update") {
		t.Errorf("a newer server: %v", err)
	}
}

func TestControlsComeBackInRange(t *testing.T) {
	var decoder ClientDecoder
	honest := Controls{Tick: 8, Lag: 5, Commands: [FrameTicks]tank.Input{filled[tank.Input](0), {Throttle: -100}}}
	if got, _, err := decoder.Decode(honest.Encode()); got != honest || err != nil {
		t.Errorf("Decode = %+v, %v", got, err)
	}
	wild := Controls{Tick: 10, Lag: 900, Commands: [FrameTicks]tank.Input{{Throttle: math.MaxInt32, Steer: -101, AimPitch: 4000}}}
	want := Controls{Tick: 10, Lag: tank.MaxRewind, Commands: [FrameTicks]tank.Input{{Throttle: 100, Steer: -100, AimPitch: tank.MaxPitch}}}
	if got, _, err := decoder.Decode(wild.Encode()); got != want || err != nil {
		t.Errorf("Decode = %+v, %v", got, err)
	}
}

func TestNames(t *testing.T) {
	for typed, want := range map[string]string{
		"  Ada   Lovelace ":     "Ada Lovelace",
		"김철수":                   "김철수",
		"\u1100\u1161":          "가", // as macOS may type it
		"Ｆｕｌｌ":                  "Full",
		"a\x00b\x1b[31m\nc":     "ab[31m c",
		"left\u202eright\u200b": "leftright",
		"<b>&":                  "<b>&",
		"\u3164":                DefaultName,
		"":                      DefaultName,
	} {
		if got, err := CleanName(typed); got != want || err != nil {
			t.Errorf("CleanName(%q) = %q, %v; want %q", typed, got, err, want)
		}
	}
	if _, err := CleanName(strings.Repeat("가", MaxName+1)); err == nil {
		t.Error("an over-long name was accepted")
	}
	if NameKey("ADA") != NameKey("ada") || NameKey("ada") == NameKey("eda") {
		t.Error("keys do not fold case alone")
	}
	if got := NumberName(strings.Repeat("가", MaxName), 12); got != strings.Repeat("가", MaxName-3)+" 12" {
		t.Errorf("NumberName = %q", got)
	}
}

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"example.org":                "ws://example.org:7777/ws",
		" example.org:9000\r\n":      "ws://example.org:9000/ws",
		"192.0.2.7":                  "ws://192.0.2.7:7777/ws",
		"１９２．０．２．７：８０":               "ws://192.0.2.7:80/ws",
		":9000":                      "ws://localhost:9000/ws",
		"::1":                        "ws://[::1]:7777/ws",
		"[::1]":                      "ws://[::1]:7777/ws",
		"[2001:db8::1]:9000":         "ws://[2001:db8::1]:9000/ws",
		"fe80::1%eth0":               "ws://[fe80::1%25eth0]:7777/ws",
		"ws://example.org:7777/ws":   "ws://example.org:7777/ws",
		"HTTP://example.org:7777/#a": "ws://example.org:7777/ws",
		"https://example.org/tanks/": "wss://example.org/tanks/ws",
		"<wss://example.org>":        "wss://example.org/ws",
		"\"example.org:1\".":         "ws://example.org:1/ws",
		"tankarena join example.org:9000 --name x": "ws://example.org:9000/ws",
	} {
		address, err := ParseAddress(typed)
		if err != nil || address.Socket() != want {
			t.Errorf("ParseAddress(%q) = %s, %v; want %s", typed, address.Socket(), err, want)
		}
		if again, err := ParseAddress(address.String()); again != address || err != nil {
			t.Errorf("%q reads back as %v, %v", address, again, err)
		}
	}
	for _, typed := range []string{"", "two words", "ftp://example.org", "example.org:99999", "example.org:port", "ws://", "ws://a:secret@example.org"} {
		if address, err := ParseAddress(typed); err == nil {
			t.Errorf("ParseAddress(%q) = %v", typed, address)
		}
	}
}
