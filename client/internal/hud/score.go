package hud

import (
	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/tank"
)

// score is the top middle: the race to the win, or its result.
type score struct {
	subject game.TankID
	points  int32
	flash   float32 // from 1 when points come in, down to 0
}

func (s *score) update(f *Frame, dt float32) {
	s.flash = approach(s.flash, 0, dt*1.5)
	if subject := f.View.Tank(f.Subject); subject != nil {
		if s.subject == subject.ID && subject.Score > s.points {
			s.flash = 1
		}
		s.subject, s.points = subject.ID, subject.Score
	}
}

// standing returns the points and goal that a player's score counts toward.
func standing(view *netplay.View, player *game.Profile) (sum game.Standing) {
	for i := range view.Tanks {
		if other := &view.Tanks[i].Profile; player.SharesScore(other) {
			sum = sum.With(other, &view.Setup.Rules)
		}
	}
	return sum
}

func teamStanding(view *netplay.View, team game.Team) game.Standing {
	return standing(view, &game.Profile{Team: team})
}

const scoreHeight = 54

// draw returns the bottom right corner of what it covers.
func (s *score) draw(c *ui.Canvas, f *Frame, area ui.Rect) ui.Point {
	view := f.View
	if view.Round.Over() {
		return drawResult(c, view, area)
	}
	centre := area.At(0.5, 0).Add(ui.Point{0, scoreHeight / 2})
	switch subject := view.Tank(f.Subject); {
	case view.Setup.Rules.Mode == game.Teams:
		for i, team := range []game.Team{game.Blue, game.Orange} {
			_, color := teamOf(team)
			box := ui.Around(centre.Add(ui.Point{float32(2*i-1) * 75, 0}), 144, scoreHeight)
			s.drawPlate(c, box, teamStanding(view, team), color, subject != nil && subject.Team == team)
		}
	case view.Setup.Rules.Mode == game.Coop:
		s.drawPlate(c, ui.Around(centre, 190, scoreHeight), teamStanding(view, game.Blue), ui.Blue, true)
	case subject != nil && subject.Kind != game.Enemy:
		s.drawPlate(c, ui.Around(centre, 190, scoreHeight), standing(view, &subject.Profile), ui.Gold, true)
	default:
		centre[1] -= scoreHeight + 4
	}
	if view.Round.Deadline != 0 {
		left, style := secondsOf(float64(view.Round.Deadline)-view.Tick), figure.To(ui.Centre)
		if left <= 15 {
			style.Color = ui.Red
		}
		box := ui.Around(centre.Add(ui.Point{0, scoreHeight/2 + 17}), 76, 26)
		c.Plate(box, ui.Glass)
		c.Text(box.Centre(), c.Clock(left), style)
	}
	return area.At(0.5, 0).Add(ui.Point{150, scoreHeight})
}

func (s *score) drawPlate(c *ui.Canvas, box ui.Rect, standing game.Standing, color ui.Color, own bool) {
	big, back := heading, ui.Glass
	big.Size = 32
	if own {
		back = back.Mix(color, s.flash*0.55)
	} else {
		big.Color = ui.Mist
	}
	c.Plate(box, back)
	points, goal := c.Int(int(standing.Points)), c.Join("/", c.Int(int(standing.Goal)))
	if c.Measure(points, big)+c.Measure(goal, label) > box.W-24 {
		big.Size = 20
	}
	pen := ui.Point{box.Centre()[0] - (c.Measure(points, big)+c.Measure(goal, label)+4)/2, box.Y + 22}
	pen[0] += c.Text(pen, points, big) + 4
	c.Text(pen.Add(ui.Point{0, (big.Size - label.Size) * 0.36}), goal, label)
	bar(c, ui.Box(box.X+14, box.Bottom()-12, box.W-28, 4), float32(standing.Points)/float32(max(standing.Goal, 1)), color)
}

// result returns the line that ends a round, as the viewer should read it.
func result(c *ui.Canvas, view *netplay.View) (text string, color ui.Color) {
	round := &view.Round
	switch self := view.Tank(view.Self); {
	case self != nil && round.WonBy(&self.Profile):
		return "YOU WIN!", ui.Gold
	case round.WinnerTeam != game.NoTeam:
		name, color := teamOf(round.WinnerTeam)
		return c.Join(name, " wins"), color
	case round.Winner != game.Nobody:
		return c.Join(round.WinnerName, " wins"), ui.Snow
	}
	return "Time is up", ui.Snow
}

// drawResult takes the score's place while the banner shows, and returns its bottom right corner.
func drawResult(c *ui.Canvas, view *netplay.View, area ui.Rect) ui.Point {
	ticksLeft := float64(view.Round.NextAt) - view.Tick
	shown := float32(game.BannerTicks-ticksLeft) / tank.TickRate
	opening := 1 - unit(1-shown/0.25)*unit(1-shown/0.25)

	text, color := result(c, view)
	style := ui.Style{Font: ui.Display, Size: 38, Color: color, Align: ui.Centre}
	if color == ui.Gold {
		style.Size = 64
	}
	room := area.W - 2*(standingsWidth+gap)
	if width := c.Measure(text, style); width > room-64 {
		style.Size *= (room - 64) / width
	}
	box := ui.Box(0, area.Y, (c.Measure(text, style)+64)*opening, style.Size+52)
	box.X = area.Centre()[0] - box.W/2
	c.Plate(box, panel)
	c.Opacity = unit(opening*3 - 2)
	c.Text(box.CutTop(style.Size+18).At(0.5, 0.54), text, style)
	c.Text(box.At(0.5, 0.2), c.Join("Next round in ", c.Int(secondsOf(ticksLeft))), small.To(ui.Centre))
	bar(c, ui.Box(box.X+16, box.Bottom()-13, box.W-32, 3), float32(ticksLeft/game.BannerTicks), color)
	c.Opacity = 1
	return box.At(1, 1)
}
