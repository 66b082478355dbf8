package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/gfx"
	"tankarena/client/internal/scene"
	"tankarena/client/internal/snow"
	"tankarena/shared/world"
)

const (
	reliefSpacing = 2 // units between texels
	reliefSide    = world.Size/reliefSpacing + 1

	// The heights that the seabed texture spans.
	seabedLow  = world.WaterLevel - 17
	seabedHigh = world.WaterLevel + 7
)

// land is what is worked out once for a map. Distant ground is lit from it pixel by pixel,
// so its shading stays the same however coarsely it is tessellated.
type land struct {
	world   *world.World
	snow    *snow.Field
	patches [patchCount]patch
	plots   [tilesPerSide * tilesPerSide]plot
	shade   []float32 // by texel: the height below which hills hide the sun
}

func (r *Renderer) initLand() {
	texture := func(unit int, format gfx.Format, side int, sampling gfx.Sampling) {
		r.textures[unit] = r.own(gfx.NewTexture(format, side, side, sampling))
	}
	linear := gfx.Sampling{Filter: gfx.Linear}
	texture(controlsUnit, gfx.RGBA32F, world.ControlsPerSide, gfx.Sampling{Filter: gfx.Nearest})
	texture(reliefUnit, gfx.RGBA8, reliefSide, linear)
	texture(seabedUnit, gfx.RGBA8, reliefSide, linear)
	texture(nearSnowUnit, gfx.Signed16, snow.NearSide, gfx.Sampling{Filter: gfx.Linear, Repeat: true})
	texture(farSnowUnit, gfx.Signed16, snow.FarSide, linear)
}

// updateLand hands the GPU a new map, and whatever has changed in the snow.
func (r *Renderer) updateLand(s *scene.Scene) {
	if r.land.world != s.World {
		r.land.world = s.World
		r.loadControls(s.World.Ground)
		r.loadRelief(s.World.Ground)
		r.land.measurePatches()
	}
	for i, picture := range [...]*snow.Picture{s.Snow.Near, s.Snow.Far} {
		if r.land.snow != s.Snow {
			picture.Touch()
		}
		for area := range picture.Changes() {
			r.textures[nearSnowUnit+i].Upload(area, picture.Cells[area.Min.Y*picture.Side+area.Min.X:], picture.Side)
		}
	}
	r.land.snow = s.Snow
}

func (r *Renderer) loadControls(ground *world.Ground) {
	const side = world.ControlsPerSide
	controls := make([]mgl32.Vec4, side*side)
	for i := range controls {
		control := ground.Control(i%side, i/side)
		controls[i] = control.Normal.Vec4(control.Height)
	}
	r.textures[controlsUnit].Upload(r.textures[controlsUnit].Bounds(), controls, side)
}

func (r *Renderer) loadRelief(ground *world.Ground) {
	heights := make([]float32, reliefSide*reliefSide)
	relief, seabed := make([][4]uint8, len(heights)), make([][4]uint8, len(heights))
	for i := range heights {
		var normal vec3
		heights[i], normal = ground.Surface(float32(i%reliefSide*reliefSpacing), float32(i/reliefSide*reliefSpacing))
		relief[i][0], relief[i][1] = toByte(0.5+normal.Dot(sun)/2), toByte(1-normal[1]*normal[1])
	}
	r.land.shade = castShade(heights)
	for i, height := range heights {
		const penumbra = 2 // units of height
		relief[i][2] = toByte((height-r.land.shade[i])/penumbra + 0.7)
		relief[i][3] = toByte(openness(heights, i%reliefSide, i/reliefSide))
		seabed[i][0] = toByte((height - seabedLow) / (seabedHigh - seabedLow))
		seabed[i][1] = toByte((world.WaterLevel-r.land.shade[i])/(2*penumbra) + 1)
	}
	for i := range r.land.plots {
		r.land.plots[i] = r.land.measurePlot(i%tilesPerSide, i/tilesPerSide, heights, relief)
	}
	r.textures[reliefUnit].Upload(r.textures[reliefUnit].Bounds(), relief, reliefSide)
	r.textures[seabedUnit].Upload(r.textures[seabedUnit].Bounds(), seabed, reliefSide)
}

// castShade sweeps away from the sun row by row, carrying the top of the hills' shadow down
// with the light. It relies on the sun lying between +z and halfway to +x.
func castShade(heights []float32) []float32 {
	shade := make([]float32, len(heights))
	aside, drop := sun[0]/sun[2], reliefSpacing*sun[1]/sun[2]
	for i := len(shade) - reliefSide - 2; i >= 0; i-- {
		if sunward := i + reliefSide; i%reliefSide < reliefSide-1 {
			straight, beside := max(heights[sunward], shade[sunward]), max(heights[sunward+1], shade[sunward+1])
			shade[i] = straight + (beside-straight)*aside - drop
		}
	}
	return shade
}

// openness guesses how much sky a texel sees: less in a gully, more on a crest.
func openness(heights []float32, column, row int) float32 {
	var rise float32
	for _, step := range [...][2]int{{5, 0}, {-5, 0}, {0, 5}, {0, -5}, {10, 10}, {-10, 10}, {10, -10}, {-10, -10}} {
		rise += heights[reliefIndex(column+step[0], row+step[1])] - heights[row*reliefSide+column]
	}
	return 0.72 - rise/70
}

// shadeAt returns the height below which a point of the arena is in the hills' shadow.
func (l *land) shadeAt(point vec3) float32 {
	x, z := point[0]/reliefSpacing, point[2]/reliefSpacing
	column, row := int(x), int(z)
	across, along := x-float32(column), z-float32(row)
	line := func(row int) float32 {
		return l.shade[reliefIndex(column, row)]*(1-across) + l.shade[reliefIndex(column+1, row)]*across
	}
	return line(row)*(1-along) + line(row+1)*along
}

func reliefIndex(column, row int) int {
	return min(max(row, 0), reliefSide-1)*reliefSide + min(max(column, 0), reliefSide-1)
}

func toByte(share float32) uint8 { return uint8(255*mgl32.Clamp(share, 0, 1) + 0.5) }
