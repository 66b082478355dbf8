package match

import (
	"bytes"
	"slices"
	"testing"
	"time"

	pb "tankarena/proto"
	"tankarena/shared/game"
	"tankarena/shared/wire"
)

type memoryRecorder struct{ *bytes.Buffer }

func (memoryRecorder) Close()                              {}
func (r memoryRecorder) Tap(public []byte, _ *wire.Stream) { r.Write(public) }

func TestTeamChatAndTokensStayPrivate(t *testing.T) {
	var recorded, tapped bytes.Buffer
	r := newRig(t, func(o *Options) {
		o.Default.Rules.Mode = game.Teams
		o.Record = func(string) Recorder { return memoryRecorder{&recorded} }
	})
	speaker := r.player("a", perfect)
	speaker.session.Tap = memoryRecorder{&tapped}.Tap
	for range 3 {
		r.player("p", perfect)
	}
	r.spectator("watcher")
	speaker.session.Ask(wire.Request{Action: pb.Action_ACTION_SAY_TO_TEAM, Text: "flank left"})
	r.run(time.Second)
	speaker.session.Ask(wire.Request{Action: pb.Action_ACTION_SAY, Text: "안녕\n<b>"})
	r.run(time.Second)

	for i, p := range r.peers {
		want := []string{"안녕 <b>"}
		if p.id() != game.Nobody && p.truth().Team == speaker.truth().Team {
			want = []string{"flank left", "안녕 <b>"}
		}
		if !slices.Equal(p.heard(), want) {
			t.Errorf("client %d heard %q, want %q", i, p.heard(), want)
		}
		for _, recording := range []*bytes.Buffer{&recorded, &tapped} {
			holds := func(text string) bool { return text != "" && bytes.Contains(recording.Bytes(), []byte(text)) }
			if holds(p.session.Seat().Token) || holds("flank left") || !holds("안녕") {
				t.Error("a recording holds something private, or lacks the public line")
			}
		}
	}
}

func TestAMajorityChangesTheMap(t *testing.T) {
	r := newRig(t, func(o *Options) { o.Default.Rotation = []Stage{plain(), island()} })
	a, b, c, watcher := r.player("a", perfect), r.player("b", poor), r.player("c", perfect), r.spectator("watcher")
	a.session.Ask(wire.Request{Action: pb.Action_ACTION_CALL_VOTE, Motion: game.NextMap})
	r.run(time.Second)
	late := r.player("late", perfect)
	for _, p := range []*peer{a, watcher, late} {
		p.session.Ask(wire.Request{Action: pb.Action_ACTION_VOTE_YES})
	}
	c.session.Ask(wire.Request{Action: pb.Action_ACTION_VOTE_NO})
	r.run(time.Second)
	if vote := watcher.view.Vote; vote.Motion != game.NextMap || vote.Yes != 1 || vote.No != 1 || vote.Needed != 2 {
		t.Fatalf("the tally is %+v", vote)
	}
	b.session.Ask(wire.Request{Action: pb.Action_ACTION_VOTE_YES})
	r.run(time.Second)
	for i, p := range r.peers {
		if p.view.Setup.World.Name != island().World.Name || p.view.Vote.Motion != game.NoVote {
			t.Errorf("client %d is on %s with the vote %+v", i, p.view.Setup.World.Name, p.view.Vote)
		}
	}
}

func TestKickingTakesMoreThanOneVote(t *testing.T) {
	r := newRig(t, nil)
	a, target := r.player("a", perfect), r.player("target", perfect)
	kick := wire.Request{Action: pb.Action_ACTION_CALL_VOTE, Motion: game.Kick, Target: target.id()}
	a.session.Ask(kick)
	r.run(time.Second)
	b := r.player("b", perfect)
	a.session.Ask(kick)
	r.run(31 * time.Second)
	a.session.Ask(kick)
	r.run(time.Second)
	want := []string{"a kick needs at least two votes, and an address has one", "the vote failed", "you can call another vote in 30 s"}
	if target.goodbye != nil || !slices.Equal(a.heard(), want) {
		t.Fatalf("the target was told %v, and the caller %q", target.goodbye, a.heard())
	}

	b.session.Ask(kick)
	r.run(time.Second)
	a.session.Ask(wire.Request{Action: pb.Action_ACTION_VOTE_YES})
	r.run(time.Second)
	if target.goodbye == nil || target.goodbye.Cause != pb.Cause_CAUSE_KICKED || len(a.view.Tanks) != 2 {
		t.Fatalf("the target was told %v, and %d tanks are left", target.goodbye, len(a.view.Tanks))
	}
	from := target.guest.(*visit).client.from
	if _, refusal := r.hub.Join(target, wire.Hello{Name: "again", Match: "arena-1"}, from); refusal == nil {
		t.Error("the kicked player came straight back")
	}
}

func TestAVoteForTheNextMapEndsWithTheMap(t *testing.T) {
	r := newRig(t, func(o *Options) { o.Default.Rotation = []Stage{plain(), island()} })
	a, b := r.player("a", perfect), r.player("b", perfect)
	a.guest.Ask(&wire.Request{Action: pb.Action_ACTION_CALL_VOTE, Motion: game.NextMap})
	if err := r.hub.NextMap(""); err != nil {
		t.Fatal(err)
	}
	if b.ask(pb.Action_ACTION_VOTE_YES); b.view.Setup.World.Name != island().World.Name {
		t.Error("a vote against the old map skipped the new one")
	}
}

func TestDelayedSpectatorsTalkAmongThemselves(t *testing.T) {
	r := newRig(t, func(o *Options) { o.SpectatorDelay = time.Second })
	p, a, b := r.player("p", perfect), r.spectator("a"), r.spectator("b")
	a.session.Ask(wire.Request{Action: pb.Action_ACTION_SAY, Text: "soon?"})
	r.run(2 * time.Second)
	if len(p.heard()) != 0 || !slices.Equal(b.heard(), []string{"soon?"}) {
		t.Errorf("the player heard %q, and a spectator %q", p.heard(), b.heard())
	}
}

func TestTheHostCannotBeVotedOut(t *testing.T) {
	r := newRig(t, func(o *Options) { o.Host = "Ada" })
	host, guest := r.player("Ada", perfect), r.player("guest", perfect)
	r.player("seconder", perfect)
	guest.session.Ask(wire.Request{Action: pb.Action_ACTION_CALL_VOTE, Motion: game.Kick, Target: host.id()})
	r.run(time.Second)
	if guest.view.Vote.Motion != game.NoVote || !slices.Equal(guest.heard(), []string{"the host cannot be voted out"}) {
		t.Errorf("the vote is %+v, and the caller heard %q", guest.view.Vote, guest.heard())
	}
}
