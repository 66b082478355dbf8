package camera

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

type vec = mgl32.Vec3

func TestProjectionMatchesReferenceValues(t *testing.T) {
	for _, c := range []struct {
		eye, look, point vec
		zoom             float32
		right, above     float32
		behind           bool
	}{
		{eye: vec{3, 3, 3}, look: vec{-1, -1, -1}, zoom: 0.5},
		{eye: vec{3, 3, 3}, look: vec{-1, -1, -1}, zoom: 0.5, point: vec{1, 0, 0}, right: 76.5466, above: -44.1942},
		{eye: vec{3, 3, 3}, look: vec{-1, -1, -1}, zoom: 0.5, point: vec{0, 1, 0}, above: 88.3883},
		{eye: vec{3, 3, 3}, look: vec{-1, -1, -1}, zoom: 0.5, point: vec{0, 0, 1}, right: -76.5466, above: -44.1942},
		{eye: vec{3, 3, 3}, look: vec{-1, -1, -1}, zoom: 0.5, point: vec{5, 5, 5}, behind: true},
		{eye: vec{-3, 3, 3}, look: vec{1, -1, -1}, zoom: 0.5, point: vec{0, 1, 0}, above: 88.3883},
		{eye: vec{0, 0, 10}, look: vec{0, 0, -1}, zoom: 3, point: vec{1, 0.5, 0}, right: 300, above: 150},
		{eye: vec{4, -2, 0}, look: vec{-1, 0, 0}, zoom: 0.1, point: vec{0, 1, 2}, right: -50, above: 75},
	} {
		cam := Camera{Eye: c.eye, Zoom: c.zoom}.LookAt(c.eye.Add(c.look))
		for _, scale := range []float32{1, 2} {
			got, ahead := cam.Project(c.point, 1280*scale, 720*scale)
			want := mgl32.Vec2{640 + c.right, 360 - c.above}.Mul(scale)
			if ahead == c.behind || ahead && got.Sub(want).Len() > 0.002 {
				t.Errorf("%+v at %v× size: got %v, %v", c, scale, got, ahead)
			}
		}
	}
}

func TestFieldOfViewMatchesReferenceValues(t *testing.T) {
	for zoom, degrees := range map[float32]float32{0.1: 148.9518, 0.5: 71.5078, 1: 39.5978, 3: 13.6855} {
		if got := mgl32.RadToDeg(Camera{Zoom: zoom}.FieldOfView()); mgl32.Abs(got-degrees) > 0.001 {
			t.Errorf("zoom %v: %v degrees, want %v", zoom, got, degrees)
		}
		if got := ZoomFor(mgl32.DegToRad(degrees)); mgl32.Abs(got-zoom) > 0.0001 {
			t.Errorf("%v degrees: zoom %v, want %v", degrees, got, zoom)
		}
	}
}

func TestBasisIsUprightInEveryDirection(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	looks := make([]vec, 0, 5027)
	for i := range 27 { // the axes and diagonals, with straight up and down
		looks = append(looks, vec{float32(i%3 - 1), float32(i/3%3 - 1), float32(i/9 - 1)})
	}
	for range 5000 {
		looks = append(looks, vec{float32(random.NormFloat64()), float32(random.NormFloat64()), float32(random.NormFloat64())})
	}
	for _, look := range looks {
		if look.Len() == 0 {
			continue
		}
		right, up, forward := Camera{}.LookAt(look).Basis()
		faults := map[string]float32{
			"forward is the look": forward.Sub(look.Normalize()).Len(),
			"unit length":         mgl32.Abs(right.Len()-1) + mgl32.Abs(up.Len()-1),
			"right-handed":        up.Cross(right).Sub(forward).Len(),
			"level":               mgl32.Abs(right[1]),
			"upright":             -up[1],
		}
		for property, fault := range faults {
			if !(fault < 1e-5) {
				t.Fatalf("looking along %v: not %s (%v)", look, property, fault)
			}
		}
	}
}

func TestViewMatrixAgreesWithProject(t *testing.T) {
	cam := Camera{Eye: vec{10, 20, 30}, Yaw: 2, Pitch: -0.4, Zoom: 0.8}
	point := cam.Eye.Add(cam.Forward().Mul(40)).Add(vec{3, -5, 2})
	window := mgl32.Project(point, cam.View(), mgl32.Perspective(cam.FieldOfView(), 800.0/600, 1, 100), 0, 0, 800, 600)
	if got, _ := cam.Project(point, 800, 600); got.Sub(mgl32.Vec2{window[0], 600 - window[1]}).Len() > 0.01 {
		t.Errorf("Project gives %v, the matrices %v", got, window)
	}
}

func TestShapesAreClippedAtTheEyesPlane(t *testing.T) {
	screen := Camera{Yaw: math.Pi, Zoom: 0.5}.Screen(1280, 720)
	ahead, behind := vec{1, 0, -10}, vec{1, 0, 10}

	// Unclipped, the end behind the eye would land on the left.
	a, b, drawn := screen.Line(ahead, behind)
	if !drawn || mgl32.Abs(a[0]-690) > 0.01 || b[0] < 1280 {
		t.Errorf("a line past the eye runs from %v to %v", a, b)
	}
	if b2, a2, _ := screen.Line(behind, ahead); a2 != a || b2 != b {
		t.Errorf("reversed, it runs from %v to %v", b2, a2)
	}
	if _, _, drawn := screen.Line(behind, vec{-1, 0, 1}); drawn {
		t.Error("a line behind the eye is drawn")
	}

	floor := screen.AppendPolygon(nil, []vec{{-1, -1, -10}, {1, -1, -10}, {0, -1, 10}})
	if len(floor) != 4 {
		t.Fatalf("a triangle with a corner behind the eye has the corners %v", floor)
	}
	for _, corner := range floor {
		if corner[1] <= 360 {
			t.Errorf("a floor below the eye reaches above the horizon, to %v", corner)
		}
	}
}
