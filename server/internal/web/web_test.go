package web

import (
	"encoding/json"
	"image/jpeg"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"tankarena/shared/game"
	"tankarena/shared/wire"
	"tankarena/shared/world"
)

func ask(handler http.Handler, method, target, password, from string) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(method, target, nil), httptest.NewRecorder()
	request.Header.Set("From", from)
	if password != "" {
		request.SetBasicAuth("anyone", password)
	}
	handler.ServeHTTP(response, request)
	return response
}

func listMatches(t *testing.T, handler http.Handler, password string) (matches []wire.MatchInfo) {
	t.Helper()
	if err := json.Unmarshal(ask(handler, "GET", "/api/matches", password, "").Body.Bytes(), &matches); err != nil {
		t.Fatal(err)
	}
	return matches
}

func TestMatchesListsPlayersWhereTheyAre(t *testing.T) {
	a := newArena("main", "", 0)
	id := a.game.Join("민수")
	a.game.AskPortal(id, world.Mirror)
	a.play(30)
	matches := listMatches(t, Handler(testOptions(a)), "")
	if len(matches) != 1 || matches[0].Name != "main" || matches[0].Round != 1 || len(matches[0].Players) != 16 {
		t.Fatalf("want one match in round 1 with 16 players and no enemies, got %+v", matches)
	}
	for _, member := range a.game.Snapshot().Members {
		x, z := member.Tank.XZ()
		listed := false
		for _, p := range matches[0].Players {
			if p.Name == member.Name {
				inRoom := p.Dimension == "mirror" && math.Abs(float64(p.Y)) < 6 && !p.Bot
				listed = p.X == x && p.Z == z && (member.ID == id && inRoom || p.Dimension == "arena" && p.Y > 140 && p.Bot)
			}
		}
		if listed == (member.Kind == game.Enemy) {
			t.Errorf("%s at %v, %v is listed wrongly in %+v", member.Name, x, z, matches[0].Players)
		}
	}
}

func TestARelaySaysSo(t *testing.T) {
	options := testOptions(newArena("main", "", 0))
	for _, options.Relay = range []bool{false, true} {
		if got := listMatches(t, Handler(options), "")[0].Relay; got != options.Relay {
			t.Errorf("relay is %v, want %v", got, options.Relay)
		}
	}
}

func TestEmptyListsAreArrays(t *testing.T) {
	if body := ask(Handler(testOptions()), "GET", "/api/matches", "", "").Body.String(); body != "[]\n" {
		t.Errorf("without matches: %q", body)
	}
	waiting := newArena("late", "", time.Minute)
	if body := ask(Handler(testOptions(waiting)), "GET", "/api/matches", "", "").Body.String(); !strings.Contains(body, `"players":[]`) {
		t.Errorf("before the first delayed frame: %q", body)
	}
}

func TestTheSpectatorDelayCoversTheAPI(t *testing.T) {
	live, delayed := newArena("live", "", 0), newArena("delayed", "", 2*time.Second)
	live.play(30)
	delayed.play(30 + 2*wire.FrameRate)
	matches := listMatches(t, Handler(testOptions(live, delayed)), "")
	for i, player := range matches[0].Players {
		if matches[1].Players[i] != player {
			t.Errorf("the delayed match shows %+v, want %+v of two seconds ago", matches[1].Players[i], player)
		}
	}
}

func TestAPasswordGuardsPlayersPictureAndStream(t *testing.T) {
	const password = "열려라: 참깨"
	handler := Handler(testOptions(newArena("open", "", 0), newArena("private", password, 0), newArena("other", "another", 0)))
	for given, want := range map[string][3]int{"": {16, 0, 0}, "wrong": {16, 0, 0}, password: {16, 16, 0}} {
		for i, match := range listMatches(t, handler, given) {
			if len(match.Players) != want[i] || match.Locked != (i > 0) {
				t.Errorf("with %q, %s has %d players and locked is %v", given, match.Name, len(match.Players), match.Locked)
			}
		}
	}
	for _, path := range []string{"/api/live", "/api/map"} {
		for _, c := range []struct {
			query, password string
			want            int
		}{
			{"?match=private", password, http.StatusOK},
			{"?match=private", "", http.StatusUnauthorized},
			{"?match=private", "another", http.StatusUnauthorized},
			{"?match=other&password=another", "", http.StatusUnauthorized},
			{"?match=open", "needless", http.StatusOK},
			{"?match=absent", password, http.StatusNotFound},
		} {
			if got := ask(handler, "HEAD", path+c.query, c.password, "").Code; got != c.want {
				t.Errorf("%s%s with %q: status %d, want %d", path, c.query, c.password, got, c.want)
			}
		}
	}
}

func TestWrongGuessesRunOut(t *testing.T) {
	for _, guessAt := range []string{"/api/matches", "/api/live?match=private", "/api/map?match=private"} {
		options := testOptions(newArena("open", "", 0), newArena("private", "right", 0))
		handler := Handler(options)
		tryRight := func(from string) int { return ask(handler, "HEAD", "/api/live?match=private", "right", from).Code }
		for range 20 {
			ask(handler, "GET", guessAt, "", "")
			listMatches(t, handler, "right")
		}
		if status := tryRight(""); status != http.StatusOK {
			t.Errorf("%s: asking with no password or the right one used up guesses: status %d", guessAt, status)
		}
		for range 20 {
			ask(handler, "GET", guessAt, "wrong", "")
		}
		if status := tryRight(""); status != http.StatusTooManyRequests || len(listMatches(t, handler, "right")[1].Players) != 0 {
			t.Errorf("%s: the right password still shows itself after 20 wrong ones: status %d", guessAt, status)
		}
		if status := tryRight("198.51.100.1"); status != http.StatusOK {
			t.Errorf("%s: another address gets status %d", guessAt, status)
		}
	}
}

func TestThePictureShowsLandAndWater(t *testing.T) {
	a := newArena("main", "", 0)
	picture, err := jpeg.Decode(ask(Handler(testOptions(a)), "GET", "/api/map?match=main", "", "").Body)
	if err != nil {
		t.Fatal(err)
	}
	red := func(x, z float32) uint32 {
		r, _, _, _ := picture.At(int(x*pictureSide/world.Size), int(z*pictureSide/world.Size)).RGBA()
		return r >> 8
	}
	sphere := a.setup.World.Sphere
	if snow, sea := red(sphere.X(), sphere.Z()), red(2, 2); snow < 120 || sea > 40 {
		t.Errorf("red is %d under the sphere and %d in a corner", snow, sea)
	}
}

func TestOnlyThePageIsServed(t *testing.T) {
	handler := Handler(testOptions())
	for target, want := range map[string]int{
		"/": 200, "/static/main.js": 200, "/static/": 404, "/static/absent.js": 404, "/web.go": 404, "/static/..%2fweb.go": 404, "/metrics": 404,
	} {
		response := ask(handler, "GET", target, "", "")
		if response.Code != want || !strings.HasPrefix(response.Header().Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: status %d, want %d; headers %v", target, response.Code, want, response.Header())
		}
	}
	if status := ask(handler, "POST", "/api/matches", "", "").Code; status != http.StatusMethodNotAllowed {
		t.Errorf("a POST gets status %d", status)
	}
}
