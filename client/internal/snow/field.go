package snow

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/assets"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// The two pictures.
const (
	NearSide  = 512
	NearWidth = 128
	FarSide   = 768
)

// The prints, in units.
const (
	TrackDepth = 0.42 // at the rear, between the tread's ridges

	frontShare = 0.6  // of that depth, under the front of a track
	ridgeShare = 0.24 // of the depth, by which the tread's ridges stand up
	treadPitch = assets.TrackLink
	halfLength = 4.8 // of the part of a track that is on the ground
	wallWidth  = 0.4
	rimWidth   = 1.2 // wider than the fine snow's vertices are ever apart
	rimHeight  = 0.11

	craterRim = 1.45 // where it ends, in the crater's radii
)

// Field is all the snow: a fine picture round the subject, and a coarse one of the whole arena.
type Field struct{ Near, Far *Picture }

// NewField returns fresh snow.
func NewField() *Field {
	return &Field{Near: NewPicture(NearSide, NearWidth), Far: NewPicture(FarSide, world.Size)}
}

// Window returns the x and z of the fine picture's corners.
func (f *Field) Window() (low, high mgl32.Vec2) { return f.Near.Window() }

// Clear makes all the snow fresh.
func (f *Field) Clear() {
	f.Near.Clear()
	f.Far.Clear()
}

// Advance moves the fine picture after its subject, and lets some seconds pass.
func (f *Field) Advance(subject mgl32.Vec2, seconds float32) {
	f.Near.Follow(subject)
	f.Near.Refill(seconds)
	f.Far.Refill(seconds)
}

// Tracks stamps a tank's two tracks. The distance that it has driven keeps the tread in step from one stamp to the next.
func (f *Field) Tracks(at mgl32.Vec2, yaw float32, driven float64) {
	tread := float32(math.Mod(driven, treadPitch))
	forward := tank.Direction(yaw, 0)
	sin, cos := forward[0], forward[2]
	for _, p := range [...]*Picture{f.Near, f.Far} {
		// A wall spans a cell at least, or the coarse picture would show steps.
		wall := max(wallWidth, 1.2*p.cellSize())
		across, along := assets.TrackWidth/2+wall/2+rimWidth, halfLength+wall
		reach := mgl32.Vec2{mgl32.Abs(cos)*across + mgl32.Abs(sin)*along, mgl32.Abs(sin)*across + mgl32.Abs(cos)*along}
		for _, side := range [...]float32{-assets.TrackOffset, assets.TrackOffset} {
			p.stamp(at.Add(mgl32.Vec2{cos, -sin}.Mul(side)), reach, func(dx, dz float32) float32 {
				return trackHeight(dx*cos-dz*sin, dx*sin+dz*cos, tread, wall)
			})
		}
	}
}

// trackHeight returns the print of one track at an offset from its middle.
func trackHeight(left, ahead, driven, wall float32) float32 {
	outside := mgl32.Abs(left) - assets.TrackWidth/2 - wall/2
	end := mgl32.Clamp((halfLength-mgl32.Abs(ahead))/wall+0.5, 0, 1)
	if outside >= rimWidth || end == 0 {
		return 0
	}
	if outside >= 0 {
		out := outside / rimWidth
		return end * rimHeight * 4 * out * (1 - out)
	}
	depth := TrackDepth * (1 - (1-frontShare)*mgl32.Clamp(0.5+ahead/(2*halfLength), 0, 1))
	if wall == wallWidth {
		// The ridges are chevrons, which point the way that the tank went.
		phase := float64(driven+ahead+0.6*mgl32.Abs(left)) / treadPitch
		depth *= 1 - ridgeShare*hump(float32(phase-math.Floor(phase)))
	}
	return -depth * end * min(-outside/wall, 1)
}

// Crater stamps a bowl with a raised rim.
func (f *Field) Crater(at mgl32.Vec2, radius float32) {
	depth := min(radius/4, Deepest)
	for _, p := range [...]*Picture{f.Near, f.Far} {
		p.stamp(at, mgl32.Vec2{radius, radius}.Mul(1.1*craterRim), func(dx, dz float32) float32 {
			bearing := math.Atan2(float64(dx), float64(dz)) + float64(at[0])
			out := mgl32.Vec2{dx, dz}.Len() / radius * float32(1+0.05*math.Sin(5*bearing)+0.03*math.Sin(11*bearing))
			if out < 1 {
				return -depth * (1 - out*out)
			}
			return depth / 4 * hump(min((out-1)/(craterRim-1), 1))
		})
	}
}

// hump rises smoothly from 0 to 1 and back as its argument goes from 0 to 1.
func hump(t float32) float32 { return 16 * t * t * (1 - t) * (1 - t) }
