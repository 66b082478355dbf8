package assets

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

type (
	vec2 = mgl32.Vec2
	vec3 = mgl32.Vec3

	// ring is a closed outline. Solids are made by joining rings of equal length.
	ring []vec3
)

// builder adds solids to a mesh. Its methods that return a builder give a changed copy
// that adds to the same mesh, so that one line can say where, of what, and which solid.
type builder struct {
	mesh     *Mesh
	known    map[Vertex]uint32
	detail   Detail
	place    mgl32.Mat4
	material Material
	smooth   bool    // round the rings, not along them
	gloom    float32 // the height below which colours darken toward the origin, as less sky reaches them
	snowline float32 // faces whose normal's y is above this are white
}

func newShape(build func(*builder)) *Shape {
	shape := new(Shape)
	for detail := range Details {
		build(&builder{mesh: &shape[detail], known: map[Vertex]uint32{}, detail: detail, place: mgl32.Ident4(), snowline: 2})
	}
	return shape
}

func (b builder) of(m Material) *builder            { b.material = m; return &b }
func (b builder) rounded() *builder                 { b.smooth = true; return &b }
func (b builder) snowy(snowline float32) *builder   { b.snowline = snowline; return &b }
func (b builder) gloomyBelow(y float32) *builder    { b.gloom = y; return &b }
func (b builder) transformed(m mgl32.Mat4) *builder { b.place = b.place.Mul4(m); return &b }

func (b *builder) at(x, y, z float32) *builder { return b.transformed(mgl32.Translate3D(x, y, z)) }

// along turns the y axis, which solids of revolution stand on, to a direction.
func (b *builder) along(x, y, z float32) *builder {
	return b.transformed(mgl32.QuatBetweenVectors(vec3{0, 1, 0}, vec3{x, y, z}).Mat4())
}

// bothSides returns the builder and its mirror image in x.
func (b *builder) bothSides() []*builder {
	return []*builder{b, b.transformed(mgl32.Scale3D(-1, 1, 1))}
}

// count picks a number for the detail being built.
func (b *builder) count(fine, plain, crude int) int { return [...]int{fine, plain, crude}[b.detail] }

// polygon adds a convex face, anticlockwise as seen from outside. Corners without a normal take the face's.
func (b *builder) polygon(corners ...Vertex) {
	var normal vec3
	for i := range corners {
		corners[i].Position = mgl32.TransformCoordinate(corners[i].Position, b.place)
	}
	if b.place.Det() < 0 {
		slices.Reverse(corners)
	}
	for i := 2; i < len(corners); i++ {
		normal = normal.Add(areaOf(corners[0].Position, corners[i-1].Position, corners[i].Position))
	}
	if normal.Len() < 1e-6 {
		return
	}
	normal = normal.Normalize()
	for i := range corners {
		c := &corners[i]
		if c.Material = b.material; normal[1] > b.snowline {
			c.Material = snow
		}
		if b.gloom > 0 && c.Glow == 0 {
			c.Colour = c.Colour.Mul(mix(0.25, 1, ramp(0, b.gloom, c.Position[1])))
		}
		if c.Normal == (vec3{}) {
			c.Normal = normal
		} else {
			c.Normal = mgl32.TransformNormal(c.Normal, b.place).Normalize()
		}
	}
	for i := 2; i < len(corners); i++ {
		b.triangle(corners[0], corners[i-1], corners[i])
	}
}

func (b *builder) triangle(corners ...Vertex) {
	if areaOf(corners[0].Position, corners[1].Position, corners[2].Position).Len() < 1e-7 {
		return
	}
	for _, c := range corners {
		index, known := b.known[c]
		if !known {
			index = uint32(len(b.mesh.Vertices))
			b.known[c], b.mesh.Vertices = index, append(b.mesh.Vertices, c)
		}
		b.mesh.Indices = append(b.mesh.Indices, index)
	}
}

func areaOf(a, b, c vec3) vec3 { return b.Sub(a).Cross(c.Sub(a)) }

