package debugview

import (
	"slices"
	"time"

	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
)

const (
	graphSamples = 110
	linkPeriod   = 0.25 // seconds between samples of the link
)

// series is the latest values of something, oldest first.
type series [graphSamples]float32

func (s *series) add(value float32) {
	copy(s[:], s[1:])
	s[graphSamples-1] = value
}

// graphs is the recent history of the frame and the link.
type graphs struct {
	frame, ping, delay, traffic series

	link  netplay.Link // as last sampled
	since float32
	tick  float64
}

func (g *graphs) note(f *Frame) {
	g.frame.add(f.Seconds * 1000)
	link := f.View.Link
	if away := f.View.Tick - g.tick; away < 0 || away > 60 { // the overlay was off: no rate across that
		g.link, g.since = link, 0
	}
	g.tick = f.View.Tick
	if g.since += f.Seconds; g.since >= linkPeriod {
		g.ping.add(milliseconds(link.Ping))
		g.delay.add(milliseconds(link.Delay))
		g.traffic.add(float32(max(link.Bytes-g.link.Bytes, 0)) / g.since / 1000)
		g.link, g.since = link, 0
	}
}

func milliseconds(d time.Duration) float32 { return float32(d.Seconds() * 1000) }

const (
	graphHeight = 46
	rowHeight   = 16
)

var label = ui.Style{Size: 11, Color: ui.Mist}

func (g *graphs) drawGraphs(c *ui.Canvas, f *Frame) {
	link := &f.View.Link
	online := link.Frames > 0
	panel := ui.Rect{W: 2*graphSamples + 16, H: graphHeight + 4*rowHeight + 14}
	if online {
		panel.H += 3*graphHeight + rowHeight
	}
	panel.X, panel.Y = c.Width-panel.W-16, (c.Height-panel.H)/2 // between the kill feed and the radar
	c.Plate(panel, ui.Glass)
	panel = panel.Inset(8, 7)

	drawGraph(c, panel.CutTop(graphHeight), "Frame", " ms", &g.frame, 1000.0/60, ui.Gold)
	if online {
		drawGraph(c, panel.CutTop(graphHeight), "Ping", " ms", &g.ping, 50, ui.Green)
		drawGraph(c, panel.CutTop(graphHeight), "Interpolation delay", " ms", &g.delay, 50, ui.Blue)
		drawGraph(c, panel.CutTop(graphHeight), "Received", " kB/s", &g.traffic, 3, ui.Violet)
		drawRow(c, panel.CutTop(rowHeight), "Corrections, reconnects", c.Join(c.Int(int(link.Corrections)), ", ", c.Int(int(link.Reconnects))))
	}
	eye := f.Camera.Eye
	drawRow(c, panel.CutTop(rowHeight), "Triangles, draw calls", c.Join(c.Int(f.Triangles/1000), "k, ", c.Int(f.DrawCalls)))
	drawRow(c, panel.CutTop(rowHeight), "Tanks, shells", c.Join(c.Int(len(f.View.Tanks)), ", ", c.Int(len(f.View.Shells))))
	drawRow(c, panel.CutTop(rowHeight), "Eye", c.Join(c.Int(int(eye[0])), ", ", c.Int(int(eye[1])), ", ", c.Int(int(eye[2]))))
	drawRow(c, panel.CutTop(rowHeight), "Zoom", c.Float(f.Camera.Zoom, 2))
}

func drawRow(c *ui.Canvas, row ui.Rect, name, value string) {
	c.TextIn(row, name, label)
	c.TextIn(row, value, label.In(ui.Snow).To(ui.Right))
}

// drawGraph draws bars, with a line at a usual value to judge them by.
func drawGraph(c *ui.Canvas, box ui.Rect, name, unit string, values *series, usual float32, color ui.Color) {
	most := slices.Max(values[:])
	drawRow(c, box.CutTop(rowHeight), name, c.Join(c.Float(values[graphSamples-1], 1), unit, ", most ", c.Float(most, 1)))
	box.H -= 4
	c.Fill(box, ui.Night.Fade(0.5))
	scale, width := box.H/max(most, 1.5*usual), box.W/graphSamples
	for i, value := range values {
		c.Fill(ui.Rect{X: box.X + float32(i)*width, Y: box.Bottom() - value*scale, W: width, H: value * scale}, color)
	}
	c.Fill(ui.Rect{X: box.X, Y: box.Bottom() - usual*scale, W: box.W, H: 1}, ui.Snow.Fade(0.5))
}
