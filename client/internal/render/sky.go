package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/assets"
	"tankarena/client/internal/gfx"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

const (
	skySectors  = 48
	thinCloud   = 0.2  // the least cover in assets.Clouds that shows
	lowestCloud = 0.03 // the sine of its height above the horizon
	sunHalo     = 0.99 // the cosine of its radius
)

// skyRings are the dome's rings in degrees above the horizon, close together where the colour changes fast.
// The lowest is pulled up to the sea's far edge.
var skyRings = [...]float32{-89, 0, 1.7, 3.5, 6, 8.5, 11.5, 15, 18.5, 22, 26, 31, 37, 44, 52, 62, 75, 90}

type skyVertex struct {
	direction vec3
	uv        mgl32.Vec2 // in assets.Clouds
}

// sky is a dome round the eye. Most of it is clear, and needs only the colours of its vertices.
type sky struct {
	clear, cloudy *gfx.Program
	dome          *gfx.Mesh
	clearIndices  int // which come first
	indices       int
}

func (r *Renderer) initSky() {
	r.sky = sky{clear: r.program("sky"), cloudy: r.program("sky", "CLOUDY"), dome: r.own(gfx.NewMesh(gfx.Layout{3, 2}, nil))}
	var vertices []skyVertex
	for _, degrees := range skyRings {
		for sector := range skySectors {
			direction := tank.Direction(2*math.Pi*float32(sector)/skySectors, mgl32.DegToRad(degrees))
			// The clouds lie on a flattened bowl, turned so that u runs toward the sun.
			overhead := mgl32.Vec2{direction[0], direction[2]}.Mul(1 / (max(direction[1], 0) + 0.22))
			uv := mgl32.Vec2{0.3 + 0.26*overhead.Dot(mgl32.Vec2{sun[0], sun[2]}), 0.3 + 0.17*overhead.Dot(mgl32.Vec2{sun[2], -sun[0]})}
			vertices = append(vertices, skyVertex{direction, uv})
		}
	}
	var clear, cloudy []uint32
	for first := range uint32(len(vertices) - skySectors) {
		beside := first - first%skySectors + (first+1)%skySectors
		for _, corners := range [...][3]uint32{{first, beside, first + skySectors}, {first + skySectors, beside, beside + skySectors}} {
			if isClear(vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]) {
				clear = append(clear, corners[:]...)
			} else {
				cloudy = append(cloudy, corners[:]...)
			}
		}
	}
	r.sky.dome.SetVertices(vertices)
	r.sky.dome.SetIndices(append(clear, cloudy...))
	r.sky.clearIndices, r.sky.indices = len(clear), len(clear)+len(cloudy)
}

// isClear reports whether a triangle of the dome shows neither cloud nor sun.
func isClear(a, b, c skyVertex) bool {
	const steps = 24
	clouds := assets.Clouds()
	texel := func(at float32) int {
		return int((at - float32(math.Floor(float64(at)))) * float32(clouds.Rect.Dx()-1))
	}
	for i := range steps + 1 {
		for j := range steps + 1 - i {
			toB, toC := float32(i)/steps, float32(j)/steps
			direction := a.direction.Mul(1 - toB - toC).Add(b.direction.Mul(toB)).Add(c.direction.Mul(toC))
			uv := a.uv.Mul(1 - toB - toC).Add(b.uv.Mul(toB)).Add(c.uv.Mul(toC))
			if direction[1] > lowestCloud && clouds.RGBAAt(texel(uv[0]), texel(uv[1])).R > toByte(thinCloud) || direction.Dot(sun) > sunHalo {
				return false
			}
		}
	}
	return true
}

// drawSky fills what nothing else has.
func (r *Renderer) drawSky(v *view) {
	gfx.State{DepthTest: true}.Apply()
	dip := (v.eye[1] - world.LowWater) / (0.7 * seaReach) // ground and sea hide all that is lower
	r.sky.clear.Use()
	r.sky.clear.SetVec4("lowest", mgl32.Vec4{-dip})
	r.count(r.sky.dome.DrawIndices(0, r.sky.clearIndices))
	r.sky.cloudy.Use()
	r.count(r.sky.dome.DrawIndices(r.sky.clearIndices, r.sky.indices-r.sky.clearIndices))
}
