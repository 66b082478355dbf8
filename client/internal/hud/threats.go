package hud

import (
	"math"

	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
)

// threatRange is about as far as a tank can be hit from without aiming over it.
const threatRange = 170

// drawThreats points to the foes that are near but out of the picture: in a fight nobody looks at the radar.
func drawThreats(c *ui.Canvas, f *Frame) {
	self := f.View.Tank(f.View.Self)
	if self == nil || !self.Tank.InArena() {
		return
	}
	screen := f.Camera.Screen(c.Width, c.Height)
	for i := range f.View.Tanks {
		other := &f.View.Tanks[i]
		if !other.Tank.InArena() || !self.Hostile(&other.Profile) || screen.Shows(other.Pose.Position) {
			continue
		}
		offset := other.Pose.Position.Sub(self.Pose.Position)
		if c.Opacity = unit((threatRange - offset.Len()) / 40); c.Opacity > 0 {
			drawThreat(c, f, other, float32(math.Atan2(float64(offset[0]), float64(offset[2])))-f.Camera.Yaw)
		}
	}
	c.Opacity = 1
}

func drawThreat(c *ui.Canvas, f *Frame, foe *netplay.Tank, bearing float32) {
	way := ui.Polar(bearing, 0.3)
	at := c.Bounds().At(0.5+way[0], 0.5+way[1])
	Blip(c, at, bearing, 6, f.View, &foe.Profile)
	left, tip, right := at.Add(ui.Polar(bearing+0.8, 14)), at.Add(ui.Polar(bearing, 20)), at.Add(ui.Polar(bearing-0.8, 14))
	c.Polyline(5.5, outline, left, tip, right)
	c.Polyline(3, colorOf(f.View, &foe.Profile), left, tip, right)
}
