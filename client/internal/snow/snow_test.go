package snow

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/assets"
)

func dimple(p *Picture, at mgl32.Vec2, radius float32) {
	p.stamp(at, mgl32.Vec2{radius, radius}, func(float32, float32) float32 { return -Deepest })
}

func TestPrintsRefillAtAnyFrameRate(t *testing.T) {
	at := mgl32.Vec2{5, 5}
	for _, rate := range []float32{30, 60, 144, 240} {
		for _, before := range []float32{0, 9, 17} { // the print may be made at any stage of the picture's growth
			for seconds, want := range map[float32]float32{1: 0.9607, 17.3: 0.5, 60: 0.0904, 300: 0} {
				p := NewPicture(32, 10)
				p.Refill(before)
				dimple(p, at, 1)
				for range int(seconds*rate + 0.5) {
					p.Refill(1 / rate)
				}
				if got := -p.Height(at) / Deepest; mgl32.Abs(got-want) > 0.0002 || want == 0 && got != 0 {
					t.Errorf("at %v fps, %v of a print is left after %v s, not %v", rate, got, seconds, want)
				}
			}
		}
	}
}

func TestWalkingSixtyMetresAndBackLeavesTheLastPrints(t *testing.T) {
	const stamps, stride = 332, 120.0 / 332
	for _, way := range []mgl32.Vec2{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		p := NewPicture(NearSide, 10)
		for i := 1; i <= stamps; i++ {
			at := way.Mul(stride * float32(min(i, stamps-i)))
			p.Follow(at)
			dimple(p, at, 0.05)
		}
		// A print is counted by its first cell.
		pressed := func(x, z int) bool { return p.Cells[p.wrap(z)*p.Side+p.wrap(x)] < 0 }
		prints := 0
		for i := range p.Cells {
			if x, z := i%p.Side, i/p.Side; pressed(x, z) && !pressed(x-1, z) && !pressed(x, z-1) {
				prints++
			}
		}
		if prints < 14 || prints > 20 {
			t.Errorf("walking along %v leaves %d prints", way, prints)
		}
	}
}

func TestWindowKeepsWhatStaysAndDropsWhatLeaves(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	p := NewPicture(64, 64)
	subject := mgl32.Vec2{32, 32}
	for range 200 {
		dimple(p, subject, 200)
		low, high := p.Window()
		subject = subject.Add(mgl32.Vec2{random.Float32() - 0.5, random.Float32() - 0.5}.Mul(170 * random.Float32()))
		p.Follow(subject)
		corner, _ := p.Window()
		off := subject.Sub(low.Add(high).Mul(0.5))
		if strayed := max(mgl32.Abs(off[0]), mgl32.Abs(off[1])); strayed < 11 && corner != low || strayed > 13 && corner == low {
			t.Fatalf("with its subject %v off centre, the window went from %v to %v", strayed, low, corner)
		}
		for i := range p.Cells {
			at := corner.Add(mgl32.Vec2{float32(i%64) + 0.5, float32(i/64) + 0.5})
			if stayed := at[0] > low[0] && at[0] < high[0] && at[1] > low[1] && at[1] < high[1]; stayed != (p.Height(at) < 0) {
				t.Fatalf("after a slide from %v to %v, the snow at %v is at %v", low, corner, at, p.Height(at))
			}
		}
	}
}

func TestTrackIsDeeperAtTheRearWithATreadAndARim(t *testing.T) {
	f := NewField()
	f.Tracks(mgl32.Vec2{64, 64}, 0, 0)
	span := func(x, from float32) (heights []float32) {
		for z := from; z < from+2; z += 0.25 {
			heights = append(heights, f.Near.Height(mgl32.Vec2{64 + x, 64 + z}))
		}
		return heights
	}
	rear, front, rim := span(assets.TrackOffset, -4), span(assets.TrackOffset, 2), span(assets.TrackOffset+1.6, 0)
	if slices.Min(rear) > 1.2*slices.Min(front) || slices.Max(front) >= 0 || slices.Max(rear)-slices.Min(rear) < 0.05 || slices.Min(rim) <= 0 {
		t.Errorf("rear %v, front %v, rim %v", rear, front, rim)
	}
	if between, far := f.Near.Height(mgl32.Vec2{64, 64}), f.Far.Height(mgl32.Vec2{64 - assets.TrackOffset, 62}); between != 0 || far > -0.1 {
		t.Errorf("between the tracks the snow is at %v, and the far picture has them at %v", between, far)
	}
}

func TestNoStampMakesAPrintShallowerAndEveryChangeIsReported(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	f := &Field{Near: NewPicture(96, 24), Far: NewPicture(32, 40)}
	uploaded := make([]int16, len(f.Near.Cells))
	for i := range 150 {
		at := mgl32.Vec2{30 * random.Float32(), 30 * random.Float32()}
		if i%10 == 0 {
			f.Advance(at, 6)
		}
		before := slices.Clone(f.Near.Cells)
		if f.Tracks(at, 7*random.Float32(), float64(i)); i%3 == 0 {
			f.Crater(at, 4)
		}
		for cell, height := range f.Near.Cells {
			if before[cell] < 0 && height > before[cell] {
				t.Fatalf("a cell rose from %d to %d", before[cell], height)
			}
		}
		for area := range f.Near.Changes() {
			for z := area.Min.Y; z < area.Max.Y; z++ {
				copy(uploaded[z*96+area.Min.X:z*96+area.Max.X], f.Near.Cells[z*96+area.Min.X:])
			}
		}
		if !slices.Equal(uploaded, f.Near.Cells) {
			t.Fatal("a change went unreported")
		}
	}
}

func TestPicturesFitInTwoMegabytes(t *testing.T) {
	if f := NewField(); 2*(len(f.Near.Cells)+len(f.Far.Cells)) > 2e6 || 2*len(f.Near.Cells) != 512<<10 {
		t.Errorf("they have %d and %d cells", len(f.Near.Cells), len(f.Far.Cells))
	}
}

func TestFreshFindsAPrintWhereverTheWindowWraps(t *testing.T) {
	p := NewPicture(64, 16)
	for x := float32(20); x < 60; x += 0.7 {
		at := mgl32.Vec2{x, x}
		p.Clear()
		p.Follow(at)
		dimple(p, at, 0.1)
		for _, side := range []float32{-1, 1} {
			if p.Fresh(at.Add(mgl32.Vec2{side, 0}), 2) || !p.Fresh(at.Add(mgl32.Vec2{2 * side, 0}), 2) {
				t.Fatalf("a print at %v is not found on a square's edge, or is found a unit outside it", at)
			}
		}
	}
}
