package scene

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/assets"
	"tankarena/client/internal/camera"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
	"tankarena/shared/world/worldtest"
)

const frame = 1.0 / 60

// match is a scene of one tank on the plain, and a camera behind where it starts.
type match struct {
	*Scene
	view netplay.View
	tank *netplay.Tank
	cam  camera.Camera
}

func newMatch() *match {
	m := &match{Scene: New(), cam: camera.Camera{Eye: vec3{200, 185, 170}, Zoom: 0.6}}
	m.view = netplay.View{Setup: &game.Setup{World: worldtest.Plain(), Tuning: tank.DefaultTuning()}, Self: 1, Tanks: make([]netplay.Tank, 1)}
	m.tank = &m.view.Tanks[0]
	m.tank.ID, m.tank.Tank.Health = 1, 100
	m.tank.Pose = tank.Pose{Position: vec3{200, worldtest.Level, 200}, Up: skyward}
	m.step(frame)
	return m
}

func (m *match) step(dt float32, events ...netplay.Event) {
	m.view.Events = events
	m.Update(&m.view, m.cam, 1, dt)
	m.view.Skipped = false
}

func (m *match) drive(units float32) {
	for range int(2 * units) {
		m.tank.Pose.Position[2] += 0.5
		m.step(frame)
	}
}

func (m *match) part(name string) mgl32.Mat4 { return m.Pieces[assets.Tanks().Wedge.Find(name)].Matrix }

func (m *match) printAt(z float32) float32 {
	at := mgl32.Vec2{200 + assets.TrackOffset, z}
	return min(m.Snow.Near.Height(at), m.Snow.Far.Height(at))
}

func TestTheSphereGivesWayOnlyToACameraThatItWouldBlind(t *testing.T) {
	for _, c := range []struct {
		what            string
		tank, eye, veil float32 // the first two along z, from the sphere
	}{
		{"driving into it", -13, -46, 0},
		{"well past it", 70, 37, 0},
		{"with the eye inside", 30, -3, 1},
		{"wheeled out behind it", 20, -45, 0.8},
	} {
		m := newMatch()
		setup, place := *m.view.Setup, *m.World
		place.Sphere, setup.World, m.view.Setup = vec3{200, worldtest.Level + 28, 200}, &place, &setup
		m.tank.Pose.Position[2], m.cam.Eye = 200+c.tank, vec3{200, worldtest.Level + 15, 200 + c.eye}
		if m.step(frame); m.SphereVeil != c.veil {
			t.Errorf("%s, the veil is %v", c.what, m.SphereVeil)
		}
	}
}

func TestPitchTiltsTheBarrelAloneAndItEndsAtTheMuzzle(t *testing.T) {
	m, random := newMatch(), rand.New(rand.NewPCG(1, 1))
	pose := &m.tank.Pose
	for range 100 {
		pose.Up = vec3{random.Float32() - 0.5, 1, random.Float32() - 0.5}.Normalize()
		pose.Yaw, pose.AimYaw, pose.AimPitch = 7*random.Float32(), 7*random.Float32(), 0
		m.step(frame)
		level := slices.Clone(m.Pieces[:tankParts])
		pose.AimPitch = 0.1 + 0.5*random.Float32()
		m.step(frame)
		for i, part := range assets.Tanks().Wedge.Parts {
			if moved := level[i].Matrix != m.Pieces[i].Matrix; moved != (part.Name == assets.Barrel) {
				t.Fatalf("pitching moved the %s: %v", part.Name, moved)
			}
		}
		if tip := mgl32.TransformCoordinate(vec3{0, 0, tank.BarrelLength}, m.part(assets.Barrel)); tip.Sub(pose.Muzzle()).Len() > 0.01 {
			t.Fatalf("the barrel ends at %v, and the muzzle is at %v", tip, pose.Muzzle())
		}
	}
}

func TestWheelsRollTheDistanceDriven(t *testing.T) {
	m := newMatch()
	m.drive(1.5)
	for _, name := range assets.Wheels {
		top := m.part(name).Col(1)
		if rolled := atan2(top[2], top[1]) * assets.WheelRadius; mgl32.Abs(rolled-1.5) > 0.01 {
			t.Errorf("the %s rolled %v", name, rolled)
		}
	}
}

