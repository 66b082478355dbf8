// Package playback plays a replay as a spectator's view, with pause, speed and seeking.
package playback

import (
	"iter"
	"math"
	"slices"

	"tankarena/client/netplay"
	"tankarena/shared/replay"
	"tankarena/shared/wire"
)

var speeds = []float64{0.25, 0.5, 1, 2, 4, 8}

const (
	// longestStep is the most frames that one View moves on: a Timeline keeps no more.
	longestStep = wire.FrameRate

	// A jump to a kill lands this many seconds before it, to show how it came about.
	killLeadIn = 4

	// Past covers the time in which a snow print fades to a tenth. Its steps are twice as
	// long for prints that have half faded, as stamping them is most of a seek's work.
	pastFrames  = 58 * wire.FrameRate
	freshFrames = 17 * wire.FrameRate
	pastStep    = wire.FrameRate / 10
)

// Mark is a kill or a win, for the timeline.
type Mark struct {
	Seconds float64
	replay.Highlight
}

// Player plays one replay. Times are in seconds from its start.
type Player struct {
	reader   *replay.Reader
	marks    []Mark
	position float64 // in frames
	speed    int     // index into speeds
	paused   bool
	sought   bool // since the last View
	err      error

	timeline netplay.Timeline
	newest   int   // the last frame that the timeline has; the reader may be one further
	tick     int64 // of that frame
}

// Open starts playing a file. The error is a sentence that says what is wrong with it.
func Open(path string) (*Player, error) {
	reader, err := replay.Open(path)
	if err != nil {
		return nil, err
	}
	p := &Player{reader: reader, speed: slices.Index(speeds, 1), sought: true}
	for _, mark := range reader.Marks {
		p.marks = append(p.marks, Mark{seconds(float64(mark.Frame)), mark.Highlight})
	}
	return p, nil
}

// Close releases the file.
func (p *Player) Close() { p.reader.Close() }

// Err returns why playing has stopped for good, or nil.
func (p *Player) Err() error { return p.err }

// Length returns the time of the last frame.
func (p *Player) Length() float64 { return seconds(p.last()) }

// Position returns the time shown.
func (p *Player) Position() float64 { return seconds(p.position) }

// Marks returns the kills and wins, in order.
func (p *Player) Marks() []Mark { return p.marks }

// Paused reports whether the picture stands still, as it also does at the end.
func (p *Player) Paused() bool { return p.paused || p.position == p.last() }

// TogglePause pauses or resumes. At the end it starts again.
func (p *Player) TogglePause() {
	if p.paused = !p.Paused(); p.position == p.last() {
		p.Seek(0)
	}
}

// Speed returns how many seconds play in one, from 0.25 to 8.
func (p *Player) Speed() float64 { return speeds[p.speed] }

// ChangeSpeed doubles the speed a number of times, or halves it if that is negative.
func (p *Player) ChangeSpeed(steps int) { p.speed = min(max(p.speed+steps, 0), len(speeds)-1) }

// Seek goes to a time, or to the nearer end. The next View does the work, and is Skipped.
func (p *Player) Seek(time float64) {
	if to := min(max(frames(time), 0), p.last()); to >= 0 && to != p.position { // not NaN
		p.position, p.sought = to, true
	}
}

// SeekKill goes to just before the next kill or win, or the previous one if step is negative.
func (p *Player) SeekKill(step int) {
	const slack = 1 // seconds, so that pressing twice goes on to another
	now := p.Position() + killLeadIn
	if step > 0 {
		if i := slices.IndexFunc(p.marks, func(m Mark) bool { return m.Seconds > now+slack }); i >= 0 {
			p.Seek(p.marks[i].Seconds - killLeadIn)
		}
		return
	}
	for _, mark := range slices.Backward(p.marks) {
		if mark.Seconds < now-slack {
			p.Seek(mark.Seconds - killLeadIn)
			return
		}
	}
}

// View plays on for dt seconds of the viewer's time, and fills the view. It returns the
// seconds of the match that passed, which is what effects and trails should age by.
func (p *Player) View(view *netplay.View, dt float32) (played float32) {
	before := p.position
	switch {
	case p.err != nil:
	case p.sought:
		p.sought = false
		p.timeline.Reset()
		if p.err = p.reader.Seek(int(p.position)); p.err == nil {
			p.push()
		}
	case !p.paused:
		p.position = min(p.position+min(frames(float64(dt)*p.Speed()), longestStep), p.last())
	}
	p.readAhead()
	p.timeline.Sample(float64(p.tick)+(p.position-float64(p.newest))*wire.FrameTicks, view)
	return float32(seconds(p.position - before))
}

// readAhead gives the timeline the frames on both sides of the position. One that comes
// after a gap waits for its own moment, as nothing leads up to it.
func (p *Player) readAhead() {
	for p.err == nil && float64(p.newest) < p.position {
		if p.reader.Frame == p.newest {
			p.err = p.reader.Next()
		}
		if p.err != nil || p.reader.Stream.Key && float64(p.reader.Frame) > p.position {
			return
		}
		p.push()
	}
}

func (p *Player) push() {
	p.timeline.Push(&p.reader.Stream)
	p.newest, p.tick = p.reader.Frame, p.reader.Stream.Snapshot.Tick
}

// Past gives views of what led up to the last View on its map, oldest first, each with
// the seconds since the one before. After a seek, they lay the snow trails again.
func (p *Player) Past() iter.Seq2[*netplay.View, float32] {
	return func(yield func(*netplay.View, float32) bool) {
		if p.err != nil || p.sought || p.reader.MapStart() > p.newest {
			return
		}
		var timeline netplay.Timeline
		var view netplay.View
		r, end, resume := p.reader, int(p.position), p.reader.Frame
		shown := max(end-pastFrames, r.MapStart())
		for p.err = r.Seek(shown); p.err == nil; p.err = r.Next() {
			timeline.Push(&r.Stream)
			if age := end - r.Frame; age%pastStep != 0 || age > freshFrames && age%(2*pastStep) != 0 {
				continue
			}
			timeline.Sample(float64(r.Stream.Snapshot.Tick), &view)
			if !yield(&view, float32(seconds(float64(r.Frame-shown)))) || r.Frame == end {
				p.err = r.Seek(resume)
				return
			}
			shown = r.Frame
		}
	}
}

func (p *Player) last() float64 { return float64(p.reader.Frames - 1) }

func seconds(frames float64) float64 { return frames / wire.FrameRate }

// frames rounds to a binary fraction, so that steps add up exactly and land on whole frames.
func frames(seconds float64) float64 {
	const steps = 1 << 16
	return math.Round(seconds*wire.FrameRate*steps) / steps
}
