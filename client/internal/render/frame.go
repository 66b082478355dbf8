package render

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/assets"
	"tankarena/client/internal/gfx"
	"tankarena/client/internal/scene"
	"tankarena/client/internal/snow"
	"tankarena/shared/world"
)

// sun is the direction of the sun.
var sun = vec3{0.58, 0.36, 0.73}.Normalize()

const (
	maxFlashes = 6
	hazeRange  = 1700 // units at which the haze is a little over half
)

// frame is the uniform block of shaders/frame.glsl.
type frame struct {
	viewProjection, toSunlight mgl32.Mat4
	farCascade, eye            mgl32.Vec4
	flashes                    [maxFlashes]struct{ place, brightness mgl32.Vec4 }
}

// light fills in what all of a scene's views share.
func (f *frame) light(s *scene.Scene) {
	f.eye[3] = world.WaveTime(s.Seconds)
	clear(f.flashes[:])
	for i, light := range s.Lights[:min(len(s.Lights), maxFlashes)] {
		f.flashes[i].place, f.flashes[i].brightness[0] = light.Position.Vec4(1/(light.Reach*light.Reach)), light.Brightness
	}
}

// Each sampler has its own texture unit, in every program. Unit 0 is for what changes within a frame.
const (
	pictureUnit = iota
	shadowUnit
	controlsUnit
	reliefUnit
	seabedUnit
	nearSnowUnit
	farSnowUnit
	grainUnit
	driftsUnit
	ripplesUnit
	lavaUnit
	cloudsUnit
	surroundingsUnit
)

var samplerNames = [...]string{
	pictureUnit: "picture", shadowUnit: "shadowMap", controlsUnit: "controls", reliefUnit: "relief", seabedUnit: "seabed",
	nearSnowUnit: "nearSnow", farSnowUnit: "farSnow", grainUnit: "grain", driftsUnit: "drifts",
	ripplesUnit: "ripples", lavaUnit: "lava", cloudsUnit: "clouds", surroundingsUnit: "surroundings",
}

// defines hands the shaders every constant that Go knows too.
func (s settings) defines() []string {
	defines := []string{
		fmt.Sprintf("FLASHES %d", maxFlashes),
		fmt.Sprintf("SUN vec3(%e, %e, %e)", sun[0], sun[1], sun[2]),
		fmt.Sprintf("WAVE_HEIGHTS vec2(%e, %e)", world.WaveHeightX, world.WaveHeightZ),
		fmt.Sprintf("WAVE_NUMBERS vec2(%e, %e)", world.WaveNumberX, world.WaveNumberZ),
		fmt.Sprintf("SEABED_RANGE vec2(%d, %d)", seabedLow, seabedHigh),
	}
	for _, constant := range []struct {
		name  string
		value float64
	}{
		{"ARENA_SIZE", world.Size}, {"PATCH_SIZE", world.PatchSize}, {"ROOM_SIDE", world.RoomSide},
		{"WATER_LEVEL", world.WaterLevel}, {"HIGH_WATER", world.HighWater}, {"WAVE_SPEED", world.WaveSpeed},
		{"WATER_MESH_SCALE", world.WaterMeshScale}, {"SWELL_MARGIN", swellMargin},
		{"RELIEF_SCALE", 1.0 / (reliefSpacing * reliefSide)}, {"RELIEF_OFFSET", 0.5 / reliefSide},
		{"SNOW_WIDTH", snow.NearWidth}, {"SNOW_SIDE", snow.NearSide},
		{"FINE_RADIUS", fineRadius}, {"TILE_RADIUS", tileRadius}, {"HOLE_RADIUS", holeRadius}, {"HOLLOW_DEPTH", hollowDepth},
		{"THIN_CLOUD", thinCloud}, {"LOWEST_CLOUD", lowestCloud}, {"SUN_HALO", sunHalo}, {"GRAIN_WIDTH", grainWidth},
		{"GRAIN_SIDE", assets.GrainSide}, {"NEAR_REACH", nearReach},
		{"SNOWY_STEEPNESS", snowySteepness}, {"SNOWY_HEIGHT", snowyHeight}, {"HAZE_RANGE", hazeRange}, {"TRACK_LINK", assets.TrackLink}, {"SHADOW_SIDE", float64(s.shadowSide)},
	} {
		defines = append(defines, fmt.Sprintf("%s %.9e", constant.name, constant.value))
	}
	if s.shrink > 1 {
		defines = append(defines, "STRETCHED")
	}
	if s.softShadows {
		defines = append(defines, "SOFT_SHADOWS")
	}
	return defines
}

// program builds a program with the renderer's constants and texture units. A failure is kept for New to report.
func (r *Renderer) program(name string, defines ...string) *gfx.Program {
	program, err := gfx.NewProgram(name, append(r.settings.defines(), defines...)...)
	if err != nil {
		r.err = err
		return nil
	}
	program.Use()
	for unit, sampler := range samplerNames {
		program.SetInt(sampler, unit)
	}
	return r.own(program)
}