// face adds a flat polygon.
func (b *builder) face(points ...vec3) {
	corners := make([]Vertex, len(points))
	for i, p := range points {
		corners[i].Position = p
	}
	b.polygon(corners...)
}

// skin joins rings that run anticlockwise, as seen from the last toward the first.
func (b *builder) skin(rings ...ring) {
	for r := 1; r < len(rings); r++ {
		low, high := rings[r-1], rings[r]
		n := len(low)
		corner := func(on ring, i int) Vertex {
			v := Vertex{Position: on[i%n]}
			if b.smooth {
				next, last := (i+1)%n, (i+n-1)%n
				round := low[next].Add(high[next]).Sub(low[last]).Sub(high[last])
				v.Normal = round.Cross(high[i%n].Sub(low[i%n]))
			}
			return v
		}
		for i := range n {
			b.polygon(corner(low, i), corner(low, i+1), corner(high, i+1), corner(high, i))
		}
	}
}

// facets is skin for uneven rings: each triangle is lit by itself.
func (b *builder) facets(rings ...ring) {
	for r := 1; r < len(rings); r++ {
		low, high := rings[r-1], rings[r]
		for i := range low {
			next := (i + 1) % len(low)
			b.face(low[i], low[next], high[i])
			b.face(low[next], high[next], high[i])
		}
	}
}

// mound is skin with the last ring closed, for a solid whose underside is never seen.
func (b *builder) mound(rings ...ring) {
	b.skin(rings...)
	b.face(rings[len(rings)-1]...)
}

// solid is skin with both ends closed.
func (b *builder) solid(rings ...ring) {
	b.mound(rings...)
	bottom := slices.Clone(rings[0])
	slices.Reverse(bottom)
	b.face(bottom...)
}

// box adds a box that stands on the origin.
func (b *builder) box(width, height, length float32) {
	b.solid(slab(0, width/2, -length/2, length/2, 0), slab(height, width/2, -length/2, length/2, 0))
}

// decal adds a level rectangle, seen from above.
func (b *builder) decal(width, length float32) { b.face(slab(0, width/2, -length/2, length/2, 0)...) }

// lathe turns a profile of radii and heights round the y axis, and closes its top.
func (b *builder) lathe(sides int, profile ...vec2) {
	rings := make([]ring, len(profile))
	for i, p := range profile {
		rings[i] = circle(sides, p[0], p[1])
	}
	b.mound(rings...)
}

// slab returns a level rectangle whose corners are cut off by a chamfer.
func slab(y, halfWidth, back, front, chamfer float32) ring {
	if chamfer == 0 {
		return outline(y, vec2{halfWidth, front}, vec2{halfWidth, back})
	}
	return outline(y, vec2{halfWidth - chamfer, front}, vec2{halfWidth, front - chamfer},
		vec2{halfWidth, back + chamfer}, vec2{halfWidth - chamfer, back})
}

// outline returns a level, symmetric ring from the x and z of its left half, front to back.
func outline(y float32, half ...vec2) ring {
	r := make(ring, 2*len(half))
	for i, p := range half {
		r[i], r[len(r)-1-i] = vec3{p[0], y, p[1]}, vec3{-p[0], y, p[1]}
	}
	return r
}

// inset returns the ring at another height, scaled about the y axis.
func (r ring) inset(y, scaleX, scaleZ float32) ring {
	moved := make(ring, len(r))
	for i, p := range r {
		moved[i] = vec3{p[0] * scaleX, y, p[2] * scaleZ}
	}
	return moved
}

func circle(sides int, radius, y float32) ring {
	r := make(ring, sides)
	for i := range r {
		sin, cos := sincos(2 * math.Pi * (float32(i) + 0.5) / float32(sides))
		r[i] = vec3{radius * sin, y, radius * cos}
	}
	return r
}

func sincos(radians float32) (sin, cos float32) {
	s, c := math.Sincos(float64(radians))
	return float32(s), float32(c)
}
