// Package world is the stage that both ends agree on: ground, water, trees,
// sphere and mirror room. It is right-handed with y up.
package world

import "github.com/go-gl/mathgl/mgl32"

// Dimension says which of the two spaces something is in. Each has its own coordinates.
type Dimension int32

const (
	Arena  Dimension = iota // spans 0..Size in x and z
	Mirror                  // a cube around the origin
)

func (d Dimension) String() string {
	if d == Mirror {
		return "mirror"
	}
	return "arena"
}

const (
	Fence        = 16  // tanks stay this far inside the arena's border
	RoomSide     = 200 // of the mirror room
	SphereRadius = 24

	TreeCount  = 30
	TreeModels = 2
	TreeWidth  = 4  // of the box around the trunk that stops tanks and shells
	TreeHeight = 26 // of that box
)

// Tree stands on the ground. The tree at index i has the model i % TreeModels.
type Tree struct {
	Position mgl32.Vec3
	Yaw      float32
}

// Box is the part of the tree that stops tanks and shells.
func (t Tree) Box() Box {
	return Box{
		Centre: t.Position.Add(mgl32.Vec3{0, TreeHeight / 2, 0}),
		Axes:   mgl32.Rotate3DY(t.Yaw),
		// It reaches into the ground, so that a slope leaves no gap under it.
		Half: mgl32.Vec3{TreeWidth / 2, TreeHeight/2 + TreeWidth/2, TreeWidth / 2},
	}
}

// World is one map. It never changes once made, so matches and goroutines share it.
type World struct {
	Name        string
	Ground      *Ground
	Trees       []Tree
	Sphere      mgl32.Vec3 // its centre
	ReturnPoint mgl32.Vec3 // where tanks come back from the mirror room, in the air
}
