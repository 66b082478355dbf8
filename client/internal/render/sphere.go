package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/assets"
	"tankarena/client/internal/gfx"
	"tankarena/client/internal/scene"
	"tankarena/shared/world"
)

const (
	cubeSide   = 256
	cubeLevels = 3
	oldestFace = 6 // frames
)

// faces are the directions of a cube map's faces and of the tops of their pictures, in OpenGL's order.
var faces = [6]struct{ forward, up vec3 }{
	{vec3{1, 0, 0}, vec3{0, -1, 0}}, {vec3{-1, 0, 0}, vec3{0, -1, 0}},
	{vec3{0, 1, 0}, vec3{0, 0, 1}}, {vec3{0, -1, 0}, vec3{0, 0, -1}},
	{vec3{0, 0, 1}, vec3{0, -1, 0}}, {vec3{0, 0, -1}, vec3{0, -1, 0}},
}

type sphere struct {
	program *gfx.Program
	targets [len(faces)][cubeLevels]*gfx.Target
	expiry  [len(faces)]int64 // the first frame that may not show each face
	shows   *world.World
	pieces  [1]scene.Piece
}

func (r *Renderer) initSphere() {
	r.sphere.program = r.program("sphere")
	r.textures[surroundingsUnit] = r.own(gfx.NewCubeMap(cubeSide, cubeLevels, r.settings.filter))
	for face := range faces {
		for level := range cubeLevels {
			r.sphere.targets[face][level] = r.own(gfx.NewTextureTarget(r.textures[surroundingsUnit], face, level, level == 0))
		}
	}
}

func (s *sphere) piece(w *world.World) []scene.Piece {
	s.pieces[0] = scene.Piece{Shape: assets.Scenery().Sphere.Parts[0].Shape, Matrix: mgl32.Translate3D(w.Sphere.Elem()), Centre: w.Sphere, Radius: world.SphereRadius}
	return s.pieces[:]
}

// refreshSphere draws the cube map's faces that are too old to show in a frame. While the sphere
// stays in view, that is each in turn.
func (r *Renderer) refreshSphere(s *scene.Scene, main *view, frame int64) {
	if !r.settings.plainWay && !main.sees(s.World.Sphere, world.SphereRadius) {
		return
	}
	if r.sphere.shows != s.World {
		r.sphere.shows = s.World
		clear(r.sphere.expiry[:])
	}
	for face, direction := range faces {
		if frame < r.sphere.expiry[face] && !r.settings.plainWay {
			continue
		}
		r.sphere.expiry[face] = frame + oldestFace - (frame+int64(face))%oldestFace
		v := perspective(s.World.Sphere, direction.forward, direction.up, math.Pi/2, cubeSide, cubeSide)
		if !r.settings.plainWay {
			// The sphere shows a face at half its own radius on screen, so more detail than that is lost.
			v.focal = min(v.focal, main.pixels(s.World.Sphere, world.SphereRadius)/2)
		}
		levels := &r.sphere.targets[face]
		r.drawArena(s, &v, levels[0], false)
		gfx.State{}.Apply()
		for level := 1; level < cubeLevels; level++ {
			levels[level-1].CopyTo(*levels[level])
		}
		r.Stats.CubeFaces++
	}
}

func (r *Renderer) drawSphere(s *scene.Scene, v *view) {
	state := opaque
	state.Veil = s.SphereVeil
	r.gather(v, r.sphere.piece(s.World), homeCell)
	r.drawModels(r.sphere.program, state)
}
