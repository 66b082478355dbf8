package render

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/assets"
	"tankarena/client/internal/gfx"
	"tankarena/client/internal/scene"
	"tankarena/shared/world"
)

const (
	starCount  = 500
	railHeight = -6
	halfRoom   = world.RoomSide / 2
)

type star struct {
	direction, colour vec3
	size              float32 // radians
}

// room is the mirror room.
type room struct {
	cells []cell
	seen  []cell
	stars [starCount]star
	lamps []scene.Sprite // along the edges and walls
	walls *walls         // nil unless it is drawn the plain way
}

func (r *Renderer) initRoom() {
	r.room.cells = lattice(r.settings.reflections)
	r.room.seen = make([]cell, 0, len(r.room.cells))
	r.room.lamps = roomLamps()
	random := rand.New(rand.NewPCG(5, 6))
	for i := range r.room.stars {
		direction := vec3{float32(random.NormFloat64()), float32(random.NormFloat64()), float32(random.NormFloat64())}
		warmth, size := random.Float32(), random.Float32()
		r.room.stars[i] = star{direction.Normalize(), vec3{0.7 + 0.3*warmth, 0.85, 1 - 0.3*warmth}, 0.0045 + 0.008*size*size*size}
	}
	if r.settings.plainWay {
		r.room.walls = r.newWalls()
	}
}

// roomLamps returns lights along the twelve edges and at their ends, and a rail round the
// side walls under the tanks, which shows where those walls are.
func roomLamps() (lamps []scene.Sprite) {
	cyan, violet, rose := mgl32.Vec4{0.25, 0.85, 1}, mgl32.Vec4{0.55, 0.4, 1}, mgl32.Vec4{1, 0.25, 0.6}
	strip := func(middle, axis vec3, width float32, colour mgl32.Vec4) {
		lamps = append(lamps, scene.Sprite{Position: middle, Axis: axis.Mul(halfRoom), Size: width, Colour: colour, Cell: assets.Beam, Posture: scene.Streak})
	}
	for _, a := range [...]float32{-halfRoom, halfRoom} {
		for _, b := range [...]float32{-halfRoom, halfRoom} {
			strip(vec3{a, 0, b}, vec3{0, 1, 0}, 5, cyan)
			for _, y := range [...]float32{-halfRoom, railHeight, halfRoom} {
				lamps = append(lamps, scene.Sprite{Position: vec3{a, y, b}, Size: 9, Colour: mgl32.Vec4{0.8, 0.8, 1}, Cell: assets.Glow})
			}
			strip(vec3{0, a, b}, vec3{1, 0, 0}, 5, violet)
			strip(vec3{a, b, 0}, vec3{0, 0, 1}, 5, violet)
		}
		strip(vec3{0, railHeight, a}, vec3{1, 0, 0}, 2.2, rose)
		strip(vec3{a, railHeight, 0}, vec3{0, 0, 1}, 2.2, rose)
	}
	return lamps
}

func (r *Renderer) drawRoom(s *scene.Scene, main *view, target *gfx.Target) {
	r.frame.noShadows()
	if r.room.walls != nil {
		r.drawRoomWithWalls(s, main, target)
		return
	}
	begin(target, gl.COLOR_BUFFER_BIT|gl.DEPTH_BUFFER_BIT)
	r.look(main)
	r.drawCells(s, main, r.room.cells)
}

// drawCells draws the stars, and the room's contents in each of some cells.
func (r *Renderer) drawCells(s *scene.Scene, v *view, cells []cell) {
	const overhang = 20 // a barrel and its flash can reach through a wall
	r.addStars(v, cells[len(cells)-1].depth)
	r.drawSprites(gfx.State{Blend: true})

	r.room.seen = r.room.seen[:0]
	for _, c := range cells {
		if v.seesBox(box{c.image(vec3{}), vec3{halfRoom + overhang, halfRoom + overhang, halfRoom + overhang}}) {
			r.room.seen = append(r.room.seen, c)
		}
	}
	// An odd number of reflections reverses the winding.
	for parity, cull := range [...]gfx.Cull{gfx.CullBack, gfx.CullFront} {
		for _, c := range r.room.seen {
			if c.depth%2 == parity {
				r.gather(v, s.Pieces, c)
			}
		}
		r.drawModels(r.models.program, gfx.State{DepthTest: true, DepthWrite: true, Cull: cull})
	}
	for _, c := range r.room.seen {
		r.addLamps(v, c)
	}
	for _, c := range r.room.seen {
		r.addSprites(v, s.Sprites, c)
	}
	r.drawSprites(translucent)
}

// addLamps queues a cell's lamps, but for those that it shares with a nearer cell.
func (r *Renderer) addLamps(v *view, in cell) {
	const leastPixels = 1.3                                         // thinner, and a line would break up
	const core = 0.2                                                // of a beam's width
	fade := 1 - float32(in.depth)/float32(r.settings.reflections+2) // or the lattice would visibly end
	for _, lamp := range r.room.lamps {
		offset, shared := in.turn(lamp.Position), false
		for axis, side := range offset {
			shared = shared || mgl32.Abs(side) == halfRoom && side*in.place[axis] < 0
		}
		if !shared {
			lamp.Position = in.image(lamp.Position)
			if in.depth > 1 && lamp.Cell == assets.Beam {
				lamp.Cell, lamp.Size = assets.Line, core*lamp.Size
			}
			widen := max(leastPixels/v.pixels(lamp.Position, lamp.Size), 1)
			lamp.Size, lamp.Colour = lamp.Size*widen, lamp.Colour.Mul(fade*in.brightness/sqrt(widen))
			r.addSprite(v, &lamp)
		}
	}
}

// addStars queues the stars. Being infinitely far, each has eight images however deep the reflections go.
func (r *Renderer) addStars(v *view, reflections int) {
	const distance, exposure, leastPixels = 4000, 5, 1.6
	for images := range min(8, 1+7*reflections) {
		in := cellAt(images&1, images>>1&1, images>>2)
		for i := range r.room.stars {
			star := &r.room.stars[i]
			ray := in.turn(star.direction)
			if at := v.eye.Add(ray.Mul(distance)); v.sees(at, 0) {
				size := max(star.size, leastPixels/v.focal)
				brightness := sqrt(exposure*starlight(v.eye, ray, in.flip, reflections)) * star.size / size
				r.addSprite(v, &scene.Sprite{Position: at, Size: size * distance, Colour: star.colour.Mul(brightness).Vec4(0), Cell: assets.Glow})
			}
		}
	}
}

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
		w[i].picture = own(r, gfx.NewTexture(gfx.RGBA8, side, side, gfx.Sampling{Filter: gfx.Linear}))
		w[i].target = own(r, gfx.NewTextureTarget(w[i].picture, 0, 0, true))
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
			r.sprites.add(inward.Mul(-1), inward.Cross(up), up.Mul(halfRoom), mgl32.Vec2{}, mgl32.Vec2{1, 1}, tint, tint)
			r.drawSprites(gfx.State{})
		}
	}
	r.textures[pictureUnit].Bind(pictureUnit)
	r.drawCells(s, v, r.room.cells[:1])
}
