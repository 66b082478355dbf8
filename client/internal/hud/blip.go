package hud

import (
	"tankarena/client/internal/scene"
	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
	"tankarena/shared/game"
)

// colorOf returns a tank's paint, lightened to read on a dark plate.
func colorOf(view *netplay.View, profile *game.Profile) ui.Color {
	return ui.Color(scene.Colour(view, profile)).Mix(ui.White, 0.32)
}

func teamOf(team game.Team) (name string, color ui.Color) {
	if team == game.Orange {
		return "Orange", ui.Orange
	}
	return "Blue", ui.Blue
}

// Blip marks a tank: an arrow for the player's own, a disc for a friend, a triangle for a
// rival and a diamond for an enemy. The heading is anticlockwise from up, and size is a radius.
func Blip(c *ui.Canvas, at ui.Point, heading, size float32, view *netplay.View, profile *game.Profile) {
	role := scene.RoleOf(view, profile)
	blipShape(c, at, heading, size+1.8, role, ui.Night.Fade(0.85))
	blipShape(c, at, heading, size, role, ui.Color(scene.Colour(view, profile)).Mix(ui.White, 0.12))
}

func blipShape(c *ui.Canvas, at ui.Point, heading, size float32, role scene.Role, color ui.Color) {
	corner := func(angle, reach float32) ui.Point { return at.Add(ui.Polar(heading+angle, size*reach)) }
	switch role {
	case scene.Self:
		c.Polygon(color, corner(0, 1.5), corner(2.45, 1.3), corner(2.7, 0.45), corner(-0.1, 1))
		c.Polygon(color, corner(0, 1.5), corner(-2.45, 1.3), corner(-2.7, 0.45), corner(0.1, 1))
		c.Polygon(color, corner(0, 1.2), corner(2.6, 0.6), corner(-2.6, 0.6))
	case scene.Friend:
		c.Disc(at, size*0.9, color)
	case scene.Foe:
		c.Polygon(color, corner(0, 1.35), corner(2.25, 1.15), corner(-2.25, 1.15))
	default:
		c.Polygon(color, at.Add(ui.Point{0, -size}), at.Add(ui.Point{size, 0}), at.Add(ui.Point{0, size}), at.Add(ui.Point{-size, 0}))
	}
}