func TestNoTrackLiesAcrossAJump(t *testing.T) {
	m := newMatch()
	m.drive(4)
	wheel := m.part(assets.Wheels[0]).Mat3()
	m.tank.Pose.Position[2] += 40
	m.tank.Tank.Jumps++
	m.step(frame)
	if m.part(assets.Wheels[0]).Mat3() == wheel || len(m.particles) > 8 {
		t.Errorf("the jump counted as driving: %d particles", len(m.particles))
	}
	for z := float32(197); z < 248; z++ {
		if pressed := m.printAt(z) < 0; pressed && z > 211 && z < 237 || !pressed && (z < 208 || z > 240) {
			t.Errorf("at z = %v the snow is at %v", z, m.printAt(z))
		}
	}
}

func TestOnlyTanksOnSnowLeaveTracks(t *testing.T) {
	for name, change := range map[string]func(*netplay.Tank){
		"descending":  func(t *netplay.Tank) { t.Tank.Altitude = 25000 },
		"in the room": func(t *netplay.Tank) { t.Tank.Dimension = world.Mirror },
		"destroyed":   func(t *netplay.Tank) { t.Tank.Health = 0 },
		"afloat":      func(t *netplay.Tank) { t.Pose.Position[2] = worldtest.SeaZ + 50 },
	} {
		m := newMatch()
		change(m.tank)
		if m.drive(20); m.printAt(m.tank.Pose.Position[2]) != 0 {
			t.Errorf("a tank that is %s left a track", name)
		}
	}
}

func TestSkipStartsTrailsAnewAndRetraceBringsThemBack(t *testing.T) {
	m := newMatch()
	m.drive(60)
	live := m.printAt(230)
	m.view.Skipped = true
	if m.step(frame); live > -0.2 || m.printAt(230) != 0 || len(m.particles) != 0 {
		t.Fatalf("a print at %v is at %v after a skip, with %d particles", live, m.printAt(230), len(m.particles))
	}
	for z := float32(200); z <= 260; z += 3 {
		m.tank.Pose.Position[2], m.view.Skipped = z, z == 200
		m.Retrace(&m.view, m.tank.Pose.Position, 0.1)
	}
	if m.step(0); mgl32.Abs(m.printAt(230)-live) > 0.07 {
		t.Errorf("the print was at %v, and is retraced at %v", live, m.printAt(230))
	}
}

func TestShellLeavesACrater(t *testing.T) {
	m, at := newMatch(), vec3{220, worldtest.Level, 220}
	m.step(frame, netplay.Event{Kind: netplay.Struck, Surface: world.OnGround, Position: at})
	if bowl, rim := m.Snow.Near.Height(plan(at)), m.Snow.Near.Height(plan(at).Add(mgl32.Vec2{1.2 * shellCrater})); bowl > -0.5 || rim <= 0 {
		t.Errorf("its bowl is at %v and its rim at %v", bowl, rim)
	}
}

func TestFiringFlashesAndShakesByTheSetting(t *testing.T) {
	var turns []float32
	for _, shake := range []float32{0, 0.5, 1} {
		m := newMatch()
		m.Shake = shake
		m.step(frame, netplay.Event{Kind: netplay.Fired, Tank: 1})
		turns = append(turns, m.Camera.Yaw-m.cam.Yaw)
		if len(m.Lights) != 1 || m.Lights[0].Position.Sub(m.tank.Pose.Muzzle()).Len() > 3 {
			t.Fatalf("the lights are %v", m.Lights)
		}
		frames := map[assets.Cell]bool{}
		for range 60 {
			for _, sprite := range m.Sprites {
				if sprite.Cell < assets.Flash+assets.FlashFrames {
					frames[sprite.Cell] = true
				}
			}
			m.step(frame)
		}
		if len(frames) != assets.FlashFrames || len(m.Lights) != 0 || m.Camera != m.cam {
			t.Errorf("frames %v played, and a second later there are lights %v and the camera is %+v", frames, m.Lights, m.Camera)
		}
	}
	if turns[0] != 0 || turns[2] == 0 || mgl32.Abs(turns[1]/turns[2]-0.5) > 0.01 {
		t.Errorf("the camera turned by %v", turns)
	}
}

