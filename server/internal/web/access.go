package web

import (
	"net/http"
	"slices"

	"tankarena/server/internal/feed"
)

// guarded finds the match that a request names, and serves only those whom its password admits.
func (s *site) guarded(serve func(http.ResponseWriter, *http.Request, *feed.Channel)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		channel := s.Matches.Channel(r.URL.Query().Get("match"))
		if channel == nil {
			http.Error(w, "The server has no match of that name.", http.StatusNotFound)
			return
		}
		password, tooMany := s.guess(r, channel)
		switch {
		case channel.Admits(password):
			serve(w, r, channel)
		case tooMany:
			http.Error(w, "Too many wrong passwords came from your address: wait a few seconds.", http.StatusTooManyRequests)
		case password == "":
			askPassword(w, "The match needs a password.")
		default:
			askPassword(w, "The password is wrong.")
		}
	}
}

func askPassword(w http.ResponseWriter, why string) {
	w.Header().Set("WWW-Authenticate", `Basic realm="match", charset="UTF-8"`)
	http.Error(w, why, http.StatusUnauthorized)
}

// guess returns the request's password, and counts it as wrong if some of the channels are
// locked and it opens none of those. An address that is out of guesses has no password.
func (s *site) guess(r *http.Request, channels ...*feed.Channel) (password string, tooMany bool) {
	_, password, _ = r.BasicAuth()
	if password == "" || !slices.ContainsFunc(channels, (*feed.Channel).Locked) {
		return "", false
	}
	from := s.Client(r)
	if s.Guesses.Check(from) != nil {
		return "", true
	}
	if !slices.ContainsFunc(channels, func(c *feed.Channel) bool { return c.Locked() && c.Admits(password) }) {
		s.Guesses.Wrong(from)
	}
	return password, false
}
