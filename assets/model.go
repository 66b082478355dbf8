// Package assets makes the game's models and textures. Nothing is read from a file.
package assets

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Detail is how much of a shape is built.
type Detail int

const (
	Fine  Detail = iota
	Plain        // for a model some tens of pixels across
	Crude        // for one a few pixels across
	Details
)

// Material is how a surface takes light.
type Material struct {
	Colour mgl32.Vec3 // linear
	Paint  float32    // 1 where Colour is multiplied by the owner's colour
	Gloss  float32
	Glow   float32
}

// Vertex is a corner of a model's triangle.
type Vertex struct {
	Position, Normal mgl32.Vec3
	Material
	Tread float32 // on a track, the distance along it from 1 up; otherwise 0
}

// Mesh is anticlockwise triangles.
type Mesh struct {
	Vertices []Vertex
	Indices  []uint32
}

// Shape is one rigid thing at each Detail. It may be empty at the lower ones.
type Shape [Details]Mesh

// Bounds returns the corners of the box that holds a shape at any detail.
func (s *Shape) Bounds() (low, high mgl32.Vec3) { return bounds(s[:]...) }

func bounds(meshes ...Mesh) (low, high mgl32.Vec3) {
	low, high = meshes[0].Vertices[0].Position, meshes[0].Vertices[0].Position
	for _, mesh := range meshes {
		for _, v := range mesh.Vertices {
			for axis, p := range v.Position {
				low[axis], high[axis] = min(low[axis], p), max(high[axis], p)
			}
		}
	}
	return low, high
}

// Part is a shape's place in a model.
type Part struct {
	Name   string
	Parent string     // empty for the root
	Offset mgl32.Vec3 // of its pivot from its parent's
	Shape  *Shape
}

// Model is a tree of parts, listed with parents ahead of their children.
type Model struct {
	Parts  []Part
	Centre mgl32.Vec3 // of a sphere that holds it in any pose
	Radius float32
}

// Find returns the index of a part, or -1.
func (m *Model) Find(name string) int {
	return slices.IndexFunc(m.Parts, func(p Part) bool { return p.Name == name })
}

// rigid returns a model of one part.
func rigid(name string, build func(*builder)) *Model {
	shape := newShape(build)
	low, high := bounds(shape[Fine])
	m := &Model{Parts: []Part{{Name: name, Shape: shape}}, Centre: low.Add(high).Mul(0.5)}
	for _, v := range shape[Fine].Vertices {
		m.Radius = max(m.Radius, v.Position.Sub(m.Centre).Len())
	}
	return m
}

// Models returns every model.
func Models() []*Model {
	t, s := Tanks(), Scenery()
	return append([]*Model{t.Wedge, t.Dome, t.Block, t.Horned, s.Parachute, s.Shell, s.Stones, s.Grass, s.Buoy, s.Sphere, s.Iceberg, s.Range}, s.Trees[:]...)
}
