package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/assets"
	"tankarena/client/internal/gfx"
	"tankarena/client/internal/scene"
	"tankarena/shared/tank"
)

const maxQuads = 1 << 13

type spriteVertex struct {
	position vec3
	uv       mgl32.Vec2
	colour   mgl32.Vec4
}

// sprites is the quads of one draw. They are built here rather than instanced, since
// a software rasteriser spends more on starting an instance than on its four vertices.
type sprites struct {
	program  *gfx.Program
	mesh     *gfx.Mesh
	vertices []spriteVertex
}

func (r *Renderer) initSprites() {
	indices := make([]uint32, 0, 6*maxQuads)
	for first := uint32(0); first < 4*maxQuads; first += 4 {
		indices = append(indices, first, first+1, first+2, first+2, first+1, first+3)
	}
	r.sprites = sprites{program: r.program("sprite")}
	r.glows = sprites{program: r.program("sprite", "GLOW")}
	for _, s := range []*sprites{&r.sprites, &r.glows} {
		s.mesh, s.vertices = r.own(gfx.NewMesh(gfx.Layout{3, 2, 4}, nil)), make([]spriteVertex, 0, 4*maxQuads)
		s.mesh.SetIndices(indices)
	}
}

// addSprites queues the images in a cell of the sprites that are in view.
func (r *Renderer) addSprites(v *view, list []scene.Sprite, in cell) {
	for i := range list {
		s := list[i]
		s.Position, s.Axis, s.Colour = in.image(s.Position), in.turn(s.Axis), s.Colour.Mul(in.brightness)
		r.addSprite(v, &s)
	}
}

func (r *Renderer) addSprite(v *view, s *scene.Sprite) {
	const leastPixels = 0.3
	reach := 1.5*s.Size + s.Axis.Len()
	if !v.sees(s.Position, reach) || v.pixels(s.Position, s.Size) < leastPixels || v.horizon.hides(box{s.Position, vec3{reach, reach, reach}}) {
		return
	}
	ray := s.Position.Sub(v.eye)
	distance := max(ray.Len(), nearPlane)
	colour := s.Colour
	if r.outdoors {
		colour = colour.Mul(1 / (1 + distance/hazeRange))
	}
	var across, along vec3
	var pull float32 // toward the eye, which keeps its place on screen and frees it from what it touches
	switch s.Posture {
	case scene.Streak:
		side := ray.Cross(s.Axis)
		across, along = s.Axis, side.Mul(s.Size/max(side.Len(), 1e-6))
	case scene.Flat:
		across = s.Axis.Cross(tank.Direction(s.Spin, 0)).Mul(s.Size)
		along, pull = s.Axis.Cross(across), 0.6+0.25*s.Size
	case scene.Facing:
		// Smoke that would fill the view thins out, which also bounds the pixels that it costs.
		colour, pull = colour.Mul(mgl32.Clamp(0.8*distance/s.Size-1.1, 0, 1)), 0.7*s.Size
		fallthrough
	case scene.Screen:
		turn := tank.Direction(s.Spin, 0).Mul(s.Size)
		across, along = v.right.Mul(turn[2]).Add(v.up.Mul(turn[0])), v.up.Mul(turn[2]).Sub(v.right.Mul(turn[0]))
	}
	if colour.LenSqr() < 1e-3 {
		return
	}
	nearer := max(1-pull/distance, 0.5)
	q := quad{v.eye.Add(ray.Mul(nearer)), across.Mul(nearer), along.Mul(nearer), mgl32.Vec2{-1, -1}, mgl32.Vec2{2, 2}}
	// Light that covers little or nothing can go in any order, so it can be drawn apart from the rest.
	quads := &r.glows
	if glows := s.Cell == assets.Glow && s.Posture != scene.Screen || s.Cell == assets.Line && s.Colour[3] == 0; !glows {
		const blurredPixels = 32 // below which the ink spreads
		pixels := v.pixels(s.Position, 2*s.Size)
		quads = &r.sprites
		if q.corner, q.size = s.Cell.Texels(pixels); pixels > blurredPixels && s.Cell != assets.Line {
			q = q.cropped(s.Cell.Ink())
		}
	}
	if s.Cell == assets.Line {
		q.corner[0], q.size[0] = q.corner[0]+q.size[0]/2, 0
	}
	quads.add(&q, colour.Mul(1-s.Fade), colour)
}

// quad is a sprite in its place, and the uv that it shows.
type quad struct {
	centre, across, along vec3
	corner, size          mgl32.Vec2
}

// cropped returns the part round a middle, where the whole runs from -1 to 1.
func (q quad) cropped(middle, half mgl32.Vec2) quad {
	q.centre = q.centre.Add(q.across.Mul(middle[0])).Add(q.along.Mul(middle[1]))
	q.across, q.along = q.across.Mul(half[0]), q.along.Mul(half[1])
	for axis := range q.size {
		q.corner[axis] += q.size[axis] * (1 + middle[axis] - half[axis]) / 2
		q.size[axis] *= half[axis]
	}
	return q
}

// add queues a quad, unless there are too many. Its colours are those at either end of across.
func (s *sprites) add(q *quad, colours ...mgl32.Vec4) {
	first := len(s.vertices)
	if first == cap(s.vertices) {
		return
	}
	s.vertices = s.vertices[:first+4]
	for i := range 4 {
		vertex, u, v := &s.vertices[first+i], float32(i%2), float32(i/2)
		for axis := range vertex.position {
			vertex.position[axis] = q.centre[axis] + (2*u-1)*q.across[axis] + (2*v-1)*q.along[axis]
		}
		vertex.uv[0], vertex.uv[1], vertex.colour = q.corner[0]+u*q.size[0], q.corner[1]+v*q.size[1], colours[i%2]
	}
}

// drawSprites draws what has been queued with the picture on unit 0, and forgets it.
func (r *Renderer) drawSprites(state gfx.State) {
	state.Apply()
	for _, s := range [...]*sprites{&r.glows, &r.sprites} {
		if len(s.vertices) > 0 {
			s.program.Use()
			s.mesh.SetVertices(s.vertices)
			r.count(s.mesh.DrawIndices(0, len(s.vertices)/4*6))
			s.vertices = s.vertices[:0]
		}
	}
}
