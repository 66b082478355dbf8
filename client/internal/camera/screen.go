package camera

import "github.com/go-gl/mathgl/mgl32"

// Screen projects many shapes through one camera, to pixels from the top left with y down.
type Screen struct {
	eye, right, up, forward mgl32.Vec3
	centre                  mgl32.Vec2
	focal                   float32 // in pixels
}

// Screen returns the camera's projection onto a view of a size in pixels.
func (c Camera) Screen(width, height float32) Screen {
	s := Screen{eye: c.Eye, centre: mgl32.Vec2{width / 2, height / 2}, focal: focalHeights * height * c.Zoom}
	s.right, s.up, s.forward = c.Basis()
	return s
}

// Point returns where a point lands, which may be outside the view. It is false behind the eye.
func (s *Screen) Point(point mgl32.Vec3) (mgl32.Vec2, bool) {
	local := s.local(point)
	if local[2] < nearest {
		return mgl32.Vec2{}, false
	}
	return s.pixel(local), true
}

// Shows reports whether a point is inside the view.
func (s *Screen) Shows(point mgl32.Vec3) bool {
	pixel, ahead := s.Point(point)
	return ahead && mgl32.Abs(pixel[0]-s.centre[0]) <= s.centre[0] && mgl32.Abs(pixel[1]-s.centre[1]) <= s.centre[1]
}

// Scale returns how many pixels a unit spans at a point ahead of the eye.
func (s *Screen) Scale(point mgl32.Vec3) float32 { return s.focal / max(s.local(point)[2], nearest) }

// Line returns the ends of the part of a line that is ahead of the eye, if there is one.
func (s *Screen) Line(from, to mgl32.Vec3) (a, b mgl32.Vec2, ahead bool) {
	from, to = s.local(from), s.local(to)
	switch {
	case from[2] < nearest && to[2] < nearest:
		return a, b, false
	case from[2] < nearest:
		from = cut(to, from)
	case to[2] < nearest:
		to = cut(from, to)
	}
	return s.pixel(from), s.pixel(to), true
}

// AppendPolygon appends the corners of the part of a convex polygon that is ahead of the eye.
func (s *Screen) AppendPolygon(pixels []mgl32.Vec2, corners []mgl32.Vec3) []mgl32.Vec2 {
	for i, corner := range corners {
		this, next := s.local(corner), s.local(corners[(i+1)%len(corners)])
		ahead := this[2] >= nearest
		if ahead {
			pixels = append(pixels, s.pixel(this))
		}
		if ahead != (next[2] >= nearest) {
			pixels = append(pixels, s.pixel(cut(this, next)))
		}
	}
	return pixels
}

// local returns a point as its offsets to the right and upward, and its depth.
func (s *Screen) local(point mgl32.Vec3) mgl32.Vec3 {
	offset := point.Sub(s.eye)
	return mgl32.Vec3{offset.Dot(s.right), offset.Dot(s.up), offset.Dot(s.forward)}
}

func (s *Screen) pixel(local mgl32.Vec3) mgl32.Vec2 {
	scale := s.focal / local[2]
	return mgl32.Vec2{s.centre[0] + local[0]*scale, s.centre[1] - local[1]*scale}
}

// cut returns where a line between two local points is at the nearest depth.
func cut(a, b mgl32.Vec3) mgl32.Vec3 {
	crossing := a.Add(b.Sub(a).Mul((nearest - a[2]) / (b[2] - a[2])))
	crossing[2] = nearest
	return crossing
}
