package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"time"
)

// report is what the clients saw. Rates are means for each client, or for each player, unless they say otherwise.
type report struct {
	FramesPerS        float64 `json:"frames_per_s"`     // of the worst client
	DownBytesPerS     float64 `json:"down_bytes_per_s"` // payload, maps aside
	CorrectionsPerMin float64 `json:"corrections_per_min"`
	Disconnects       int64   `json:"disconnects"` // in all, whether or not they came back
	Kills             int     `json:"kills"`       // in all
	ShotsPerMin       float64 `json:"shots_per_min"`
	ActiveShare       float64 `json:"active_share"` // of the time alive, with both hull and turret in motion
}

func summarise(bots []*bot) *report {
	r := &report{FramesPerS: math.Inf(1)}
	var players, alive, active float64
	for _, b := range bots {
		b.client.View(&b.view)
		link, before, elapsed := b.view.Link, b.linkBefore, time.Since(b.began)
		r.FramesPerS = min(r.FramesPerS, float64(link.Frames-before.Frames)/elapsed.Seconds())
		r.DownBytesPerS += float64(link.Bytes-before.Bytes) / elapsed.Seconds()
		r.CorrectionsPerMin += float64(link.Corrections-before.Corrections) / elapsed.Minutes()
		r.ShotsPerMin += float64(b.shots) / elapsed.Minutes()
		r.Kills += b.kills
		if r.Disconnects += link.Reconnects; b.client.Err() != nil {
			r.Disconnects++
		}
		if b.player {
			players, alive, active = players+1, alive+float64(b.alive), active+float64(b.active)
		}
	}
	mean := func(sum, count float64) float64 { return math.Round(100*sum/max(count, 1)) / 100 }
	r.FramesPerS, r.DownBytesPerS = mean(r.FramesPerS, 1), mean(r.DownBytesPerS, float64(len(bots)))
	r.CorrectionsPerMin, r.ShotsPerMin = mean(r.CorrectionsPerMin, players), mean(r.ShotsPerMin, players)
	r.ActiveShare = mean(active, alive)
	return r
}

func (r *report) print(out io.Writer, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(out).Encode(r)
	}
	_, err := fmt.Fprintf(out, `frames a second, worst client  %.1f
bytes a second to each client  %.0f
corrections a minute           %.1f
shots a minute                 %.1f
moving and aiming              %.0f%%
kills                          %d
disconnects                    %d
`, r.FramesPerS, r.DownBytesPerS, r.CorrectionsPerMin, r.ShotsPerMin, 100*r.ActiveShare, r.Kills, r.Disconnects)
	return err
}
