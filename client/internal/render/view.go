package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/camera"
)

// Go keeps no array in registers, so what runs thousands of times a frame spells out its x, y and z.
type vec3 = mgl32.Vec3

const (
	nearPlane = 0.8
	farPlane  = 16000
)

// view is a point of view for one pass: the camera's, a cube face's, a mirror's or the sun's.
type view struct {
	eye, right, up, forward vec3
	projection              mgl32.Mat4
	matrix                  mgl32.Mat4    // P·V
	planes                  [4]mgl32.Vec4 // the sides of what it sees, facing inward

	// focal is the pixels that a unit covers at a distance of 1, or in the sun's parallel view at any.
	focal    float32
	parallel bool

	horizon *horizon // nil if the view leaves nothing out for being behind the hills
}

func newView(eye, forward, up vec3, projection mgl32.Mat4, focal float32) view {
	v := view{eye: eye, right: forward.Cross(up), up: up, forward: forward, projection: projection, focal: focal}
	v.matrix = projection.Mul4(v.rotation()).Mul4(mgl32.Translate3D(-eye[0], -eye[1], -eye[2]))
	for i := range v.planes {
		plane := v.matrix.Row(3).Add(v.matrix.Row(i / 2).Mul(float32(1 - 2*(i%2))))
		v.planes[i] = plane.Mul(1 / plane.Vec3().Len())
	}
	return v
}

// perspective returns the view from an eye into a target of some size.
func perspective(eye, forward, up vec3, fieldOfView float32, width, height int) view {
	projection := mgl32.Perspective(fieldOfView, float32(width)/float32(height), nearPlane, farPlane)
	return newView(eye, forward, up, projection, projection.At(1, 1)*float32(height)/2)
}

// mainView returns the camera's view, for a window of some size.
func (r *Renderer) mainView(c camera.Camera, width, height int) view {
	_, up, forward := c.Basis()
	v := perspective(c.Eye, forward, up, c.FieldOfView(), width, height)
	v.focal /= float32(r.settings.shrink)
	return v
}

func (v *view) rotation() mgl32.Mat4 {
	return mgl32.Mat3FromRows(v.right, v.up, v.forward.Mul(-1)).Mat4()
}

// sees reports whether any of a sphere may be in view.
func (v *view) sees(centre vec3, radius float32) bool {
	for i := range v.planes {
		if p := &v.planes[i]; p[0]*centre[0]+p[1]*centre[1]+p[2]*centre[2]+p[3] < -radius {
			return false
		}
	}
	return true
}

// box is aligned with the axes.
type box struct{ centre, half vec3 }

func boxBetween(low, high vec3) box { return box{low.Add(high).Mul(0.5), high.Sub(low).Mul(0.5)} }

// distance returns how far a point is from the nearest part of the box.
func (b box) distance(point vec3) float32 {
	var square float32
	for axis := range point {
		gap := max(abs(point[axis]-b.centre[axis])-b.half[axis], 0)
		square += gap * gap
	}
	return sqrt(square)
}

func (b box) bottom() float32 { return b.centre[1] - b.half[1] }

// moved returns the box round this one's image under a matrix.
func (b box) moved(m *mgl32.Mat4) (image box) {
	for row := range 3 {
		image.centre[row] = m[12+row]
		for column := range 3 {
			image.centre[row] += m[4*column+row] * b.centre[column]
			image.half[row] += abs(m[4*column+row]) * b.half[column]
		}
	}
	return image
}

// level returns a point moved to the box's height, to measure from as seen from above.
func (b box) level(point vec3) vec3 { return vec3{point[0], b.centre[1], point[2]} }

func (v *view) seesBox(b box) bool {
	for i := range v.planes {
		p := &v.planes[i]
		reach := abs(p[0])*b.half[0] + abs(p[1])*b.half[1] + abs(p[2])*b.half[2]
		if p[0]*b.centre[0]+p[1]*b.centre[1]+p[2]*b.centre[2]+p[3] < -reach {
			return false
		}
	}
	return true
}

// shows reports whether any of a box may be in view and not behind the hills.
func (v *view) shows(b box) bool { return v.seesBox(b) && !v.horizon.hides(b) }

// pixels returns how many pixels a length at a point covers.
func (v *view) pixels(point vec3, length float32) float32 {
	if v.parallel {
		return length * v.focal
	}
	return length * v.focal / max(norm(point[0]-v.eye[0], point[1]-v.eye[1], point[2]-v.eye[2]), nearPlane)
}

func norm(x, y, z float32) float32 { return sqrt(x*x + y*y + z*z) }

// abs has no branch, as mgl32's does.
func abs(x float32) float32 { return float32(math.Abs(float64(x))) }

func ceil(x float32) float32 { return float32(math.Ceil(float64(x))) }
func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
