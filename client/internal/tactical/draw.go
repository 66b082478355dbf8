package tactical

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/camera"
	"tankarena/client/internal/hud"
	"tankarena/client/internal/ui"
	"tankarena/client/netplay"
	"tankarena/shared/atlas"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

const (
	picturePixels = 640
	gridCells     = 7
	crownRadius   = 5.5

	// With more players than this, names show only once the map is zoomed in.
	namedPlayers = 32
)

var (
	// dusk dims the snow, so that markers and names stand out on it.
	dusk      = ui.Color{R: 202, G: 211, B: 228, A: 255}
	treeColor = ui.Color{R: 24, G: 72, B: 64, A: 255}
	nameStyle = ui.Style{Font: ui.Bold, Size: 12, Color: ui.Snow, Align: ui.Centre, Halo: true, MaxWidth: 130}
)

// Draw covers the canvas with the dimension that a camera is in, marking the camera and its subject.
func (m *Map) Draw(c *ui.Canvas, view *netplay.View, cam camera.Camera, subject game.TankID) {
	if cam.Dimension != m.dimension {
		m.dimension, m.pan, m.zoom = cam.Dimension, ui.Point{}, 0
	}
	if view.Setup == nil || m.dimension == world.Mirror {
		c.Fill(c.Bounds(), ui.Night)
	} else {
		dim := func(value, by uint8) uint8 { return uint8((int(value)*int(by) + 127) / 255) }
		c.Fill(c.Bounds(), ui.Color{R: dim(atlas.Sea.R, dusk.R), G: dim(atlas.Sea.G, dusk.G), B: dim(atlas.Sea.B, dusk.B), A: 255})
	}
	if view.Setup == nil {
		return
	}

	lens := m.view(c)
	c.SetView(lens)
	if m.dimension == world.Arena {
		m.drawArena(c, view)
	} else {
		room := m.space()
		c.Quad(ui.Quad{Size: ui.Point{room.W, room.H}, Color: ui.Violet.Fade(0.12)})
		m.drawGrid(c)
		c.Loop(2, ui.Violet, room.At(0, 0), room.At(1, 0), room.At(1, 1), room.At(0, 1))
	}
	drawCamera(c, cam, 90/lens.Zoom)
	m.drawTanks(c, view, subject, lens)
	drawScale(c, lens.Zoom)
}

func (m *Map) drawArena(c *ui.Canvas, view *netplay.View) {
	if w := view.Setup.World; m.world != w {
		m.world, m.picture = w, atlas.Picture(w, picturePixels)
	}
	c.Quad(ui.Quad{Size: ui.Point{world.Size, world.Size}, Position: m.space().Centre(), Color: dusk, Picture: m.picture})
	m.drawGrid(c)
	for _, tree := range m.world.Trees {
		at := flat(tree.Position)
		c.Disc(at.Add(ui.Point{2, 2}), crownRadius, ui.Night.Fade(0.25))
		c.Disc(at, crownRadius, treeColor)
		c.Disc(at.Sub(ui.Point{1, 1}), crownRadius/2, treeColor.Mix(ui.Snow, 0.25))
	}
	sphere := flat(m.world.Sphere)
	c.Disc(sphere, world.SphereRadius, ui.Violet.Mix(ui.Night, 0.45).Fade(0.85))
	c.Disc(sphere.Sub(ui.Point{7, 7}), world.SphereRadius/3, ui.White.Fade(0.3))
	c.Ring(sphere, world.SphereRadius, 1.5, ui.Violet)
	c.Ring(flat(m.world.ReturnPoint), tank.Reach, 1.2, ui.Violet)

	for i := range view.Shells {
		const trail = 14 // ticks
		shell := &view.Shells[i]
		tail, _ := view.Setup.Tuning.Flight(shell.Shot, max(shell.Age-trail, 0))
		neck := flat(shell.Position).Add(flat(tail.Sub(shell.Position)).Mul(0.25))
		c.Line(flat(tail), neck, 1.2, ui.Gold.Fade(0.55))
		c.Line(neck, flat(shell.Position), 2.5, ui.Gold)
	}
}

