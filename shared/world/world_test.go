package world

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func groundOf(height func(column, row int) float32) *Ground {
	heights := new(Heights)
	for row := range Samples {
		for column := range Samples {
			heights.Set(column, row, height(column, row))
		}
	}
	return NewGround(heights)
}

func roughGround() *Ground {
	return groundOf(func(i, j int) float32 { return float32(120 + (7*i*i+13*j+3*i*j)%101) })
}

func TestWaterMatchesTheReferenceValues(t *testing.T) {
	for _, c := range []struct {
		seconds float64
		x, z, y float32
	}{
		{0, 0, 0, 157.05},
		{1, 100, 200, 151.7101},
		{4.5, 504, 504, 157.2471},
		{60, 1008, 3, 151.4634},
		{2592000.25, 37.5, 911, 153.3025},
	} {
		surface, _ := WaterSurface(c.x, c.z, c.seconds)
		for _, y := range []float32{WaterHeight(c.x, c.z, c.seconds), surface, WaterHeight(c.x, c.z, float64(WaveTime(c.seconds)))} {
			if mgl32.Abs(y-c.y) > 2e-4 {
				t.Errorf("%+v: got %v", c, y)
			}
		}
	}
}

func TestTheWatersNormalFollowsItsSlope(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		x, z, seconds := random.Float32()*Size, random.Float32()*Size, random.Float64()*100
		want := mgl32.Vec3{
			WaterHeight(x-0.5, z, seconds) - WaterHeight(x+0.5, z, seconds),
			1,
			WaterHeight(x, z-0.5, seconds) - WaterHeight(x, z+0.5, seconds),
		}.Normalize()
		if _, got := WaterSurface(x, z, seconds); got.Sub(want).Len() > 1e-3 {
			t.Fatalf("at %v, %v: got %v, want %v", x, z, got, want)
		}
	}
}

func TestGroundMatchesTheReferenceValues(t *testing.T) {
	ground := roughGround()
	for _, c := range []struct{ x, z, y float32 }{
		{0, 0, 120},
		{24, 24, 172.418},
		{48, 10, 192.9237},
		{12, 36, 163.9618},
		{500.5, 77.25, 171.0964},
		{1008, 1008, 217},
		{999, 3, 144.6696},
	} {
		surface, _ := ground.Surface(c.x, c.z)
		if y := ground.Height(c.x, c.z); mgl32.Abs(y-c.y) > 5e-4 || mgl32.Abs(surface-c.y) > 5e-4 {
			t.Errorf("%+v: got %v and %v", c, y, surface)
		}
	}
	if got, want := ground.Height(-50, 2000), ground.Height(0, Size); got != want {
		t.Errorf("outside the arena: got %v, want the border's %v", got, want)
	}
}

func TestHeightAndNormalDoNotJumpAtPatchBorders(t *testing.T) {
	const hair = 1e-3
	ground := roughGround()
	for border := float32(PatchSize); border < Size; border += PatchSize {
		for along := float32(0); along < Size; along += 17 {
			for _, pair := range [][4]float32{{border - hair, along, border + hair, along}, {along, border - hair, along, border + hair}} {
				y0, up0 := ground.Surface(pair[0], pair[1])
				y1, up1 := ground.Surface(pair[2], pair[3])
				if mgl32.Abs(y0-y1) > 0.03 || up0.Sub(up1).Len() > 0.01 {
					t.Fatalf("across %v: %v %v, then %v %v", pair, y0, up0, y1, up1)
				}
			}
		}
	}
}

func TestTheNormalOfARampPointsDownhill(t *testing.T) {
	ramp := groundOf(func(column, row int) float32 { return float32(2*column + row) })
	want := mgl32.Vec3{-2, CellSize, -1}.Normalize()
	if _, got := ramp.Surface(300, 411); got.Sub(want).Len() > 1e-4 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBuriesAgreesWithHeight(t *testing.T) {
	ground, random := roughGround(), rand.New(rand.NewPCG(2, 2))
	for range 2000 {
		x, z := random.Float32()*Size, random.Float32()*Size
		if y := ground.Height(x, z); !ground.Buries(mgl32.Vec3{x, y - 0.01, z}) || ground.Buries(mgl32.Vec3{x, y + 0.01, z}) {
			t.Fatalf("at %v, %v", x, z)
		}
	}
}

func TestSweepFindsTheFirstThingInTheWay(t *testing.T) {
	w := &World{
		Ground: groundOf(func(column, _ int) float32 { return 120 + 50*float32(min(column/64, 1)) }), // sea below x = 256
		Trees:  []Tree{{Position: mgl32.Vec3{600, 170, 300}}, {Position: mgl32.Vec3{620, 170, 300}, Yaw: math.Pi / 4}},
		Sphere: mgl32.Vec3{500, 200, 500},
	}
	for _, c := range []struct {
		name     string
		from, to mgl32.Vec3
		surface  Surface
		at       mgl32.Vec3
	}{
		{"open air", mgl32.Vec3{400, 180, 100}, mgl32.Vec3{700, 180, 100}, Nothing, mgl32.Vec3{700, 180, 100}},
		{"ground", mgl32.Vec3{400, 180, 100}, mgl32.Vec3{440, 160, 100}, OnGround, mgl32.Vec3{420, 170, 100}},
		{"water", mgl32.Vec3{0, 180, 0}, mgl32.Vec3{0, 100, 0}, OnWater, mgl32.Vec3{0, 157.05, 0}},
		{"the nearer tree", mgl32.Vec3{550, 175, 300}, mgl32.Vec3{650, 175, 300}, OnTree, mgl32.Vec3{598, 175, 300}},
		{"a turned tree", mgl32.Vec3{650, 175, 300}, mgl32.Vec3{550, 175, 300}, OnTree, mgl32.Vec3{620 + 2*math.Sqrt2, 175, 300}},
		{"over the trees", mgl32.Vec3{550, 205, 300}, mgl32.Vec3{650, 205, 300}, Nothing, mgl32.Vec3{650, 205, 300}},
		{"sphere", mgl32.Vec3{400, 200, 500}, mgl32.Vec3{600, 200, 500}, OnSphere, mgl32.Vec3{476, 200, 500}},
		{"short of the sphere", mgl32.Vec3{400, 200, 500}, mgl32.Vec3{470, 200, 500}, Nothing, mgl32.Vec3{470, 200, 500}},
		{"standing still", mgl32.Vec3{400, 200, 500}, mgl32.Vec3{400, 200, 500}, Nothing, mgl32.Vec3{400, 200, 500}},
	} {
		surface, share := w.Sweep(c.from, c.to, 0)
		if at := c.from.Add(c.to.Sub(c.from).Mul(share)); surface != c.surface || at.Sub(c.at).Len() > 0.11 {
			t.Errorf("%s: met %v at %v, want %v at %v", c.name, surface, at, c.surface, c.at)
		}
	}
}

func BenchmarkSurface(b *testing.B) {
	ground := roughGround()
	for i := 0; b.Loop(); i++ {
		ground.Surface(float32(i%Size), float32(i%997))
	}
}
