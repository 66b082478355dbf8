package scene

import (
	"image/color"

	"tankarena/assets"
	"tankarena/client/netplay"
	"tankarena/shared/game"
)

// Role is what a tank is to whoever is looking. Each has its own silhouette.
type Role int

const (
	Self Role = iota
	Friend
	Foe   // a rival player
	Enemy // the server's
)

// RoleOf returns a tank's role in a view. To a spectator the blue side are the friends.
func RoleOf(view *netplay.View, p *game.Profile) Role {
	side := game.Blue
	if self := view.Tank(view.Self); self != nil {
		side = self.Team
	}
	switch {
	case p.Kind == game.Enemy:
		return Enemy
	case p.ID == view.Self:
		return Self
	case p.Team != game.NoTeam && p.Team == side:
		return Friend
	}
	return Foe
}

// The palette. Its colours differ in lightness or on the blue-yellow axis, which red-green colour blindness spares.
var (
	SelfColour   = color.RGBA{20, 185, 170, 255}
	BlueColour   = color.RGBA{40, 110, 235, 255}
	OrangeColour = color.RGBA{255, 155, 20, 255}
	EnemyColour  = color.RGBA{205, 35, 40, 255}
)

// Colour returns a tank's colour in a view. A side has the colour of its name, whoever is looking.
func Colour(view *netplay.View, p *game.Profile) color.RGBA {
	switch {
	case p.Kind == game.Enemy:
		return EnemyColour
	case p.Team == game.Blue:
		return BlueColour
	case p.Team == game.NoTeam && p.ID == view.Self:
		return SelfColour
	}
	return OrangeColour
}

func (r Role) model() *assets.Model {
	models := assets.Tanks()
	return [...]*assets.Model{Self: models.Wedge, Friend: models.Dome, Foe: models.Block, Enemy: models.Horned}[r]
}

func displayed(c color.RGBA) vec3 {
	return vec3{float32(c.R), float32(c.G), float32(c.B)}.Mul(1.0 / 255)
}

// paintOf returns the linear paint that looks like a colour in sunlight.
func paintOf(c color.RGBA) vec3 {
	d := displayed(c)
	return vec3{d[0] * d[0], d[1] * d[1], d[2] * d[2]}.Mul(0.54)
}
