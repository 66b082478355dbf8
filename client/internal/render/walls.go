package render

import (
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/gfx"
	"tankarena/client/internal/scene"
)

// walls draws the mirrors the plain way: each shows a picture taken from its middle,
// in which the other walls show their last pictures, so reflections deepen frame by frame.
type walls [len(faces)]struct {
	picture *gfx.Texture
	target  *gfx.Target
}

func (r *Renderer) newWalls() *walls {
	const side = 1024
	w := new(walls)
	for i := range w {
		w[i].picture = r.own(gfx.NewTexture(gfx.RGBA8, side, side, gfx.Sampling{Filter: gfx.Linear}))
		w[i].target = r.own(gfx.NewTextureTarget(w[i].picture, 0, 0, true))
		begin(w[i].target, gl.COLOR_BUFFER_BIT)
	}
	return w
}

func (r *Renderer) drawRoomWithWalls(s *scene.Scene, main *view, target *gfx.Target) {
	const fieldOfView = 85 * math.Pi / 180
	for i, wall := range r.room.walls {
		v := perspective(faces[i].forward.Mul(-halfRoom), faces[i].forward, faces[i].up, fieldOfView, wall.target.Width, wall.target.Height)
		r.drawWalledRoom(s, &v, wall.target)
	}
	r.drawWalledRoom(s, main, target)
}

func (r *Renderer) drawWalledRoom(s *scene.Scene, v *view, target *gfx.Target) {
	begin(target, gl.COLOR_BUFFER_BIT|gl.DEPTH_BUFFER_BIT)
	r.look(v)
	tint := vec3{1, 1, 1}.Mul(cellAt(1, 0, 0).brightness).Vec4(1)
	for i, wall := range r.room.walls {
		if wall.target != target {
			inward, up := faces[i].forward.Mul(halfRoom), faces[i].up
			wall.picture.Bind(pictureUnit)
			r.sprites.add(&quad{inward.Mul(-1), inward.Cross(up), up.Mul(halfRoom), mgl32.Vec2{}, mgl32.Vec2{1, 1}}, tint, tint)
			r.drawSprites(gfx.State{})
		}
	}
	r.textures[pictureUnit].Bind(pictureUnit)
	r.drawCells(s, v, r.room.cells[:1])
}
