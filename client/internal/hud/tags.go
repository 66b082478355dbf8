package hud

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/scene"
	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// tags are the marks, names and health bars over tanks.
type tags struct {
	opacity [game.MaxTanks + 1]float32 // by TankID
}

const tagRange, nameRange = 420, 260

func tagPoint(t *netplay.Tank) mgl32.Vec3 {
	return t.Pose.Position.Add(mgl32.Vec3{0, tank.Height + 3, 0})
}

func (g *tags) update(f *Frame, dt float32) {
	if f.View.Skipped {
		dt = 1
	}
	screen := f.Camera.Screen(3, 1) // as wide as any monitor
	for i := range f.View.Tanks {
		t := &f.View.Tanks[i]
		if !t.Tank.Alive() || t.Tank.Dimension != f.Camera.Dimension || t.ID == f.View.Self {
			g.opacity[t.ID] = 0
			continue
		}
		var wanted float32
		if screen.Shows(tagPoint(t)) {
			wanted = visibility(f, t)
		}
		g.opacity[t.ID] = approach(g.opacity[t.ID], wanted, dt*6)
	}
}

// visibility returns how strongly a tank is tagged. Cover hides all but friends.
func visibility(f *Frame, t *netplay.Tank) float32 {
	distance := t.Pose.Pivot().Sub(f.Camera.Eye).Len()
	strength := unit((tagRange-distance)/60) * unit(distance/6-2)
	if strength == 0 || t.Tank.Dimension == world.Mirror {
		return strength
	}
	switch cover, _ := f.View.Setup.World.Sweep(f.Camera.Eye, t.Pose.Pivot().Add(t.Pose.Up), f.View.Seconds()); {
	case cover != world.OnGround && cover != world.OnSphere:
		return strength
	case f.playing() && scene.RoleOf(f.View, &t.Profile) == scene.Friend:
		return strength / 2
	}
	return 0
}

func (g *tags) draw(c *ui.Canvas, f *Frame) {
	screen := f.Camera.Screen(c.Width, c.Height)
	for i := range f.View.Tanks {
		t := &f.View.Tanks[i]
		if at, ahead := screen.Point(tagPoint(t)); ahead && g.opacity[t.ID] > 0 {
			c.Opacity = g.opacity[t.ID]
			drawTag(c, f, t, at)
		}
	}
	c.Opacity = 1
}

func drawTag(c *ui.Canvas, f *Frame, t *netplay.Tank, at ui.Point) {
	color := colorOf(f.View, &t.Profile)
	Blip(c, at.Sub(ui.Point{0, 4}), math.Pi, 5.5, f.View, &t.Profile)
	at[1] -= 15
	if full := f.View.Setup.Tuning.Health; t.Tank.Health < full {
		box := ui.Around(at, 34, 3)
		c.Fill(box.Inset(-1, -1), ui.Glass)
		bar(c, box, float32(t.Tank.Health)/float32(full), color)
		at[1] -= 7
	}
	if t.Kind != game.Enemy {
		near := unit((nameRange - t.Pose.Position.Sub(f.Camera.Eye).Len()/max(f.Camera.Zoom, 1)) / 40)
		if near > 0 {
			style := ui.Style{Font: ui.Bold, Size: 12, Color: ui.White.Fade(near), MaxWidth: 150}
			chip(c, at.Sub(ui.Point{0, 6}), t.Name, style)
		}
	}
}
