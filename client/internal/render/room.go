package render

import (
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
	program *gfx.Program // for models
	cells   []cell
	seen    []cell
	stars   [starCount]star
	lamps   []scene.Sprite // along the edges and walls
	walls   *walls         // nil unless it is drawn the plain way
}

func (r *Renderer) initRoom() {
	r.room.program = r.program("model", "INDOORS")
	r.room.cells = lattice(r.settings.reflections)
	r.room.seen = make([]cell, 0, len(r.room.cells))
	r.room.lamps = roomLamps()
	random := rand.New(rand.NewPCG(5, 6))
	for i := range r.room.stars {
		direction := vec3{float32(random.NormFloat64()), float32(random.NormFloat64()), float32(random.NormFloat64())}
		warmth, size := random.Float32(), random.Float32()
		r.room.stars[i] = star{direction.Normalize(), vec3{0.7 + 0.3*warmth, 0.85, 1 - 0.3*warmth}, 0.0028 + 0.005*size*size*size}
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
		lamps = append(lamps, scene.Sprite{Position: middle, Axis: axis.Mul(halfRoom), Size: width, Colour: colour, Cell: assets.Line, Posture: scene.Streak})
	}
	for _, a := range [...]float32{-halfRoom, halfRoom} {
		for _, b := range [...]float32{-halfRoom, halfRoom} {
			strip(vec3{a, 0, b}, vec3{0, 1, 0}, 1.2, cyan)
			for _, y := range [...]float32{-halfRoom, railHeight, halfRoom} {
				lamps = append(lamps, scene.Sprite{Position: vec3{a, y, b}, Size: 6, Colour: mgl32.Vec4{0.8, 0.8, 1}, Cell: assets.Glow})
			}
			strip(vec3{0, a, b}, vec3{1, 0, 0}, 1.2, violet)
			strip(vec3{a, b, 0}, vec3{0, 0, 1}, 1.2, violet)
		}
		strip(vec3{0, railHeight, a}, vec3{1, 0, 0}, 0.6, rose)
		strip(vec3{a, railHeight, 0}, vec3{0, 0, 1}, 0.6, rose)
	}
	return lamps
}

func (r *Renderer) drawRoom(s *scene.Scene, main *view, target *gfx.Target) {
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
		r.drawModels(r.room.program, gfx.State{DepthTest: true, DepthWrite: true, Cull: cull})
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
	const leastPixels = 1.7                                         // thinner, and a line would break up
	fade := 1 - float32(in.depth)/float32(r.settings.reflections+2) // or the lattice would visibly end
	for _, lamp := range r.room.lamps {
		offset, shared := in.turn(lamp.Position), false
		for axis, side := range offset {
			shared = shared || abs(side) == halfRoom && side*in.place[axis] < 0
		}
		if shared {
			continue
		}
		lamp.Position = in.image(lamp.Position)
		widen := max(leastPixels/v.pixels(lamp.Position, lamp.Size), 1)
		lamp.Size, lamp.Colour = lamp.Size*widen, lamp.Colour.Mul(fade*in.brightness/sqrt(widen))
		r.addSprite(v, &lamp)
		if in.depth == 0 {
			lamp.Size, lamp.Colour = 5*lamp.Size, lamp.Colour.Mul(0.3) // its halo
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
