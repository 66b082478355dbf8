package render

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/gfx"
	"tankarena/client/internal/showcase"
	"tankarena/client/internal/window/windowtest"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
	"tankarena/shared/world/worldtest"
)

func TestEverySceneDrawsAtEveryQuality(t *testing.T) {
	s := newStage(t, Low, nil)
	if version := gl.GoStr(gl.GetString(gl.VERSION)); !strings.HasPrefix(version, "4.1") {
		t.Fatalf("the driver is not held to 4.1: %s", version)
	}
	onGPU, _ := High.settings(false)
	all := []settings{onGPU}
	for _, quality := range Qualities[1:] {
		inSoftware, _ := quality.settings(true)
		all = append(all, inSoftware)
	}
	var others []*Renderer
	for _, settings := range all {
		r, err := newRenderer(settings)
		if err != nil {
			t.Fatal(err)
		}
		defer r.Close()
		others = append(others, r)
	}
	for _, name := range showcase.Names {
		s.rehearse(t, name)()
		low := Screenshot(s.width, s.height)
		blank := psnr(low, image.NewRGBA(low.Rect))
		for _, r := range others {
			r.Draw(s.scene, s.width, s.height)
			// The reference's mirrors take frames to fill, and show other images.
			likeness, least := psnr(low, Screenshot(s.width, s.height)), 17.0
			if name == "mirror" && r.settings.plainWay {
				least = blank
			}
			if err := gfx.Error(); err != nil || likeness < least || blank > 17 {
				t.Errorf("%s with %+v: %v, and %.1f dB from low, which is %.1f dB from black", name, r.settings, err, likeness, blank)
			}
		}
	}
}

func TestWireframeLiesOverTheGround(t *testing.T) {
	s := newStage(t, Medium, worldtest.Plain())
	s.aim(vec3{200, 200, 200}, vec3{200, 170, 240}, 1)
	plain := s.draw()
	s.Wireframe = true
	if _, pixels := changed(plain, s.draw(), func(mgl32.Vec2) bool { return true }); pixels < s.width*s.height/20 {
		t.Errorf("it covers %d pixels", pixels)
	}
}

func TestOddSizesLeaveNoTrace(t *testing.T) {
	s := newStage(t, Low, nil)
	for _, name := range []string{"snow", "mirror"} {
		s.rehearse(t, name)()
		before := Screenshot(s.width, s.height)
		for _, size := range [][2]int{{0, 0}, {800, 0}, {0, 600}, {1, 1}, {s.width, s.height}} {
			s.Draw(s.scene, size[0], size[1])
		}
		if !slices.Equal(before.Pix, Screenshot(s.width, s.height).Pix) {
			t.Errorf("%s looks different afterwards", name)
		}
	}
}

func TestWorldFillsTheWindow(t *testing.T) {
	s := newStage(t, Low, worldtest.Plain())
	s.aim(vec3{200, 200, 200}, vec3{200, 0, 200}, 1)
	for _, size := range [][2]int{{321, 181}, {482, 272}, {642, 362}} {
		s.width, s.height = size[0], size[1]
		picture := s.draw()
		for _, corner := range []image.Point{{0, 0}, {s.width - 1, 0}, {0, s.height - 1}, {s.width - 1, s.height - 1}} {
			if snow := picture.RGBAAt(corner.X, corner.Y); snow.R < 150 || snow.R == 255 {
				t.Errorf("at %v, the snow at %v is %v", size, corner, snow)
			}
		}
	}
}

func TestClosingFreesEverything(t *testing.T) {
	s := newStage(t, Low, worldtest.Plain())
	s.aim(vec3{200, 200, 200}, vec3{300, 170, 300}, 1)
	s.draw()
	live := gfx.Live()
	for _, quality := range []Quality{Reference, Medium, Low} {
		s.setQuality(t, quality)
		s.width++
		s.draw()
	}
	if gfx.Live() != live {
		t.Errorf("%d GL values became %d", live, gfx.Live())
	}
}

