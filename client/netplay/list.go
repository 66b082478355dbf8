package netplay

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
	"time"

	"tankarena/shared/dial"
	"tankarena/shared/wire"
)

// maxListing is far more than the JSON of a full server.
const maxListing = 8 << 20

// lister goes the way that the game's own connection goes: through no proxy, and following no redirect.
var lister = http.Client{
	Transport:     &http.Transport{DisableKeepAlives: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	Timeout:       dial.Timeout,
}

// ListMatches asks a server what is being played, and times the round trip.
func ListMatches(ctx context.Context, address, password string) (matches []wire.MatchInfo, ping time.Duration, err error) {
	parsed, err := wire.ParseAddress(address)
	if err != nil {
		return nil, 0, err
	}
	var connected, answered atomic.Int64
	start := time.Now()
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn:              func(httptrace.GotConnInfo) { connected.Store(int64(time.Since(start))) },
		GotFirstResponseByte: func() { answered.Store(int64(time.Since(start))) },
	})
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, parsed.Page("/api/matches"), nil)
	if err != nil {
		return nil, 0, dial.Explain(parsed, err)
	}
	if password != "" {
		request.SetBasicAuth("", password)
	}
	response, err := lister.Do(request)
	if err != nil {
		return nil, 0, dial.Explain(parsed, err)
	}
	defer func() { _ = response.Body.Close() }()
	if goodbye := dial.GoodbyeIn(response); goodbye != nil {
		return nil, 0, goodbye
	}
	if response.StatusCode != http.StatusOK || json.NewDecoder(io.LimitReader(response.Body, maxListing)).Decode(&matches) != nil {
		return nil, 0, fmt.Errorf("%s gave no list of matches (HTTP status %d)", parsed, response.StatusCode)
	}
	for i := range matches {
		match := &matches[i]
		match.Name, match.Map, match.Mode = wire.CleanText(match.Name), wire.CleanText(match.Map), wire.CleanText(match.Mode)
		for j := range match.Players {
			match.Players[j].Name = wire.CleanText(match.Players[j].Name)
		}
	}
	return matches, time.Duration(answered.Load() - connected.Load()), nil
}
