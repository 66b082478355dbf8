package world

import "github.com/go-gl/mathgl/mgl32"

// The height map, and how it is cut into quartic Bézier patches.
const (
	Samples         = 257 // along each side of the height map
	CellSize        = 4   // units between samples
	PatchesPerSide  = 21
	PatchDegree     = 4
	ControlStride   = 3 // every third sample is a control point
	ControlsPerSide = PatchesPerSide*PatchDegree + 1
	ControlSpacing  = ControlStride * CellSize
	PatchSize       = PatchDegree * ControlSpacing
	Size            = PatchesPerSide * PatchSize // the arena spans 0..Size in x and z

	HeightSteps = 32 // height map steps to a unit
)

// Heights is a height map in steps of 1/HeightSteps, row by row: x varies fastest.
type Heights [Samples * Samples]uint16

// At returns a raw sample in units, clamping to the map's border.
// It is not the ground's height: the Bézier surface misses the inner samples.
func (h *Heights) At(column, row int) float32 {
	column, row = min(max(column, 0), Samples-1), min(max(row, 0), Samples-1)
	return float32(h[row*Samples+column]) / HeightSteps
}

// Set stores a sample given in units.
func (h *Heights) Set(column, row int, y float32) {
	h[row*Samples+column] = uint16(mgl32.Clamp(y*HeightSteps+0.5, 0, 1<<16-1))
}

// ControlPoint is one of the 25 points that shape a patch.
type ControlPoint struct {
	Height float32
	Normal mgl32.Vec3
}

// Ground is the surface that is both drawn and driven on. It never changes once made.
type Ground struct {
	heights  *Heights
	controls [ControlsPerSide * ControlsPerSide]ControlPoint
	ceilings [PatchesPerSide * PatchesPerSide]float32
}

// NewGround fits the patches to a height map, which it keeps.
func NewGround(heights *Heights) *Ground {
	g := &Ground{heights: heights}
	for i := range g.controls {
		column, row := i%ControlsPerSide*ControlStride, i/ControlsPerSide*ControlStride
		g.controls[i] = ControlPoint{
			Height: heights.At(column, row),
			Normal: mgl32.Vec3{
				heights.At(column-1, row) - heights.At(column+1, row),
				2 * CellSize,
				heights.At(column, row-1) - heights.At(column, row+1),
			}.Normalize(),
		}
	}
	for patch := range g.ceilings {
		for row := range PatchDegree + 1 {
			for _, control := range g.controlRow(patch, row) {
				g.ceilings[patch] = max(g.ceilings[patch], control.Height)
			}
		}
	}
	return g
}

// Heights returns the height map that the ground was made from.
func (g *Ground) Heights() *Heights { return g.heights }

// Control returns the control point at x = column·ControlSpacing, z = row·ControlSpacing.
func (g *Ground) Control(column, row int) ControlPoint {
	return g.controls[row*ControlsPerSide+column]
}

// Height returns the ground's y. Outside the arena it is that of the nearest border.
func (g *Ground) Height(x, z float32) float32 {
	patch, u, v := locate(x, z)
	u0, u1, u2, u3, u4 := bernstein(u)
	v0, v1, v2, v3, v4 := bernstein(v)
	along := func(row int) float32 {
		c := g.controlRow(patch, row)
		return u0*c[0].Height + u1*c[1].Height + u2*c[2].Height + u3*c[3].Height + u4*c[4].Height
	}
	return v0*along(0) + v1*along(1) + v2*along(2) + v3*along(3) + v4*along(4)
}

// Surface returns the ground's y and its blended normal which, unlike the
// surface's own slope, does not jump at patch borders.
func (g *Ground) Surface(x, z float32) (float32, mgl32.Vec3) {
	patch, u, v := locate(x, z)
	u0, u1, u2, u3, u4 := bernstein(u)
	v0, v1, v2, v3, v4 := bernstein(v)
	var y, nx, ny, nz float32
	for row, w := range [...]float32{v0, v1, v2, v3, v4} {
		c := g.controlRow(patch, row)
		y += w * (u0*c[0].Height + u1*c[1].Height + u2*c[2].Height + u3*c[3].Height + u4*c[4].Height)
		nx += w * (u0*c[0].Normal[0] + u1*c[1].Normal[0] + u2*c[2].Normal[0] + u3*c[3].Normal[0] + u4*c[4].Normal[0])
		ny += w * (u0*c[0].Normal[1] + u1*c[1].Normal[1] + u2*c[2].Normal[1] + u3*c[3].Normal[1] + u4*c[4].Normal[1])
		nz += w * (u0*c[0].Normal[2] + u1*c[1].Normal[2] + u2*c[2].Normal[2] + u3*c[3].Normal[2] + u4*c[4].Normal[2])
	}
	return y, mgl32.Vec3{nx, ny, nz}.Normalize()
}

// Buries reports whether a point is under the ground.
func (g *Ground) Buries(p mgl32.Vec3) bool {
	// A patch stays below its highest control point, which settles most calls.
	patch, _, _ := locate(p[0], p[2])
	return p[1] < g.ceilings[patch] && p[1] < g.Height(p[0], p[2])
}

func (g *Ground) controlRow(patch, row int) *[PatchDegree + 1]ControlPoint {
	first := (patch/PatchesPerSide*PatchDegree+row)*ControlsPerSide + patch%PatchesPerSide*PatchDegree
	return (*[PatchDegree + 1]ControlPoint)(g.controls[first:])
}

// locate returns the patch under a point, and the point's place within it.
func locate(x, z float32) (patch int, u, v float32) {
	u, v = mgl32.Clamp(x, 0, Size)/PatchSize, mgl32.Clamp(z, 0, Size)/PatchSize
	column, row := min(int(u), PatchesPerSide-1), min(int(v), PatchesPerSide-1)
	return row*PatchesPerSide + column, u - float32(column), v - float32(row)
}

func bernstein(t float32) (b0, b1, b2, b3, b4 float32) {
	s := 1 - t
	ss, tt := s*s, t*t
	return ss * ss, 4 * ss * s * t, 6 * ss * tt, 4 * s * t * tt, tt * tt
}
