package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tankarena/shared/game"
	"tankarena/shared/wire"
	"tankarena/shared/world"
)

const htmlName = `<img src=x><b>"&lt;`

// playOn plays the arenas at their own pace until the test ends.
func playOn(t *testing.T, arenas ...*arena) {
	go func() {
		for frame := time.Tick(wire.TickTime(wire.FrameTicks)); t.Context().Err() == nil; <-frame {
			for _, a := range arenas {
				a.play(1)
			}
		}
	}()
}

// pixel is a script for a colour on the field, at shares of its size.
func pixel(x, y float32) string {
	return fmt.Sprintf(`$("#field").getContext("2d").getImageData(%v * $("#field").width, %v * $("#field").height, 1, 1).data`, x, y)
}

// The page is served under a path, as a reverse proxy would, so an absolute URL in it fails.
func TestThePageInChromium(t *testing.T) {
	open, private := newArena("main", "", 0), newArena("친구들", "열려라", 0)
	player := open.game.Join(htmlName)
	site := http.StripPrefix("/tanks", Handler(testOptions(open, private)))
	var cut atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if cut.Load() {
			panic(http.ErrAbortHandler)
		}
		site.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	address := strings.TrimPrefix(server.URL, "http://") + "/tanks"
	b := openBrowser(t)
	playOn(t, open, private)
	b.resize(1100, 640, false)
	b.call("Page.navigate", object{"url": server.URL + "/tanks/"}, nil)

	t.Log("The fullest match is shown, and a name that is HTML stays text")
	b.expect(`$("#status").textContent + $$("#scores li").length`, "Live16")
	open.locked(func() {
		now := open.game.Snapshot()
		victim := now.Members[0].ID
		shell := game.Shell{ID: game.ShellIDs - 1, Owner: player, Tick: now.Tick}
		events := open.game.Events()
		events.Launches = append(events.Launches, shell)
		events.Impacts = append(events.Impacts, game.Impact{Shell: shell, Surface: world.OnTank, Victim: victim, Hurt: true, Fatal: true})
		now.Member(player).Score = 9900
		now.Round.NextAt, now.Round.Winner, now.Round.WinnerName = now.Tick+100*game.BannerTicks, player, htmlName
		open.game.AskPortal(player, world.Mirror)
	})
	b.expect(`$("#scores .name").textContent + $("#scores .points").textContent`, htmlName+"9900")
	b.expect(`$("#kills li:last-child .by").textContent`, htmlName)
	b.expect(`$("#banner").innerText`, "\u2068"+htmlName+"\u2069 wins the round")
	b.expect(`$$("img").length`, "1")

	t.Log("The field has snow in the middle, the mirror room in a corner, and moves")
	b.expect(`[`+pixel(0.45, 0.45)+`[0] > 80, `+pixel(0.93, 0.97)+`[1] < 20].join()`, "true,true")
	b.eval(`window.before = $("#field").toDataURL()`)
	b.expect(`before !== $("#field").toDataURL()`, "true")
	b.screenshot("desktop")

	t.Log("The join command is copied")
	b.eval(`$(".copy").click()`)
	b.expect(`navigator.clipboard.readText()`, "tankarena join "+address+" --match main")

	t.Log("A phone needs no sideways scrolling")
	b.resize(360, 740, true)
	b.expect(`[innerWidth, document.documentElement.scrollWidth, $("#field").width].join()`, "360,360,360")
	b.screenshot("phone")

	t.Log("A locked match asks for its password")
	b.eval(`$$(".match a")[1].click()`)
	b.expect(`[$("#unlock").hidden, $("#scoreboard").hidden].join()`, "false,true")
	b.expect(`$$(".match code")[1].textContent`, "tankarena join "+address+" --match 친구들 --password PASSWORD")
	b.eval(`$("#password").value = "wrong"; $("#unlock button").click()`)
	b.expect(`$("#notice-text").textContent.trim()`, "The password is wrong.")
	b.eval(`$("#password").value = "열려라"; $("#unlock button").click()`)
	b.expect(`[$("#notice").hidden, $("#match-name").textContent, `+pixel(0.45, 0.45)+`[0] > 80].join()`, "true,친구들,true")
	if open.watched() {
		t.Error("the first match is still streamed")
	}

	t.Log("Whatever a name holds, a shell reads it as one word")
	command := b.eval(`import("./static/api.js").then((api) => api.joinCommand({name: "a b'$(echo c);"}).join(" "))`)
	words, err := exec.Command("sh", "-c", `printf '%s|' `+command).Output()
	if want := "tankarena|join|" + address + "|--match|a b'$(echo c);|"; string(words) != want || err != nil {
		t.Errorf("the shell reads %s as %s, with error %v", command, words, err)
	}

	t.Log("A relay has no seats to offer")
	b.expect(`import("./static/api.js").then((api) => api.joinCommand({name: "main", relay: true})[0])`, "tankarena spectate")

	t.Log("Between frames a tank moves evenly, but never through a portal")
	b.expect(`import("./static/timeline.js").then(({Timeline}) => {
		const timeline = new Timeline(), places = [];
		for (let tick = 0; tick < 600; tick++) {
			const jumps = tick < 480 ? 0 : 1;
			if (tick % 6 === 0) timeline.push({tick, tanks: [[1, tick / 2 + 500 * jumps, 0, 0, 0, 100, jumps, 0, 0]], shells: [], impacts: [], shots: []});
			timeline.advance(1 / 60);
			places.push(timeline.tanks[0].x);
		}
		const steps = places.slice(1).map((x, i) => x - places[i]);
		return [steps.slice(120, 470).every((step) => Math.abs(step - 0.5) < 0.05), steps.filter((step) => step > 1).length].join();
	})`, "true,1")

	t.Log("A lost link is shown")
	cut.Store(true) // or the page may be back before the test looks
	server.CloseClientConnections()
	b.expect(`$("#status").textContent`, "Reconnecting")
	cut.Store(false)
	b.expect(`$("#status").textContent`, "Live")
	if len(b.problems) > 0 {
		t.Errorf("the browser reported %s", b.problems)
	}
}
