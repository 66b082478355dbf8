package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/gfx"
)

// gridPoints returns the corners of a grid of cells of some size, row by row.
func gridPoints(columns, rows int, width, height float32) (points []mgl32.Vec2) {
	for i := range (columns + 1) * (rows + 1) {
		points = append(points, mgl32.Vec2{float32(i%(columns+1)) * width, float32(i/(columns+1)) * height})
	}
	return points
}

// newGrid returns a mesh over the unit square.
func (r *Renderer) newGrid(columns, rows uint32, instance gfx.Layout) *gfx.Mesh {
	mesh := r.own(gfx.NewMesh(gfx.Layout{2}, instance))
	mesh.SetVertices(gridPoints(int(columns), int(rows), 1/float32(columns), 1/float32(rows)))
	var indices []uint32
	for cell := range columns * rows {
		first := cell + cell/columns
		below := first + columns + 1
		indices = append(indices, first, below, first+1, first+1, below, below+1)
	}
	mesh.SetIndices(indices)
	return mesh
}
