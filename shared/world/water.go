package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// The water is two crossing waves, one along x and one along z.
const (
	WaterLevel     = 155
	WaveHeightX    = 2.95
	WaveHeightZ    = 2.05
	WaveNumberX    = 0.7 // radians per unit of the water mesh
	WaveNumberZ    = 0.3
	WaveSpeed      = 0.7 // radians per second
	WaterMeshScale = 16  // world units to a unit of the water mesh

	WavePeriod = 2 * math.Pi / WaveSpeed                // seconds
	HighWater  = WaterLevel + WaveHeightX + WaveHeightZ // ground above this is always dry
	LowWater   = WaterLevel - WaveHeightX - WaveHeightZ // ground below this is always wet
)

// WaveTime wraps the match clock by the waves' period, so that it stays exact in a shader's float.
func WaveTime(seconds float64) float32 { return float32(math.Mod(seconds, WavePeriod)) }

// WaterHeight returns the water's y at a time on the match clock.
func WaterHeight(x, z float32, seconds float64) float32 {
	phaseX, phaseZ := wavePhases(x, z, seconds)
	return float32(WaterLevel + WaveHeightX*math.Sin(phaseX) + WaveHeightZ*math.Cos(phaseZ))
}

// WaterSurface returns the water's y and its normal.
func WaterSurface(x, z float32, seconds float64) (float32, mgl32.Vec3) {
	phaseX, phaseZ := wavePhases(x, z, seconds)
	sinX, cosX := math.Sincos(phaseX)
	sinZ, cosZ := math.Sincos(phaseZ)
	normal := mgl32.Vec3{
		float32(-WaveHeightX * WaveNumberX * cosX),
		WaterMeshScale,
		float32(WaveHeightZ * WaveNumberZ * sinZ),
	}
	return float32(WaterLevel + WaveHeightX*sinX + WaveHeightZ*cosZ), normal.Normalize()
}

func wavePhases(x, z float32, seconds float64) (phaseX, phaseZ float64) {
	t := WaveSpeed * seconds
	return t + WaveNumberX/WaterMeshScale*float64(x), t + WaveNumberZ/WaterMeshScale*float64(z)
}
