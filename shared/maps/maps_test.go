package maps

import (
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/pilot"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

func load(tb testing.TB, nameOrFile string, seed uint64) *world.World {
	tb.Helper()
	w, err := Load(nameOrFile, seed)
	if err != nil {
		tb.Fatal(err)
	}
	return w
}

func across(a, b mgl32.Vec3) float32 { return mgl32.Vec2{a[0] - b[0], a[2] - b[2]}.Len() }

// share returns how much of the arena's ground meets a condition.
func share(w *world.World, counts func(y float32, up mgl32.Vec3) bool) (sum float32) {
	const samples = 63
	for i := range samples * samples {
		if counts(w.Ground.Surface(float32(i%samples*16+8), float32(i/samples*16+8))) {
			sum++
		}
	}
	return sum / samples / samples
}

func assertPlayable(t *testing.T, w *world.World) {
	t.Helper()
	for along := float32(0); along <= world.Size; along += 7 {
		g := w.Ground
		if y := max(g.Height(along, 0), g.Height(along, world.Size), g.Height(0, along), g.Height(world.Size, along)); y > seaBed+0.01 {
			t.Fatalf("the border rises to %v", y)
		}
	}
	if outside := share(w, func(y float32, _ mgl32.Vec3) bool { return y < seaBed-0.01 || y > summit+0.01 }); outside > 0 {
		t.Error("some ground is out of range")
	}
	for i, tree := range w.Trees {
		x, y, z := tree.Position.Elem()
		if y != w.Ground.Height(x, z) || y <= world.HighWater || across(tree.Position, w.Sphere) < 40 || across(tree.Position, w.ReturnPoint) < 40 {
			t.Errorf("a tree stands at %v", tree.Position)
		}
		for _, other := range w.Trees[:i] {
			if across(tree.Position, other.Position) < 2*tank.Reach+world.TreeWidth {
				t.Errorf("the trees at %v and %v could trap a tank", tree.Position, other.Position)
			}
		}
	}
	if x, y, z := w.ReturnPoint.Elem(); across(w.ReturnPoint, w.Sphere) < 2*world.SphereRadius || y < max(w.Ground.Height(x, z), world.HighWater)+30 {
		t.Errorf("the return point is at %v, and the sphere at %v", w.ReturnPoint, w.Sphere)
	}
	assertSphereHangsWithinReach(t, w)
	if spawns := pilot.NewChart(w).Spawns; len(spawns) < 24 {
		t.Errorf("there are only %d places to start", len(spawns))
	}
}

func assertSphereHangsWithinReach(t *testing.T, w *world.World) {
	t.Helper()
	physics := tank.Physics{World: w, Tuning: tank.DefaultTuning()}
	for yaw := tank.Angle(0); yaw < tank.FullTurn; yaw += tank.FullTurn / 8 {
		sin, cos := yaw.Sincos()
		for out := float32(0); out < world.SphereRadius; out += 4 {
			x, z := w.Sphere[0]+out*sin, w.Sphere[2]+out*cos
			if (mgl32.Vec3{x, w.Ground.Height(x, z), z}).Sub(w.Sphere).Len() < world.SphereRadius+1 {
				t.Fatalf("the sphere at %v touches the ground", w.Sphere)
			}
		}
		s := tank.State{Yaw: yaw, Health: 1}
		s.SetXZ(w.Sphere[0]-40*sin, w.Sphere[2]-40*cos)
		for tick := int64(0); tick < 8*tank.TickRate && s.Jumps == 0; tick++ {
			physics.Step(&s, tank.Input{Throttle: tank.FullAxis}, tick)
			physics.TouchPortals(&s, tick)
		}
		if s.Dimension != world.Mirror {
			t.Fatalf("heading %v, a tank misses the sphere at %v", yaw, w.Sphere)
		}
	}
}

func TestEveryBuiltInMapIsPlayableFromAnySeed(t *testing.T) {
	for _, name := range Names {
		for _, seed := range []uint64{0, 1, 2, 42, 1 << 40, 1<<64 - 1} {
			w := load(t, name, seed)
			assertPlayable(t, w)
			if w.Name != name || len(w.Trees) != world.TreeCount || across(w.Sphere, mgl32.Vec3{world.Size / 2, 0, world.Size / 2}) > 30 {
				t.Errorf("%s, seed %d: %q has %d trees, and its sphere at %v", name, seed, w.Name, len(w.Trees), w.Sphere)
			}
		}
	}
}

func TestTheSeedDecidesTheMap(t *testing.T) {
	if !reflect.DeepEqual(load(t, "", 5), load(t, "island", 5)) {
		t.Error("one seed gave two islands")
	}
	if reflect.DeepEqual(load(t, "island", 5).Ground, load(t, "island", 6).Ground) {
		t.Error("two seeds gave one island")
	}
}

// openViews returns how often two starting places at fighting distance are in view of each other.
func openViews(w *world.World) float32 {
	chart := pilot.NewChart(w)
	var pairs, open float32
	for a := 0; a < len(chart.Spawns); a += 3 {
		for b := 0; b < a; b += 3 {
			if from, to := chart.Spawns[a].Position, chart.Spawns[b].Position; across(from, to) > 150 && across(from, to) < 300 {
				if pairs++; chart.Sees(from, to) {
					open++
				}
			}
		}
	}
	return open / pairs
}

func TestTheMapsDifferInWaterAndInCover(t *testing.T) {
	const seeds = 4
	var dry, rock, open [3]float32
	for i, name := range Names {
		for seed := range uint64(seeds) {
			w := load(t, name, seed)
			dry[i] += share(w, func(y float32, _ mgl32.Vec3) bool { return y > world.WaterLevel }) / seeds
			rock[i] += share(w, func(_ float32, up mgl32.Vec3) bool { return up[1] < 0.8 }) / seeds
			open[i] += openViews(w) / seeds
		}
	}
	const island, skerries, canyons = 0, 1, 2
	if dry[skerries] > 0.7*dry[island] || open[skerries] < 1.3*open[island] || open[canyons] > 0.8*open[island] || rock[canyons] < 1.5*rock[island] {
		t.Errorf("the shares of dry land are %v, of rock %v, and of open views %v", dry, rock, open)
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, name := range Names {
		b.Run(name, func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				load(b, name, seed)
			}
		})
	}
}
