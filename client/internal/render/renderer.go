// Package render draws a scene with OpenGL 4.1 core. It needs a current context and the thread that owns it.
package render

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tankarena/assets"
	"tankarena/client/internal/gfx"
	"tankarena/client/internal/scene"
	"tankarena/shared/world"
)

// Stats counts the work of the last frame, over all its passes.
type Stats struct {
	Triangles, DrawCalls int
	Patches              int // of the ground's 441, in the main view
	CubeFaces            int
}

// Renderer draws scenes at one quality. To change that, close it and make another.
type Renderer struct {
	Tessellation Tessellation
	Wireframe    bool // over the ground
	Stats        Stats

	settings settings
	err      error
	owned    []interface{ Delete() }
	textures [len(samplerNames)]*gfx.Texture // by unit
	block    *gfx.Block[frame]
	frame    frame
	number   int64 // of the frame
	outdoors bool  // whether the frame is of the arena
	screen   screen

	land    land
	horizon horizon
	ground  ground
	water   water
	sky     sky
	models  models
	sprites sprites
	glows   sprites
	shadows shadows
	sphere  sphere
	room    room
}

var (
	opaque      = gfx.State{DepthTest: true, DepthWrite: true, Cull: gfx.CullBack}
	translucent = gfx.State{DepthTest: true, Blend: true}
)

// New returns a renderer for the current context.
func New(quality Quality) (*Renderer, error) {
	settings, known := quality.settings(inSoftware(device()))
	if !known {
		return nil, fmt.Errorf("there is no quality called %q: choose from %v", quality, Qualities)
	}
	return newRenderer(settings)
}

func newRenderer(settings settings) (*Renderer, error) {
	r := &Renderer{settings: settings}
	if settings.plainWay {
		r.Tessellation = Fixed
	}
	paintings := startPainting()
	r.block = r.own(gfx.NewBlock[frame]())
	r.initScreen()
	r.initLand()
	r.initGround()
	r.initWater()
	r.initModels()
	r.initSprites()
	r.initShadows()
	r.initSphere()
	r.initRoom()
	r.loadTextures(paintings)
	r.initSky()
	if r.err != nil {
		r.Close()
		return nil, r.err
	}
	return r, nil
}

// own returns a GL value that Close will delete.
func (r *Renderer) own[T interface{ Delete() }](value T) T {
	r.owned = append(r.owned, value)
	return value
}

// Close frees all that the renderer holds.
func (r *Renderer) Close() {
	r.screen.free()
	for _, value := range r.owned {
		value.Delete()
	}
	r.owned = nil
}

// Draw draws a scene over the window's framebuffer, of a size in pixels, and leaves that bound.
func (r *Renderer) Draw(s *scene.Scene, width, height int) {
	r.Stats = Stats{}
	r.number++
	if width <= 0 || height <= 0 {
		return
	}
	window := gfx.Window(width, height)
	if s.World == nil {
		begin(&window, gl.COLOR_BUFFER_BIT)
		return
	}
	target := r.screen.fit(r.settings, width, height)
	main := r.mainView(s.Camera, width, height)
	r.frame.light(s)
	if r.outdoors = s.Camera.Dimension == world.Arena; r.outdoors {
		r.updateLand(s)
		r.bindTextures()
		r.horizon.moveTo(&r.land, main.eye, s.Focus, r.settings.tolerance/main.focal)
		if r.settings.software { // a GPU draws what is hidden sooner than Go can find it
			main.horizon = &r.horizon
		}
		r.drawShadows(s, &main)
		r.refreshSphere(s, &main, r.number)
		r.drawArena(s, &main, target, true)
		if !r.settings.plainWay {
			// The next frame's face is drawn now, so that no pass has to wait for it.
			r.refreshSphere(s, &main, r.number+1)
		}
	} else {
		r.bindTextures()
		r.drawRoom(s, &main, target)
	}
	r.present(window)
	r.handOver(true) // while the caller lays out the HUD
}

// drawArena draws the arena from the camera, or from inside the sphere.
func (r *Renderer) drawArena(s *scene.Scene, v *view, target *gfx.Target, main bool) {
	begin(target, gl.DEPTH_BUFFER_BIT) // the sky fills whatever nothing else does
	r.look(v)
	r.layGround(s, v, main)
	// Near things go first and the sky last, so that few pixels are shaded twice.
	if main && s.SphereVeil == 0 {
		r.drawSphere(s, v)
	}
	r.gather(v, s.Pieces, homeCell)
	r.drawBatches(r.models.batches[assets.Fine], r.models.program, opaque)
	r.handOver(main)
	r.drawLayers(r.ground.layers[:closeLayers], opaque)
	r.handOver(main)
	for i := range s.Scenery {
		if s.Scenery[i].Veil == 0 || !main {
			r.gather(v, s.Scenery[i:i+1], homeCell)
		}
	}
	r.drawModels(r.models.lesser, opaque)
	r.drawLayers(r.ground.layers[closeLayers:], opaque)
	r.handOver(main)
	if main && r.Wireframe {
		r.drawLayers(r.ground.layers[:], gfx.State{DepthTest: true, Cull: gfx.CullBack, Wireframe: true, Veil: 0.65})
	}
	r.drawWater(s, v, main)
	r.drawSky(v)
	r.addSprites(v, s.Sprites, homeCell)
	r.drawSprites(translucent)
	if main && s.SphereVeil > 0 && s.SphereVeil < 1 {
		r.drawSphere(s, v)
	}
	if main {
		r.drawVeiled(v, s.Scenery)
	}
}

// handOver lets a software rasteriser's other threads shade what has been drawn, while this one
// works through the next vertices. A GPU needs no telling, and a tiled one would lose by it.
func (r *Renderer) handOver(worthwhile bool) {
	if worthwhile && r.settings.software {
		gl.Flush()
	}
}

// begin binds a target and clears some of its buffers.
func begin(target *gfx.Target, buffers uint32) {
	target.Bind()
	opaque.Apply()
	gl.ClearColor(0.03, 0.035, 0.1, 1)
	gl.Clear(buffers)
}

// look makes the programs draw from a view.
func (r *Renderer) look(v *view) {
	r.frame.viewProjection, r.frame.eye = v.matrix, v.eye.Vec4(r.frame.eye[3])
	r.block.Set(r.frame)
}

func (r *Renderer) count(triangles int) {
	r.Stats.Triangles += triangles
	r.Stats.DrawCalls++
}

// Screenshot reads back what has been drawn into the window since the last swap.
func Screenshot(width, height int) *image.RGBA { return gfx.Window(width, height).Picture() }
