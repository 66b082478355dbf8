package ui

import "github.com/go-gl/mathgl/mgl32"

// Color is sRGB with straight alpha.
type Color struct{ R, G, B, A uint8 }

// The palette. Blue and Orange stay apart under every common kind of colour blindness.
var (
	White  = Color{255, 255, 255, 255}
	Snow   = Color{238, 244, 252, 255} // text
	Mist   = Color{160, 178, 202, 255} // lesser text
	Night  = Color{8, 18, 40, 255}
	Glass  = Color{4, 18, 48, 208} // behind text that lies over the world
	Gold   = Color{255, 205, 84, 255}
	Blue   = Color{86, 180, 233, 255}
	Orange = Color{245, 150, 40, 255}
	Red    = Color{255, 88, 82, 255}
	Green  = Color{96, 220, 170, 255}
	Violet = Color{196, 160, 255, 255} // the sphere and its room
)

// Fade returns the colour with its alpha multiplied by a share from 0 to 1.
func (c Color) Fade(share float32) Color {
	c.A = uint8(float32(c.A)*mgl32.Clamp(share, 0, 1) + 0.5)
	return c
}

// Mix returns the colour a share of the way to another.
func (c Color) Mix(to Color, share float32) Color {
	share = mgl32.Clamp(share, 0, 1)
	mix := func(a, b uint8) uint8 { return uint8(float32(a) + (float32(b)-float32(a))*share + 0.5) }
	return Color{mix(c.R, to.R), mix(c.G, to.G), mix(c.B, to.B), mix(c.A, to.A)}
}
