// Package debugview is the F5 overlay: what the simulation sees, drawn over the picture,
// and graphs of the frame and the link.
package debugview

import (
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/camera"
	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// Frame is what the overlay shows.
type Frame struct {
	View              *netplay.View
	Camera            camera.Camera
	SnowLow, SnowHigh mgl32.Vec2 // the x and z of the snow window's corners

	Seconds              float32 // since the frame before
	Triangles, DrawCalls int
}

// Overlay is the debug view. Its zero value is ready. The terrain's wireframe, as the
// GPU tessellates it, is the renderer's part.
type Overlay struct {
	pen
	graphs
}

// These stand out on snow, water and the night sky alike.
var (
	hitColor     = ui.Color{R: 255, G: 60, B: 40, A: 255}
	shieldColor  = ui.Color{G: 200, B: 255, A: 255}
	treeColor    = ui.Color{G: 190, B: 80, A: 255}
	portalColor  = ui.Color{R: 200, G: 70, B: 255, A: 220}
	shellColor   = ui.Color{R: 255, G: 150, A: 255}
	controlColor = ui.Color{R: 240, G: 30, B: 150, A: 255}
	snowColor    = ui.Color{R: 20, G: 110, B: 255, A: 255}
)

// Draw shows a frame. Call it for each one while the overlay is on.
func (o *Overlay) Draw(c *ui.Canvas, f Frame) {
	o.canvas, o.screen = c, f.Camera.Screen(c.Width, c.Height)
	if f.View.Setup != nil {
		if f.Camera.Dimension == world.Arena {
			o.drawArena(&f)
		} else {
			o.drawRoom()
		}
		o.drawTanks(&f)
		o.axes(mgl32.Vec3{}, mgl32.Ident3(), 50)
		// The world's origin is seldom in view, so its axes also float ahead of the eye.
		_, up, forward := f.Camera.Basis()
		o.axes(f.Camera.Eye.Add(forward.Mul(100*f.Camera.Zoom)).Add(up.Mul(22)), mgl32.Ident3(), 4)
	}
	o.note(&f)
	o.drawGraphs(c, &f)
}

func (o *Overlay) drawArena(f *Frame) {
	w := f.View.Setup.World
	o.drawControlPoints(w.Ground, f.SnowLow.Add(f.SnowHigh).Mul(0.5))
	o.drawSnowWindow(w.Ground, f.SnowLow, f.SnowHigh)
	for _, tree := range w.Trees {
		o.box(tree.Box(), treeColor)
	}
	o.sphere(w.Sphere, tank.SphereContact, 8, portalColor)
	o.sphere(w.ReturnPoint, 2, 4, portalColor)
	o.line(w.ReturnPoint, onGround(w.Ground, w.ReturnPoint[0], w.ReturnPoint[2]), portalColor)
	for i := range f.View.Shells {
		o.drawShell(f.View, &f.View.Shells[i])
	}
}

// drawControlPoints shows those of the nine patches around a place, and the net of the middle one.
func (o *Overlay) drawControlPoints(ground *world.Ground, at mgl32.Vec2) {
	const side = world.PatchDegree
	first := func(v float32) int { return min(max(int(v/world.PatchSize), 0), world.PatchesPerSide-1) * side }
	control := func(column, row int) mgl32.Vec3 {
		return mgl32.Vec3{float32(column * world.ControlSpacing), ground.Control(column, row).Height, float32(row * world.ControlSpacing)}
	}
	left, top := first(at[0]), first(at[1])
	for row := max(top-side, 0); row <= min(top+2*side, world.ControlsPerSide-1); row++ {
		for column := max(left-side, 0); column <= min(left+2*side, world.ControlsPerSide-1); column++ {
			point := control(column, row)
			o.point(point, 4, controlColor)
			o.line(point, point.Add(ground.Control(column, row).Normal.Mul(1.5)), controlColor)
		}
	}
	for line := range side + 1 {
		for step := range side {
			o.line(control(left+step, top+line), control(left+step+1, top+line), controlColor.Fade(0.6))
			o.line(control(left+line, top+step), control(left+line, top+step+1), controlColor.Fade(0.6))
		}
	}
}

// drawSnowWindow stands a low fence on the window's border.
func (o *Overlay) drawSnowWindow(ground *world.Ground, low, high mgl32.Vec2) {
	const panels = 8
	corners := [...]mgl32.Vec2{low, {high[0], low[1]}, high, {low[0], high[1]}, low}
	up := mgl32.Vec3{0, 2, 0}
	for side := range 4 {
		step := corners[side+1].Sub(corners[side]).Mul(1.0 / panels)
		for i := range panels {
			start := corners[side].Add(step.Mul(float32(i)))
			a, b := onGround(ground, start[0], start[1]), onGround(ground, start[0]+step[0], start[1]+step[1])
			o.polygon(snowColor, a, b, b.Add(up), a.Add(up))
		}
	}
}

// drawShell shows the way that a shell has come and, fainter, the rest of its flight.
func (o *Overlay) drawShell(view *netplay.View, shell *netplay.Shell) {
	_, life := view.Setup.Landing(shell.Shot, view.Seconds()-float64(shell.Age)/tank.TickRate)
	life = max(life, shell.Age)
	at := func(age float32) mgl32.Vec3 {
		position, _ := view.Setup.Tuning.Flight(shell.Shot, age)
		return position
	}
	o.curve(8, shellColor, func(share float32) mgl32.Vec3 { return at(share * shell.Age) })
	o.curve(8, shellColor.Fade(0.5), func(share float32) mgl32.Vec3 { return at(shell.Age + share*(life-shell.Age)) })
	o.point(shell.Position, 6, shellColor)
	o.sphere(at(life), 1.5, 2, shellColor)
}

// drawRoom shows the planes at which a tank's centre is sent back.
func (o *Overlay) drawRoom() {
	const reach, height = tank.WallContact, 12
	corners := [...]mgl32.Vec2{{-reach, -reach}, {reach, -reach}, {reach, reach}, {-reach, reach}, {-reach, -reach}}
	for side := range 4 {
		a, b := corners[side], corners[side+1]
		o.polygon(portalColor,
			mgl32.Vec3{a[0], -height, a[1]}, mgl32.Vec3{b[0], -height, b[1]},
			mgl32.Vec3{b[0], height, b[1]}, mgl32.Vec3{a[0], height, a[1]})
	}
}

func (o *Overlay) drawTanks(f *Frame) {
	for i := range f.View.Tanks {
		t := &f.View.Tanks[i]
		if !t.Tank.Alive() || t.Tank.Dimension != f.Camera.Dimension {
			continue
		}
		color := hitColor
		if t.Tank.Shield > 0 {
			color = shieldColor
		}
		o.box(t.Pose.HitBox(), color)
		o.axes(t.Pose.Position, t.Pose.Axes(), tank.Length*0.75)
		o.line(t.Pose.Pivot(), t.Pose.Muzzle(), shellColor)
	}
}

func onGround(ground *world.Ground, x, z float32) mgl32.Vec3 {
	return mgl32.Vec3{x, ground.Height(x, z), z}
}
