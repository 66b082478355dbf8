// Package hud draws what a player or spectator sees over the world. It needs no display.
package hud

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/camera"
	"tankarena/client/internal/input"
	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/tank"
)

// Frame is what there is to show.
type Frame struct {
	View    *netplay.View // with a Setup
	Camera  camera.Camera
	Subject game.TankID // whose view it is
	Legend  *input.Legend

	Caption  Caption   // for a spectator
	Timeline *Timeline // of a replay
	Invite   string    // the command that joins a match hosted here
	Remote   bool      // the server is elsewhere, so ping matters

	Map, Scores, Help, Debug bool // which are open
}

func (f *Frame) playing() bool { return f.View.Self != game.Nobody }

// HUD remembers what has lately happened in one match. Its zero value is ready to use.
type HUD struct {
	Chat  Chat
	Hints Hints

	now    float32 // seconds that it has been shown for
	ranked []*netplay.Tank
	score  score
	sight  sight
	tags   tags
	feed   feed
	radar  radar
	health health
}

// Update takes in a frame's events, dt seconds after the last.
func (h *HUD) Update(f *Frame, dt float32) {
	h.now += dt
	if f.View.Skipped {
		h.feed, h.sight = feed{}, sight{}
	}
	for i := range f.View.Events {
		event := &f.View.Events[i]
		h.feed.observe(f, event)
		h.sight.observe(f, event)
		h.Hints.observe(f, event)
		if event.Kind == netplay.Said {
			h.Chat.add(f.View, event.Chat)
		}
	}
	h.ranked = rank(f.View, h.ranked)
	h.score.update(f, dt)
	h.sight.update(dt)
	h.tags.update(f, dt)
	h.feed.update(dt)
	h.health.update(f, dt)
	h.Chat.update(dt)
	h.Hints.update(f, dt)
}

// Draw draws the frame that Update last saw.
func (h *HUD) Draw(c *ui.Canvas, f *Frame) {
	area := c.Bounds().Inset(margin, margin)
	covered := f.Scores || f.Help
	if f.Timeline != nil {
		f.Timeline.draw(c)
		area.CutBottom(timelineHeight + gap)
	}
	if !f.Map {
		if !covered {
			h.tags.draw(c, f)
			drawThreats(c, f)
			h.sight.draw(c, f)
		}
		h.radar.draw(c, f, area)
		h.health.draw(c, f, area)
	}
	room := layout{area: area, free: area}
	room.free.CutTop(h.drawStandings(c, f, area) + gap)
	room.free.CutBottom(healthHeight + 40)
	switch {
	case covered:
	case f.Map:
		drawMapKeys(c, f, area)
	case f.playing():
		drawRespawn(c, f, &room, h.sight.killer)
		h.Hints.draw(c, f, &room)
	default:
		f.Caption.draw(c, f, &room)
	}
	h.Chat.draw(c, f, room.free)
	h.feed.draw(c, area, h.score.draw(c, f, area))
	drawLinkLost(c, f, h.now)
	if f.Help {
		drawHelp(c, f)
	} else if f.Scores {
		h.drawScoreboard(c, f)
	}
}

// layout is the room that the HUD has.
type layout struct {
	area ui.Rect // all of it
	free ui.Rect // between the standings and the health
}

// bottomMiddle places a box between health and radar or, if it is too wide for that, above the health.
func (l *layout) bottomMiddle(width, height float32) ui.Rect {
	strip := l.area
	if strip.W-width < 2*(healthWidth+gap) {
		strip = l.free
		strip.CutRight(2 * radarRadius)
		l.free.CutBottom(height + gap)
	}
	return ui.Around(strip.CutBottom(height).Centre(), width, height)
}

const margin, gap = 20, 8

var (
	small   = ui.Style{Size: 13, Color: ui.Mist}
	body    = ui.Style{Size: 15, Color: ui.Snow}
	strong  = ui.Style{Font: ui.Bold, Size: 15, Color: ui.Snow}
	label   = ui.Style{Font: ui.Display, Size: 12, Color: ui.Mist}
	tally   = ui.Style{Font: ui.Display, Size: 14}
	figure  = ui.Style{Font: ui.Display, Size: 16, Color: ui.Snow}
	heading = ui.Style{Font: ui.Display, Size: 26, Color: ui.Snow}

	panel = ui.Night.Fade(0.9)
	track = ui.Snow.Fade(0.18) // the empty part of a bar
)

// chip draws a word or two on a plate that just holds them.
func chip(c *ui.Canvas, centre ui.Point, text string, style ui.Style) {
	c.Plate(ui.Around(centre, c.Measure(text, style)+12, style.Size+5), ui.Glass.Fade(0.85*float32(style.Color.A)/255))
	c.Text(centre, text, style.To(ui.Centre))
}

// overWorld returns a style for centred text with nothing behind it.
func overWorld(style ui.Style) ui.Style {
	style.Halo, style.Align = true, ui.Centre
	return style
}

// bar draws a bar that is filled from the left to a share.
func bar(c *ui.Canvas, box ui.Rect, share float32, color ui.Color) {
	c.Fill(box, track)
	c.Fill(box.CutLeft(box.W*unit(share)), color)
}

func unit(v float32) float32 { return mgl32.Clamp(v, 0, 1) }

// secondsOf returns what a countdown of some ticks shows.
func secondsOf(ticks float64) int { return max(int(math.Ceil(ticks/tank.TickRate)), 0) }

// approach moves a value toward a target by at most a step.
func approach(value, target, step float32) float32 {
	return mgl32.Clamp(target, value-step, value+step)
}