func TestMapCanChangeOrGo(t *testing.T) {
	s := newStage(t, Medium, nil)
	for _, level := range []float32{200, 180} {
		s.view = netplay.View{}
		s.draw()
		s.setWorld(mapOf(func(int, int) float32 { return level }))
		if got := s.heightAt(100, level, 100, s.drawGround); got < level-0.01 || got > level+0.01 {
			t.Errorf("a map at %v is drawn at %v", level, got)
		}
	}
}

func TestWaterMovesAsSmoothlyAfterThirtyDays(t *testing.T) {
	s := newStage(t, Medium, mapOf(func(int, int) float32 { return 120 }))
	s.aim(vec3{100, 200, 100}, vec3{130, 150, 130}, 0.8)
	// The textures' scrolling wraps round every 1000 s, so each run of frames crosses a wrap.
	for _, start := range []float64{1000, 30 * 86400} {
		s.view.Tick = start*tank.TickRate - 3
		last, steps := s.draw(), []float64(nil)
		for range 6 {
			s.view.Tick++
			next := s.draw()
			last, steps = next, append(steps, psnr(last, next))
		}
		// A jerk is one step far larger than the rest, and a frozen frame is infinitely like the last.
		if least, most := slices.Min(steps), slices.Max(steps); least < 35 || most > min(least+3, 60) {
			t.Errorf("from %v s, frames differ by %.1f dB", start, steps)
		}
	}
}

func TestTreeBeforeTheSubjectIsSeenThrough(t *testing.T) {
	s := newStage(t, Low, worldtest.Plain())
	subject := s.put(vec3{worldtest.TreeX, worldtest.Level, worldtest.TreeZ + 25}, world.Arena)
	s.subject, s.view.Self = subject.ID, subject.ID
	s.aim(vec3{worldtest.TreeX, worldtest.Level + 18, worldtest.TreeZ - 16}, subject.Pose.Position.Add(vec3{2.9, 3, 0}), 3)
	if paint := s.draw().RGBAAt(s.width/2, s.height/2); paint.G < 90 || paint.G < paint.R+30 {
		t.Errorf("where the tank is, the picture is %v", paint)
	}
}

