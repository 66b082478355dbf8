package render

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/camera"
	"tankarena/client/internal/scene"
	"tankarena/client/internal/snow"
	"tankarena/shared/maps"
	"tankarena/shared/tank"
	"tankarena/shared/world"
	"tankarena/shared/world/worldtest"
)

// rugged is the map of the reference values, raised by some units.
func rugged(raised int) *world.World {
	return mapOf(func(i, j int) float32 { return float32(120 + raised + (7*i*i+13*j+3*i*j)%101) })
}

func TestDrawnGroundIsTheServers(t *testing.T) {
	s := newStage(t, Reference, rugged(0))
	s.width, s.height = 33, 33
	for _, want := range []vec3{
		{0, 120, 0}, {24, 172.418, 24}, {48, 192.9237, 10}, {12, 163.9618, 36}, {500.5, 171.0964, 77.25}, {1008, 217, 1008}, {999, 144.6696, 3},
	} {
		const inside = 0.002 // so that a pixel at the map's corner is on it
		x, z := mgl32.Clamp(want[0], inside, world.Size-inside), mgl32.Clamp(want[2], inside, world.Size-inside)
		if got := s.heightAt(x, want[1], z, s.drawGround); mgl32.Abs(got-want[1]) > 0.05 {
			t.Errorf("the fine snow at %v is drawn at %v", want, got)
		}
	}

	s.settings.plainWay = false                            // draws only what is in view
	s.subject = s.put(vec3{-500, 0, -500}, world.Arena).ID // takes the fine snow away
	random := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		const spacing = float32(world.PatchSize) / fixedFactor
		x, z := spacing*float32(1+random.IntN(418)), spacing*float32(1+random.IntN(418))
		want := s.scene.World.Ground.Height(x, z)
		if got := s.heightAt(x, want, z, s.drawGround); want > world.LowWater && mgl32.Abs(got-want) > 0.05 {
			t.Errorf("the patch's vertex at %v, %v is drawn at %v, not %v", x, z, got, want)
		}
	}
}

func TestDrawnWaveIsTheServers(t *testing.T) {
	s := newStage(t, Medium, mapOf(func(int, int) float32 { return 120 }))
	s.width, s.height = 33, 33
	check := func(seconds float64, x, want, z float32) {
		s.view.Tick = seconds * tank.TickRate
		if got := s.heightAt(x, want, z, s.drawWater); mgl32.Abs(got-want) > 0.05 {
			t.Errorf("at %v s the water at %v, %v is drawn at %v, not %v", seconds, x, z, got, want)
		}
	}
	check(0, 0, 157.05, 0)
	check(1, 100, 151.7101, 200)
	check(4.5, 504, 157.2471, 504)
	check(60, 1008, 151.4634, 3)
	check(2592000.25, 37.5, 153.3025, 911)
	random := rand.New(rand.NewPCG(2, 2))
	for range 50 {
		seconds, x, z := 3e6*random.Float64(), world.Size*random.Float32(), world.Size*random.Float32()
		check(seconds, x, world.WaterHeight(x, z, seconds), z)
	}
}

// generated returns how many triangles the driver makes while a function draws.
func generated(draw func()) int {
	var query, count uint32
	gl.GenQueries(1, &query)
	defer gl.DeleteQueries(1, &query)
	gl.BeginQuery(gl.PRIMITIVES_GENERATED, query)
	draw()
	gl.EndQuery(gl.PRIMITIVES_GENERATED)
	gl.GetQueryObjectuiv(query, gl.QUERY_RESULT, &count)
	return int(count)
}

func TestDistanceSetsTheSegments(t *testing.T) {
	s := newStage(t, Medium, worldtest.Plain())
	s.Tessellation = ByDistance
	s.aim(vec3{24, 300, 24}, vec3{24, 0, 24}, 1)
	s.draw()
	for _, want := range []struct {
		distance, factor float32
		segments         int
	}{{0, 40, 40}, {10, 40, 40}, {100, 33.3878, 34}, {255, 22, 22}, {499, 4.0735, 5}, {500, 4, 4}, {2000, 4, 4}} {
		above := vec3{0, worldtest.Level + want.distance, 0}
		cut := s.cut(0, above.Add(vec3{24, 0, 24}))
		for edge, middle := range []vec3{{0, 0, 24}, {24, 0, 0}, {48, 0, 24}, {24, 0, 48}} {
			cut.outer[edge] = s.cut(0, above.Add(middle)).outer[edge]
		}
		for _, factor := range append(cut.outer[:], cut.inner) {
			if mgl32.Abs(factor-want.factor) > 1e-3 {
				t.Errorf("at %v units a factor is %v, not %v", want.distance, factor, want.factor)
			}
		}
		if got := generated(func() { s.drawLayers([]layer{{s.ground.layerFor(whole).program, []tile{cut}}}, opaque) }); got != 2*want.segments*want.segments {
			t.Errorf("at %v units the driver made %d triangles, not those of %d segments", want.distance, got, want.segments)
		}
	}
}

