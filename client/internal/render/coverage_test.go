package render

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/camera"
	"tankarena/shared/game"
	"tankarena/shared/maps"
	"tankarena/shared/world"
)

// anyCamera returns a camera over a map or the sea round it, mostly close to the ground.
func anyCamera(random *rand.Rand, w *world.World) camera.Camera {
	eye := vec3{random.Float32(), 0, random.Float32()}.Mul(world.Size + 200).Sub(vec3{100, 0, 100})
	rise := random.Float32()
	eye[1] = max(w.Ground.Height(eye[0], eye[2]), world.HighWater) + 2 + 600*rise*rise*rise*rise
	return camera.Camera{Eye: eye, Yaw: 7 * random.Float32(), Pitch: 0.9 - 2*random.Float32(), Zoom: 0.2 + random.Float32()}
}

// The arena's colour is never cleared, so ground, sea and sky must meet everywhere.
func TestEveryPixelIsDrawn(t *testing.T) {
	s := newStage(t, Medium, nil)
	random := rand.New(rand.NewPCG(7, 7))
	for _, name := range maps.Names {
		w, err := maps.Load(name, 11)
		if err != nil {
			t.Fatal(err)
		}
		s.setWorld(w)
		for i := range 45 {
			s.camera, s.Tessellation = anyCamera(random, w), Tessellation(i%3)
			if s.view.Tanks, s.subject = nil, game.Nobody; i%2 == 0 { // puts the fine snow away from the eye
				at := anyCamera(random, w).Eye.Sub(s.camera.Eye).Mul(random.Float32() * random.Float32()).Add(s.camera.Eye)
				at[1] = w.Ground.Height(at[0], at[2])
				s.subject, s.camera = s.put(at, world.Arena).ID, s.camera.LookAt(at)
			}
			target := s.screen.fit(s.settings, s.width, s.height)
			target.Bind()
			gl.ClearColor(1, 0, 1, 1)
			gl.Clear(gl.COLOR_BUFFER_BIT)
			s.draw()
			for pixel := range slices.Chunk(target.Picture().Pix, 4) {
				if [3]uint8(pixel) == [3]uint8{255, 0, 255} {
					t.Fatalf("%s, mode %d: there is a gap from %+v", name, s.Tessellation, s.camera)
				}
			}
		}
	}
}

// worstDifference returns the most that any channel of any pixel differs.
func worstDifference(a, b *image.RGBA) (worst int) {
	for i := range a.Pix {
		worst = max(worst, int(a.Pix[i])-int(b.Pix[i]), int(b.Pix[i])-int(a.Pix[i]))
	}
	return worst
}

func TestCheapShadersLeaveNothingOut(t *testing.T) {
	s := newStage(t, Medium, nil)
	cheap, err := New(Medium)
	if err != nil {
		t.Fatal(err)
	}
	defer cheap.Close()
	s.sky.clear = s.sky.cloudy
	for i, has := range layerTraits {
		if has&whole == 0 {
			s.ground.layers[i].program = s.program("ground", (has | printed | farShaded | rocky).defines()...)
		}
	}
	random := rand.New(rand.NewPCG(8, 8))
	for _, name := range []string{"arena", "snow", "water"} {
		s.rehearse(t, name)()
		for i := range 30 {
			if i > 0 {
				s.scene.Camera = anyCamera(random, s.scene.World)
				s.scene.Focus = s.scene.Camera.Eye
			}
			s.scene.SphereVeil = 1 // its faces depend on earlier frames
			var pictures []*image.RGBA
			for _, r := range []*Renderer{cheap, s.Renderer} {
				r.land.snow, r.shadows.farOf = nil, nil
				r.Draw(s.scene, s.width, s.height)
				pictures = append(pictures, Screenshot(s.width, s.height))
			}
			if worst := worstDifference(pictures[0], pictures[1]); worst > 6 {
				t.Errorf("%s from %+v: a pixel is off by %d", name, s.scene.Camera, worst)
			}
		}
	}
}

func TestTilesOutsideTheNearCascadeReadTheFarOne(t *testing.T) {
	s := newStage(t, Low, rugged(40))
	random := rand.New(rand.NewPCG(10, 10))
	var outside int
	for range 10 {
		s.camera = anyCamera(random, s.view.Setup.World)
		s.draw()
		v := s.mainView(s.camera, s.width, s.height)
		for range 2000 {
			x, z := world.Size*random.Float32(), world.Size*random.Float32()
			at := mgl32.TransformCoordinate(vec3{x, s.scene.World.Ground.Height(x, z), z}, s.frame.toSunlight)
			if max(at[0], -at[0], at[1], -at[1]) < nearReach {
				continue
			}
			if outside++; s.traitsOf(&s.land.plots[int(z/tileSize)*tilesPerSide+int(x/tileSize)], s.scene.Snow, &v, 0)&farShaded == 0 {
				t.Fatalf("the tile at %v, %v reads only the near cascade, in which it is at %v", x, z, at)
			}
		}
	}
	if outside == 0 {
		t.Error("no tile was outside")
	}
}

func TestHillsHideOnlyWhatIsBehindThem(t *testing.T) {
	s := newStage(t, Medium, nil)
	random := rand.New(rand.NewPCG(9, 9))
	worlds := []*world.World{mapOf(func(i, j int) float32 {
		// Spikes, which sink into the sea at the border as any real map does.
		return float32(120 + min(40+(7*i*i+13*j+3*i*j)%101, 9*min(i, j, 252-i, 252-j)))
	})}
	for _, name := range maps.Names {
		w, err := maps.Load(name, 13)
		if err != nil {
			t.Fatal(err)
		}
		worlds = append(worlds, w)
	}
	var drawn, inView int
	for _, w := range worlds {
		s.setWorld(w)
		for range 40 {
			at := anyCamera(random, w).Eye
			at[1] = max(w.Ground.Height(at[0], at[2]), world.WaterLevel)
			s.put(at, world.Arena).Tank.Shield = 100 // which is a sprite
		}
		for i := range 30 {
			s.camera, s.Tessellation = anyCamera(random, w), Tessellation(i%3)
			s.camera.Pitch = -0.1
			s.draw()
			v := s.mainView(s.scene.Camera, s.width, s.height)
			draw := func(h *horizon, triangles *int) *image.RGBA {
				v.horizon, s.Stats = h, Stats{}
				s.bindTextures()
				s.drawArena(s.scene, &v, s.screen.world, true)
				*triangles += s.Stats.Triangles
				return s.screen.world.Picture()
			}
			if worst := worstDifference(draw(nil, &inView), draw(&s.horizon, &drawn)); worst > 6 {
				t.Errorf("mode %d from %+v: a pixel is off by %d", s.Tessellation, s.camera, worst)
			}
		}
	}
	if drawn > inView*9/10 {
		t.Errorf("%d of the %d triangles in view were drawn", drawn, inView)
	}
}
