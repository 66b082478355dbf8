package web

import (
	"encoding/json"
	"errors"
	"io"
	"math"
	"net/http"
	"net/netip"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

const anyHost = "http://server"

// playEdition plays until viewers have been sent one more edition.
func (a *arena) playEdition() {
	synctest.Wait()
	for range framesPerEdition {
		a.play(1)
		synctest.Wait()
	}
}

func TestAViewerSeesTheWholeMatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newArena("main", "", 0)
		// A fight in the open, so that kills do not hang on how well the bots play.
		for pair := range 2 {
			shooter, victim := a.game.Join("shooter"), a.game.Join("victim")
			for id, z := range map[game.TankID]float32{shooter: 30, victim: 45} {
				state := &a.game.Snapshot().Member(id).Tank
				*state = tank.State{Health: state.Health, Jumps: state.Jumps + 1}
				state.SetXZ(30+50*float32(pair), z)
			}
			a.game.Command(shooter, tank.Input{Fire: true, AimPitch: -150}, 0)
		}
		_, client := serveOnPipes(t, testOptions(a))
		view := watch(t, client, anyHost, "main")
		synctest.Wait()
		a.play(1)
		first := view.nextFrame(t)
		if !slices.Equal(first.Names, []string{"setup", "scores", "frame"}) || len(first.Trees) != 30 {
			t.Fatalf("the stream opens with %v and %d trees", first.Names, len(first.Trees))
		}

		shells, kills, scoreEvents, last := map[float64]bool{}, map[kill]bool{}, 0, first
		for start := first.Tick; len(kills) < 2 && last.Tick-start < 30*tank.TickRate; {
			a.play(framesPerEdition)
			last = view.nextFrame(t)
			scoreEvents += len(last.Names) - 1
			for _, shell := range last.Shells {
				shells[shell[0]] = true
			}
			for _, impact := range last.Impacts {
				shells[impact.Shell[0]] = true
			}
			for _, k := range last.Kills {
				kills[k] = true
			}
		}

		var tanks [][9]float64
		if err := json.Unmarshal(last.Tanks, &tanks); err != nil {
			t.Fatal(err)
		}
		var deaths int32
		for _, member := range a.game.Snapshot().Members {
			x, z := member.Tank.XZ()
			shown := slices.ContainsFunc(tanks, func(row [9]float64) bool {
				return row[0] == float64(member.ID) && math.Hypot(row[1]-float64(x), row[2]-float64(z)) < 0.1
			})
			if deaths += member.Deaths; shown != member.Tank.Alive() {
				t.Errorf("%s at %v, %v is wrong in %v", member.Name, x, z, tanks)
			}
		}
		if len(shells) != a.fired || len(kills) != int(deaths) || deaths == 0 {
			t.Errorf("the viewer saw %d of %d shells and %d of %d kills", len(shells), a.fired, len(kills), deaths)
		}
		if scoreEvents > 2*int(deaths) {
			t.Errorf("scores or setup were sent %d times for %d kills", scoreEvents, deaths)
		}
	})
}

func TestANewMapIsSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newArena("main", "", 0)
		_, client := serveOnPipes(t, testOptions(a))
		view := watch(t, client, anyHost, "main")
		a.playEdition()
		view.nextFrame(t)
		next := *a.setup
		next.Rules.TimeLimit = 60
		a.encoder = wire.NewEncoder(&next)
		a.playEdition()
		if names := view.nextFrame(t).Names; names[0] != "setup" {
			t.Errorf("after a change of setup came %v", names)
		}
	})
}

func TestViewersShareOneBroadcastThatStopsWithTheLast(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newArena("main", "", 0)
		_, client := serveOnPipes(t, testOptions(a))
		first := watch(t, client, anyHost, "main")
		a.playEdition()
		// Nothing is played for the second, who can only get what was encoded for the first.
		second := watch(t, client, anyHost, "main")
		if one, other := first.nextFrame(t), second.nextFrame(t); one.Tick != other.Tick || len(other.Names) != 3 {
			t.Errorf("one viewer is at tick %d, and the other at %d after %v", one.Tick, other.Tick, other.Names)
		}
		for i, view := range []liveView{first, second} {
			view.leave()
			if synctest.Wait(); a.watched() != (i == 0) {
				t.Errorf("after %d of 2 viewers left, watched is %v", i+1, a.watched())
			}
		}
	})
}