func TestWreckFliesApartFreezesInAPauseAndGoes(t *testing.T) {
	m := newMatch()
	scenery := len(m.Pieces) - tankParts
	m.tank.Tank.Health = 0
	m.step(frame, netplay.Event{Kind: netplay.Destroyed, Victim: 1, Position: m.tank.Pose.Position})
	for range 40 {
		m.step(frame)
	}
	if apart := m.part(assets.Turret).Col(3).Sub(m.part(assets.Hull).Col(3)).Len(); apart < 10 {
		t.Errorf("the turret is %v from the hull", apart)
	}

	m.step(0)
	pieces, sprites, cam := slices.Clone(m.Pieces), slices.Clone(m.Sprites), m.Camera
	if m.step(0); !slices.Equal(pieces, m.Pieces) || !slices.Equal(sprites, m.Sprites) || cam != m.Camera {
		t.Error("something moved while no time passed")
	}

	for range 50 {
		m.step(0.2)
	}
	if len(m.Pieces) != scenery || len(m.particles) != 0 {
		t.Errorf("%d pieces and %d particles are left", len(m.Pieces)-scenery, len(m.particles))
	}
}

func TestOnlyTheCamerasDimensionShows(t *testing.T) {
	m := newMatch()
	m.cam = camera.Camera{Zoom: 0.6, Dimension: world.Mirror}
	m.step(frame, netplay.Event{Kind: netplay.Struck, Surface: world.OnGround, Position: m.tank.Pose.Position})
	if !slices.ContainsFunc(m.Sprites, func(s Sprite) bool { return s.Posture == Screen }) {
		t.Error("the change of dimension has no transition")
	}
	if m.step(warpSeconds); len(m.Pieces)+len(m.Sprites)+len(m.Lights) != 0 {
		t.Errorf("the empty room holds %v, %v and %v", m.Pieces, m.Sprites, m.Lights)
	}
}

func TestTransitionDoesNotHangOverAPause(t *testing.T) {
	m := newMatch()
	m.cam.Dimension = world.Mirror
	if m.step(0); len(m.Sprites) != 0 {
		t.Errorf("%d sprites cover the paused picture", len(m.Sprites))
	}
}

func TestShieldParachuteAndCockpit(t *testing.T) {
	m := newMatch()
	has := func(shape *assets.Shape) bool {
		return slices.ContainsFunc(m.Pieces, func(p Piece) bool { return p.Shape == shape })
	}
	shielded := func() bool {
		return slices.ContainsFunc(m.Sprites, func(s Sprite) bool { return s.Cell == assets.Bubble })
	}
	canopy, wedge := assets.Scenery().Parachute.Parts[0].Shape, assets.Tanks().Wedge
	turret := wedge.Parts[wedge.Find(assets.Turret)].Shape
	if shielded() || has(canopy) || !has(turret) {
		t.Error("a plain tank has a shield or a parachute, or no turret")
	}
	m.tank.Tank.Shield, m.tank.Tank.Altitude, m.cam.Eye = 60, 25000, m.tank.Pose.Pivot()
	if m.step(frame); !shielded() || !has(canopy) || has(turret) {
		t.Error("a returning tank, seen from inside, lacks its shield or parachute, or has its turret")
	}
}

func TestRolesDifferInShape(t *testing.T) {
	view := &netplay.View{Self: 1, Tanks: make([]netplay.Tank, 4)}
	for i, p := range []game.Profile{{ID: 1, Team: game.Orange}, {ID: 2, Team: game.Orange}, {ID: 3, Team: game.Blue}, {ID: 4, Kind: game.Enemy}} {
		view.Tanks[i].Profile = p
	}
	turrets := map[*assets.Shape]bool{}
	for i, want := range []Role{Self, Friend, Foe, Enemy} {
		if got := RoleOf(view, &view.Tanks[i].Profile); got != want {
			t.Errorf("tank %d has role %d", i+1, got)
		}
		turrets[want.model().Parts[want.model().Find(assets.Turret)].Shape] = true
	}
	if len(turrets) != 4 {
		t.Errorf("there are %d turrets", len(turrets))
	}
}

// Without the red-green axis, a colour is a yellow and a blue. Protanopes see red dimmer than deuteranopes do.
func TestPaletteSurvivesRedGreenBlindness(t *testing.T) {
	palette := []color.RGBA{SelfColour, BlueColour, OrangeColour, EnemyColour}
	for _, red := range []float64{0.11, 0.29} {
		seen := func(c color.RGBA) mgl32.Vec2 {
			yellow := math.Sqrt(red*math.Pow(float64(c.R), 2) + (1-red)*math.Pow(float64(c.G), 2))
			return mgl32.Vec2{float32(yellow), float32(c.B)}
		}
		for i, a := range palette {
			for _, b := range palette[:i] {
				if apart := seen(a).Sub(seen(b)).Len(); apart < 70 {
					t.Errorf("%v and %v are only %v apart", a, b, apart)
				}
			}
		}
	}
}