func TestTanksCastShadowsNearAndFar(t *testing.T) {
	const level = 170
	s := newStage(t, Medium, mapOf(func(int, int) float32 { return level }))
	s.subject = s.put(vec3{300, level, 300}, world.Arena).ID
	across := vec3{sun[2], 0, -sun[0]}.Normalize()
	for _, away := range []float32{20, nearCascade} {
		at := vec3{300, level, 300}.Add(across.Mul(away))
		behind := at.Sub(vec3{sun[0], 0, sun[2]}.Mul(10))
		s.aim(behind.Add(vec3{0, 60, 0}), behind, 3)
		red := func() uint8 {
			s.shadows.farOf = nil
			return s.draw().RGBAAt(s.width/2, s.height/2).R
		}
		open := red()
		s.put(at, world.Arena)
		if shaded := red(); shaded > open-40 {
			t.Errorf("%v units from the subject, the snow behind a tank went from %d to %d", away, open, shaded)
		}
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	s := newStage(t, Low, nil)
	s.width, s.height = 160, 90
	for _, name := range []string{"arena", "mirror"} {
		next := s.rehearse(t, name)
		next()
		// A whole run at once, since AllocsPerRun rounds its mean down.
		if count := testing.AllocsPerRun(1, func() {
			for range 20 {
				next()
			}
		}); count > 0 {
			t.Errorf("%s: %v allocations", name, count)
		}
	}
}

func TestQualitySuitsTheDevice(t *testing.T) {
	for device, want := range map[string]Quality{
		"llvmpipe (LLVM 15.0.6, 256 bits)": Low, "Mesa Intel(R) UHD Graphics 620 (KBL GT2)": Medium, "Apple M2": High,
	} {
		if got := qualityFor(device); got != want {
			t.Errorf("%s gets %s", device, got)
		}
	}
	if _, err := New("ultra"); err == nil || !strings.Contains(err.Error(), `"ultra"`) {
		t.Errorf("an unknown quality gives %v", err)
	}
}

// bestMoment draws a show up to its best moment, and returns that picture and a way to go on.
func (s *stage) bestMoment(tb testing.TB, quality Quality, name string) (*image.RGBA, func()) {
	s.setQuality(tb, quality)
	next := s.rehearse(tb, name)
	for range showcase.RunUp {
		next()
	}
	return Screenshot(s.width, s.height), next
}

func TestHighLooksLikeTheReference(t *testing.T) {
	s := newStage(t, High, nil)
	s.width, s.height = 640, 360
	high, _ := s.bestMoment(t, High, "arena")
	cheap := s.Stats
	s.setQuality(t, Reference)
	s.Draw(s.scene, s.width, s.height)
	if likeness := psnr(high, Screenshot(s.width, s.height)); likeness < 30 {
		t.Errorf("they are %.1f dB apart", likeness)
	}
	if s.Stats.Patches != patchCount || s.Stats.CubeFaces != 6 || s.Stats.Triangles < 10*cheap.Triangles {
		t.Errorf("the reference draws %+v, and high %+v", s.Stats, cheap)
	}
}

func medianMilliseconds(frames int, next func()) float64 {
	times := make([]float64, frames)
	for i := range times {
		start := time.Now()
		next()
		gl.Finish()
		times[i] = time.Since(start).Seconds() * 1000
	}
	slices.Sort(times)
	return times[frames/2]
}

// BenchmarkHighAgainstReference times the same frames at both qualities, and compares their pictures.
func BenchmarkHighAgainstReference(b *testing.B) {
	const frames = 24
	for _, name := range []string{"arena", "mirror"} {
		b.Run(name, func(b *testing.B) {
			s := newStage(b, High, nil)
			s.width, s.height = windowtest.Width, windowtest.Height
			for b.Loop() {
				high, next := s.bestMoment(b, High, name)
				fast := medianMilliseconds(frames, next)
				reference, next := s.bestMoment(b, Reference, name)
				slow := medianMilliseconds(frames, next)
				b.ReportMetric(fast, "high-ms")
				b.ReportMetric(slow, "reference-ms")
				b.ReportMetric(slow/fast, "times-faster")
				b.ReportMetric(psnr(high, reference), "dB")
			}
		})
	}
}

// BenchmarkCrowd draws ever more tanks, all in view and all driving.
func BenchmarkCrowd(b *testing.B) {
	for _, dimension := range []world.Dimension{world.Arena, world.Mirror} {
		for _, count := range []int{1, 16, game.MaxPlayers} {
			b.Run(fmt.Sprint(dimension, "/", count), func(b *testing.B) {
				s := newStage(b, Low, worldtest.Plain())
				s.width, s.height, s.camera.Dimension = windowtest.Width, windowtest.Height, dimension
				middle := map[world.Dimension]vec3{world.Arena: {200, worldtest.Level, 200}}[dimension]
				for i := range count {
					s.put(middle.Add(vec3{float32(i%12*12 - 66), 0, float32(80 - i/12*14)}), dimension)
				}
				s.aim(middle.Add(vec3{0, 50, -98}), middle.Sub(vec3{0, 0, 10}), 0.4)
				s.draw()
				for b.Loop() {
					for i := range s.view.Tanks {
						s.view.Tanks[i].Pose.Yaw += 0.02
					}
					s.scene.Update(&s.view, s.camera, game.Nobody, showcase.Step)
					s.Draw(s.scene, s.width, s.height)
					gl.Finish()
				}
			})
		}
	}
}