func TestASlowViewerSkipsAndAStalledOneIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newArena("main", "", 0)
		_, client := serveOnPipes(t, testOptions(a))
		quick, slow, stalled := watch(t, client, anyHost, "main"), watch(t, client, anyHost, "main"), watch(t, client, anyHost, "main")
		var newest int64
		for i := range 50 {
			a.playEdition()
			tick := quick.nextFrame(t).Tick
			if i > 0 && tick != newest+framesPerEdition*wire.FrameTicks {
				t.Fatalf("the quick viewer went from tick %d to %d", newest, tick)
			}
			newest = tick
		}
		for backlog := 0; slow.nextFrame(t).Tick != newest; backlog++ {
			if backlog > 2 {
				t.Fatal("old frames were queued for the slow viewer")
			}
		}

		time.Sleep(writeTimeout + time.Second)
		if _, err := io.ReadAll(stalled); err == nil {
			t.Error("the stalled viewer's stream was not broken off")
		}
		a.playEdition()
		quick.nextFrame(t)
	})
}

func TestAnIdleStreamIsKeptAlive(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, client := serveOnPipes(t, testOptions(newArena("late", "", time.Hour)))
		view := watch(t, client, anyHost, "late")
		for start := time.Now(); time.Since(start) < 10*time.Minute; {
			before := time.Now()
			if line, err := view.ReadString('\n'); err != nil || len(line) > 2 || time.Since(before) > 20*time.Second {
				t.Fatalf("after %v of silence came %q and error %v", time.Since(before), line, err)
			}
		}
	})
}

func TestStreamsDoNotHoldUpAShutdown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newArena("main", "", 0)
		server, client := serveOnPipes(t, testOptions(a))
		reading, ended := watch(t, client, anyHost, "main"), make(chan error)
		go func() { _, err := io.Copy(io.Discard, reading); ended <- err }()
		watch(t, client, anyHost, "main") // and never read
		a.playEdition()
		a.playEdition()

		start := time.Now()
		a.locked(func() { a.channel.End(nil) })
		if err := <-ended; err != nil {
			t.Errorf("the stream ended with %v", err)
		}
		if err := server.Shutdown(t.Context()); err != nil || time.Since(start) > 2*time.Second {
			t.Errorf("the shutdown took %v on the fake clock, with error %v", time.Since(start), err)
		}
	})
}

func TestViewersAreLimited(t *testing.T) {
	for perAddress, limit := range map[int]int{3: 3, 0: MaxViewers} {
		synctest.Test(t, func(t *testing.T) {
			options := testOptions(newArena("main", "", 0))
			options.MaxPerAddress = perAddress
			_, client := serveOnPipes(t, options)
			var last liveView
			for i := range limit {
				if last = watch(t, client, anyHost, "main"); last.status != http.StatusOK {
					t.Fatalf("viewer %d gets status %d", i+1, last.status)
				}
			}
			if status := watch(t, client, anyHost, "main").status; status != http.StatusServiceUnavailable {
				t.Errorf("one over the limit of %d gets status %d", limit, status)
			}
			last.leave()
			if synctest.Wait(); watch(t, client, anyHost, "main").status != http.StatusOK {
				t.Error("a viewer who left kept the place")
			}
		})
	}
}

func TestABanEndsALiveViewAndRefusesEveryPage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newArena("main", "", 0)
		var banned atomic.Bool
		options := testOptions(a)
		options.Admit = func(netip.Addr) error {
			if banned.Load() {
				return errors.New("you are banned")
			}
			return nil
		}
		_, client := serveOnPipes(t, options)
		view := watch(t, client, anyHost, "main")
		a.playEdition()
		view.nextFrame(t)
		banned.Store(true)
		if a.playEdition(); a.watched() {
			t.Error("the live view goes on")
		}
		for _, path := range []string{"/", "/api/matches", "/api/map?match=main", "/api/live?match=main"} {
			if got := ask(Handler(options), "HEAD", path, "", ""); got.Code != http.StatusForbidden {
				t.Errorf("%s gives status %d", path, got.Code)
			}
		}
	})
}