func TestStatsCountWhatTheDriverMakes(t *testing.T) {
	s := newStage(t, Medium, rugged(0))
	s.aim(vec3{300, 240, 200}, vec3{350, 200, 300}, 0.5)
	for _, s.Tessellation = range []Tessellation{Fixed, ByDistance, ByError} {
		s.Stats = Stats{}
		if made := generated(func() { s.only(s.drawGround) }); made != s.Stats.Triangles || s.Stats.Patches == 0 || s.Stats.Patches > patchCount*3/4 {
			t.Errorf("mode %d: the driver made %d triangles, against %+v", s.Tessellation, made, s.Stats)
		}
	}
}

func TestNoModeShowsACrack(t *testing.T) {
	const lowest, highest = 170, 270
	s := newStage(t, Medium, rugged(lowest-120))
	for _, s.Tessellation = range []Tessellation{Fixed, ByDistance, ByError} {
		random := rand.New(rand.NewPCG(3, 3))
		for range 50 {
			eye := vec3{100 + 800*random.Float32(), highest + 60*random.Float32(), 100 + 800*random.Float32()}
			s.camera = camera.Camera{Eye: eye, Yaw: 7 * random.Float32(), Pitch: -0.4 - random.Float32(), Zoom: 0.5 + random.Float32()}
			d := s.only(s.drawGround)
			for i, depth := range d.values {
				if depth < 1 {
					continue
				}
				// A ray that passes under the whole map within its borders must have met the ground.
				ray := d.ray(i%d.width, i/d.width)
				if under := eye.Add(ray.Mul((lowest - 2 - eye[1]) / ray[1])); ray[1] < 0 && min(under[0], under[2]) > 0 && max(under[0], under[2]) < world.Size {
					t.Fatalf("mode %d shows a crack toward %v from %+v", s.Tessellation, under, s.camera)
				}
			}
		}
	}
}

func TestTanksStandOnTheDrawnGround(t *testing.T) {
	s := newStage(t, Low, nil)
	s.width, s.height = 66, 66 // the fewer the pixels, the coarser ByError would like to be
	random := rand.New(rand.NewPCG(4, 4))
	var worst float32
	for _, name := range maps.Names {
		w, err := maps.Load(name, 7)
		if err != nil {
			t.Fatal(err)
		}
		s.setWorld(w)
		for tried := 0; tried < 200; {
			at := vec3{world.Size * random.Float32(), 0, world.Size * random.Float32()}
			if at[1] = w.Ground.Height(at[0], at[2]); at[1] < world.WaterLevel {
				continue
			}
			tried++
			s.view.Tanks = nil
			s.put(at, world.Arena).Tank.Altitude = 1 // so that it leaves no print
			away := 10 + 139*random.Float32()
			if tried%2 == 0 {
				away = fineRadius + (tileRadius+tileSize-fineRadius)*random.Float32() // where tiles give way to patches
			}
			s.aim(at.Add(tank.Direction(7*random.Float32(), 0.3).Mul(away)), at, 0.5)
			// The ground is cut for the real view, then looked at from above.
			var above view
			s.only(func(scene *scene.Scene, v *view, main bool) {
				above = s.mainView(camera.Camera{Eye: at.Add(vec3{0, 30, 0}), Zoom: 3}.LookAt(at), s.width, s.height)
				s.look(&above)
				s.drawGround(scene, v, main)
			})
			worst = max(worst, mgl32.Abs(s.depths(&above).middle()[1]-at[1]))
		}
	}
	if t.Logf("worst miss: %v", worst); worst > 0.25 {
		t.Fail()
	}
}

func TestTracksAreInTheDepthBuffer(t *testing.T) {
	const x, z = 200, 200
	s := newStage(t, Medium, worldtest.Plain())
	s.width, s.height = 241, 3
	// across returns the snow's height along a line across the tracks.
	across := func() (heights []float32) {
		const above, span = 30, 14
		s.aim(vec3{x, worldtest.Level + above, z}, vec3{x, 0, z}, 0.72*above/span*float32(s.width)/float32(s.height))
		d := s.only(s.drawGround)
		for i := range d.width {
			heights = append(heights, d.point(i, 1)[1]-worldtest.Level)
		}
		return heights
	}
	drive := func(offset float32) {
		s.view.Tanks = nil
		driven := s.put(vec3{x + offset, worldtest.Level, z - 20}, world.Arena)
		for range 80 {
			driven.Pose.Position[2] += 0.5
			s.update()
		}
	}
	for _, quality := range []Quality{Low, Medium} {
		s.setQuality(t, quality)
		s.height = 3 * s.settings.shrink
		for _, s.Tessellation = range []Tessellation{Fixed, ByDistance, ByError} {
			s.setWorld(worldtest.Plain())
			if fresh := across(); slices.Min(fresh) < -0.005 || slices.Max(fresh) > 0.005 {
				t.Fatalf("fresh snow is not level: %v", fresh)
			}
			drive(0)
			once := across()
			if track, rim := slices.Min(once), slices.Max(once); track > -snow.TrackDepth/2 || track < -snow.TrackDepth-0.01 || rim < 0.03 {
				t.Errorf("%s, mode %d: a track is at %v and its rim at %v", quality, s.Tessellation, track, rim)
			}
			drive(1.2)
			twice := across()
			for i := range once {
				if once[i] < -snow.TrackDepth/2 && twice[i] > once[i]+0.005 {
					t.Fatalf("%s, mode %d: a second pass raised a print from %v to %v", quality, s.Tessellation, once[i], twice[i])
				}
			}
		}
	}
}