func (m *Map) drawGrid(c *ui.Canvas) {
	space := m.space()
	for i := range gridCells + 1 {
		share := float32(i) / gridCells
		c.Line(space.At(share, 0), space.At(share, 1), 1, ui.Snow.Fade(0.1))
		c.Line(space.At(0, share), space.At(1, share), 1, ui.Snow.Fade(0.1))
	}
}

// drawCamera shows where the 3D view is, and what it takes in.
func drawCamera(c *ui.Canvas, cam camera.Camera, reach float32) {
	half := float32(math.Atan(math.Tan(float64(cam.FieldOfView())/2) * float64(c.Width/c.Height)))
	fan := [8]ui.Point{flat(cam.Eye)}
	for i := range len(fan) - 1 {
		fan[i+1] = flat(cam.Eye.Add(tank.Direction(cam.Yaw+half*(float32(i)/3-1), 0).Mul(reach)))
	}
	c.Polygon(ui.White.Fade(0.16), fan[:]...)
}

// drawTanks draws markers that stay upright and readable at any zoom, and leaves the view reset.
func (m *Map) drawTanks(c *ui.Canvas, view *netplay.View, subject game.TankID, lens ui.View) {
	var places [game.MaxTanks]ui.Point
	players := 0
	for i := range view.Tanks {
		if places[i] = c.OnScreen(flat(view.Tanks[i].Pose.Position)); view.Tanks[i].Kind != game.Enemy {
			players++
		}
	}
	c.ResetView()
	size := max(tank.Length/2*lens.Zoom, 6)
	for i := range view.Tanks {
		if t := &view.Tanks[i]; m.holds(t) {
			drawTank(c, view, t, places[i], size, math.Pi-lens.Rotation)
		}
	}
	for i := range view.Tanks {
		t := &view.Tanks[i]
		if !m.holds(t) {
			continue
		}
		if t.ID == subject {
			c.Ring(places[i], size*1.5+4, 1.5, ui.White)
		}
		if t.ID == subject || t.Kind != game.Enemy && (players <= namedPlayers || m.zoom > 1) {
			c.Text(places[i].Sub(ui.Point{0, size*1.5 + 14}), t.Name, nameStyle)
		}
	}
}

// drawTank draws one marker. A yaw of 0 shows at the angle north.
func drawTank(c *ui.Canvas, view *netplay.View, t *netplay.Tank, at ui.Point, size, north float32) {
	if !t.Tank.Alive() {
		for _, angle := range [...]float32{math.Pi / 4, -math.Pi / 4} {
			c.Line(at.Add(ui.Polar(angle, size)), at.Sub(ui.Polar(angle, size)), 2.5, ui.Red)
		}
		return
	}
	c.Line(at, at.Add(ui.Polar(north+t.Pose.AimYaw, size*2.3)), 2.2, ui.Night)
	hud.Blip(c, at, north+t.Pose.Yaw, size, view, &t.Profile)
	if t.Tank.Shield > 0 {
		c.Ring(at, size*1.5, 1.2, ui.Blue)
	}
	if health := float32(t.Tank.Health) / float32(view.Setup.Tuning.Health); health < 1 {
		bar := ui.Around(at.Add(ui.Point{0, size*1.5 + 8}), 22, 3)
		c.Fill(bar.Inset(-1, -1), ui.Glass)
		bar.W *= health
		c.Fill(bar, ui.Red.Mix(ui.Green, mgl32.Clamp(2*health-0.5, 0, 1)))
	}
}

// drawScale shows a round distance as a bar.
func drawScale(c *ui.Canvas, zoom float32) {
	units := 10
	for _, rounder := range [...]int{20, 50, 100, 200} {
		if float32(rounder)*zoom <= 130 {
			units = rounder
		}
	}
	right := ui.Point{c.Width - 28, c.Height - 110}
	left, tick := right.Sub(ui.Point{float32(units) * zoom, 0}), ui.Point{0, -5}
	c.Polyline(1.5, ui.Snow, left.Add(tick), left, right, right.Add(tick))
	c.Text(left.Add(right).Mul(0.5).Sub(ui.Point{0, 12}), c.Int(units), nameStyle)
}
