package render

import (
	"image"
	"math"
	"testing"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/camera"
	"tankarena/client/internal/gfx"
	"tankarena/client/internal/scene"
	"tankarena/client/internal/showcase"
	"tankarena/client/internal/window/windowtest"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

func TestMain(m *testing.M) { windowtest.Main(m) }

// stage is a renderer with a match that a test arranges by hand, or takes from a show.
type stage struct {
	*Renderer
	scene         *scene.Scene
	view          netplay.View
	camera        camera.Camera
	subject       game.TankID
	width, height int
}

// newStage takes the GL context for the rest of the test, and fails it on any GL error.
func newStage(tb testing.TB, quality Quality, w *world.World) *stage {
	windowtest.Use(tb)
	s := &stage{scene: scene.New(), width: 321, height: 181}
	s.setWorld(w)
	s.setQuality(tb, quality)
	tb.Cleanup(func() {
		s.Close()
		if err := gfx.Error(); err != nil {
			tb.Error(err)
		}
	})
	return s
}

func (s *stage) setQuality(tb testing.TB, quality Quality) {
	if s.Renderer != nil {
		s.Close()
	}
	var err error
	if s.Renderer, err = New(quality); err != nil {
		tb.Fatal(err)
	}
}

func (s *stage) setWorld(w *world.World) {
	s.view = netplay.View{Setup: &game.Setup{World: w, Tuning: tank.DefaultTuning()}}
}

// put adds an upright tank at a point.
func (s *stage) put(at vec3, dimension world.Dimension) *netplay.Tank {
	t := netplay.Tank{Pose: tank.Pose{Position: at, Up: vec3{0, 1, 0}}}
	t.ID, t.Tank = game.TankID(len(s.view.Tanks)+1), tank.State{Health: 100, Dimension: dimension}
	s.view.Tanks = append(s.view.Tanks, t)
	return &s.view.Tanks[t.ID-1]
}

func (s *stage) aim(eye, at vec3, zoom float32) {
	s.camera = camera.Camera{Eye: eye, Zoom: zoom, Dimension: s.camera.Dimension}.LookAt(at)
}

// update shows the view in the scene, with no time passing.
func (s *stage) update() { s.scene.Update(&s.view, s.camera, s.subject, 0) }

func (s *stage) draw() *image.RGBA {
	s.update()
	s.Draw(s.scene, s.width, s.height)
	return Screenshot(s.width, s.height)
}

// rehearse returns a function that draws the next frame of a show.
func (s *stage) rehearse(tb testing.TB, name string) (next func()) {
	show, err := showcase.New(name)
	if err != nil {
		tb.Fatal(err)
	}
	s.scene = scene.New()
	show.Rehearse(&s.view, s.scene)
	return func() {
		s.camera, s.subject = show.Next(&s.view)
		s.scene.Update(&s.view, s.camera, s.subject, showcase.Step)
		s.Draw(s.scene, s.width, s.height)
	}
}

func (s *stage) drawGround(scene *scene.Scene, v *view, main bool) {
	s.layGround(scene, v, main)
	s.drawLayers(s.ground.layers[:], opaque)
}

// only runs one pass of the main view by itself, and returns what is in the depth buffer.
func (s *stage) only(pass func(*scene.Scene, *view, bool)) depths {
	s.update()
	s.updateLand(s.scene)
	s.bindTextures()
	s.frame.light(s.scene)
	begin(s.screen.fit(s.settings, s.width, s.height), gl.COLOR_BUFFER_BIT|gl.DEPTH_BUFFER_BIT)
	v := s.mainView(s.camera, s.width, s.height)
	s.look(&v)
	pass(s.scene, &v, true)
	return s.depths(&v)
}

// depths is a depth buffer, bottom row first.
type depths struct {
	view          *view
	width, height int
	values        []float32
}

func (s *stage) depths(v *view) depths {
	target := s.screen.world
	d := depths{v, target.Width, target.Height, make([]float32, target.Width*target.Height)}
	target.Bind()
	gl.ReadPixels(0, 0, int32(d.width), int32(d.height), gl.DEPTH_COMPONENT, gl.FLOAT, unsafe.Pointer(&d.values[0]))
	return d
}

// ray returns the direction through a pixel's middle, one unit deep.
func (d depths) ray(x, y int) vec3 {
	v, across, above := d.view, (2*float32(x)+1)/float32(d.width)-1, (2*float32(y)+1)/float32(d.height)-1
	return v.forward.Add(v.right.Mul(across / v.projection.At(0, 0))).Add(v.up.Mul(above / v.projection.At(1, 1)))
}

// point returns what is drawn at a pixel.
func (d depths) point(x, y int) vec3 {
	depth := nearPlane * farPlane / (farPlane - float64(d.values[y*d.width+x])*(farPlane-nearPlane))
	return d.view.eye.Add(d.ray(x, y).Mul(float32(depth)))
}

func (d depths) middle() vec3 { return d.point(d.width/2, d.height/2) }

// heightAt looks straight down on a place, and returns how high a pass draws it.
func (s *stage) heightAt(x, y, z float32, pass func(*scene.Scene, *view, bool)) float32 {
	s.aim(vec3{x, y + 30, z}, vec3{x, y, z}, camera.MaxZoom)
	return s.only(pass).middle()[1]
}

// mapOf returns a world with nothing on it, whose samples come from a function.
func mapOf(sample func(column, row int) float32) *world.World {
	heights := new(world.Heights)
	for i := range heights {
		heights.Set(i%world.Samples, i/world.Samples, sample(i%world.Samples, i/world.Samples))
	}
	return &world.World{Ground: world.NewGround(heights), Sphere: vec3{504, 420, 504}}
}

// psnr returns how alike two pictures are, in decibels.
func psnr(a, b *image.RGBA) float64 {
	var squares float64
	for i := range a.Pix {
		difference := float64(a.Pix[i]) - float64(b.Pix[i])
		squares += difference * difference
	}
	return 10 * math.Log10(255*255/(squares/float64(len(a.Pix)/4*3)))
}

// changed returns the middle of the pixels within an area that clearly differ between two pictures, and their number.
func changed(a, b *image.RGBA, within func(mgl32.Vec2) bool) (middle mgl32.Vec2, count int) {
	for i := 0; i < len(a.Pix); i += 4 {
		var difference float32
		for channel := range 3 {
			difference += mgl32.Abs(float32(a.Pix[i+channel]) - float32(b.Pix[i+channel]))
		}
		if at := (mgl32.Vec2{float32(i%a.Stride/4) + 0.5, float32(i/a.Stride) + 0.5}); difference > 60 && within(at) {
			middle, count = middle.Add(at), count+1
		}
	}
	return middle.Mul(1 / float32(max(count, 1))), count
}
