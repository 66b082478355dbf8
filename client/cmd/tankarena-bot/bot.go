package main

import (
	"slices"
	"time"

	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/pilot"
	"tankarena/shared/world"
)

// bot plays or watches through one client, and keeps count of what it sees.
type bot struct {
	client *netplay.Client
	charts *charts
	seed   uint64

	view     netplay.View
	snapshot game.Snapshot
	setup    *game.Setup
	pilot    *pilot.Pilot

	began      time.Time
	linkBefore netplay.Link
	player     bool
	kills      int
	shots      int
	alive      int // turns on the field
	active     int // of those, with both hull and turret in motion
	lastAim    float32
}

func newBot(client *netplay.Client, charts *charts, seed uint64) *bot {
	b := &bot{client: client, charts: charts, seed: seed}
	client.View(&b.view)
	b.began, b.linkBefore, b.player = time.Now(), b.view.Link, b.view.Self != game.Nobody
	return b
}

// act is one turn of looking and steering, like one drawn frame of a window.
func (b *bot) act() {
	view := &b.view
	b.client.View(view)
	own := view.Tank(view.Self)
	if own == nil {
		return
	}
	b.count(own)
	if view.Setup != b.setup {
		b.setup, b.pilot = view.Setup, pilot.New(view.Setup, b.charts.of(view.Setup.World), pilot.Busy, b.seed)
	}
	view.Snapshot(&b.snapshot)
	b.client.SetControls(b.pilot.Drive(&b.snapshot, view.Self))
}

func (b *bot) count(own *netplay.Tank) {
	for _, event := range b.view.Events {
		if event.Tank == own.ID && event.Kind == netplay.Fired {
			b.shots++
		}
		if event.Tank == own.ID && event.Kind == netplay.Destroyed {
			b.kills++
		}
	}
	if own.Tank.Alive() {
		b.alive++
		if own.Tank.Speed != 0 && own.Pose.AimYaw != b.lastAim {
			b.active++
		}
	}
	b.lastAim = own.Pose.AimYaw
}

// charts lets the bots on one map share its chart, even when the map comes round again as a new copy.
type charts struct {
	worlds []*world.World
	charts []*pilot.Chart
}

func (c *charts) of(w *world.World) *pilot.Chart {
	i := slices.IndexFunc(c.worlds, func(known *world.World) bool {
		return *known.Ground.Heights() == *w.Ground.Heights() && slices.Equal(known.Trees, w.Trees)
	})
	if i < 0 {
		i, c.worlds, c.charts = len(c.worlds), append(c.worlds, w), append(c.charts, pilot.NewChart(w))
	}
	return c.charts[i]
}
