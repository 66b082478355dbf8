package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/assets"
	"tankarena/client/netplay"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

const (
	tankParts     = 3 + len(assets.Wheels)
	flashSeconds  = 0.2
	recoilSeconds = 0.55
	recoilTravel  = 1.3 // of the barrel
	hitSeconds    = 0.18
	cockpit       = 4.5 // an eye this near the gun's pivot would see nothing but the turret
	trailSight    = 170 // tanks farther from the focus throw up no snow or foam
)

// tankMemory is what the picture of a tank depends on besides the present view.
type tankMemory struct {
	frame     int64 // in which it was last on the field
	jumps     int32
	pose      tank.Pose
	step      float32    // units forward since the view before
	driven    [2]float64 // by the left track and the right
	unstamped float32    // units since the last stamp

	recoil, hit float32 // seconds left
	speed       float32 // smoothed; the difference from the real one makes the hull squat and dive
	unsprayed   float32 // puffs owed
	unsmoked    float32
	pieces      [tankParts]Piece // as last posed, to blow apart
}

func (s *Scene) showTank(view *netplay.View, t *netplay.Tank, dt float32) {
	m := &s.tanks[t.ID]
	m.recoil, m.hit = max(m.recoil-dt, 0), max(m.hit-dt, 0)
	m.speed += (speedOf(t) - m.speed) * min(5*dt, 1)
	if t.Tank.Dimension != s.Camera.Dimension {
		return
	}
	model, colour := RoleOf(view, &t.Profile).model(), Colour(view, &t.Profile)
	m.arrange(model, t, paintOf(colour))
	for i := range m.pieces {
		if model.Parts[i].Name != assets.Turret || t.Pose.Pivot().Sub(s.Camera.Eye).Len() > cockpit {
			s.Pieces = append(s.Pieces, m.pieces[i])
		}
	}
	s.Tanks = append(s.Tanks, t.Pose.Position)

	if age := recoilSeconds - m.recoil; age < flashSeconds {
		s.showMuzzleFlash(&t.Pose, age/flashSeconds)
	}
	if t.Tank.Shield > 0 {
		s.showShield(t)
	}
	switch {
	case t.Tank.Dimension == world.Mirror:
		halo := displayed(colour).Mul(0.5).Vec4(0)
		s.Sprites = append(s.Sprites, Sprite{Position: t.Pose.Position, Axis: t.Pose.Up, Size: 12, Colour: halo, Cell: assets.Glow, Posture: Flat})
	case t.Tank.Altitude != 0:
		sway := mgl32.Rotate3DX(0.07 * s.swing(1.7, float32(t.ID))).Mul3(mgl32.Rotate3DZ(0.07 * s.swing(1.3, 0)))
		canopy := place(assets.Scenery().Parachute, trs(t.Pose.Position, sway, 1))
		canopy.Paint = paintOf(colour)
		s.Pieces = append(s.Pieces, canopy)
	case t.Pose.Position.Sub(s.Focus).Len() < trailSight:
		s.spray(t, m, dt)
		s.smoulder(t, m, dt)
	}
}

func speedOf(t *netplay.Tank) float32 { return float32(t.Tank.Speed) / tank.SpeedSteps }

// arrange poses each part as its parent's matrix times its own T·R·S.
func (m *tankMemory) arrange(model *assets.Model, t *netplay.Tank, paint vec3) {
	pose := &t.Pose
	spent := 1 - m.recoil/recoilSeconds
	kick := min(12*spent, 1) * (1 - spent) * (1 - spent)
	level, axes := tank.Direction(pose.AimYaw, 0), pose.Axes()
	rock := level.Cross(skyward).Mul(0.06 * kick).Add(axes.Col(0).Mul(0.006 * (m.speed - speedOf(t))))
	if angle := rock.Len(); angle > 1e-4 {
		axes = mgl32.HomogRotate3D(angle, rock.Mul(1/angle)).Mat3().Mul3(axes)
	}

	// The gun is stabilised. The turret follows the aim's yaw alone, and the barrel makes up the rest.
	bearing := axes.Transpose().Mul3x1(level)
	turret := mgl32.Rotate3DY(atan2(bearing[0], bearing[2]))
	aim := axes.Mul3(turret).Transpose().Mul3x1(tank.Direction(pose.AimYaw, pose.AimPitch))

	var local [tankParts]mgl32.Mat4
	move := func(name string, by vec3, rotation mgl32.Mat3) {
		i := model.Find(name)
		local[i] = trs(model.Parts[i].Offset.Add(by), rotation, 1)
	}
	move(assets.Hull, pose.Position, axes)
	move(assets.Turret, vec3{}, turret)
	move(assets.Barrel, aim.Mul(-recoilTravel*kick), pointing(aim))
	for i, name := range assets.Wheels {
		move(name, vec3{}, mgl32.Rotate3DX(float32(math.Mod(m.driven[i/2]/assets.WheelRadius, 2*math.Pi))))
	}

	_, tread := math.Modf((m.driven[0] + m.driven[1]) / 2 / assets.TrackLink)
	for i, part := range model.Parts {
		if part.Parent != "" {
			local[i] = m.pieces[model.Find(part.Parent)].Matrix.Mul4(local[i])
		}
		m.pieces[i] = Piece{
			Shape: part.Shape, Matrix: local[i], Centre: pose.Position.Add(model.Centre), Radius: model.Radius,
			Paint: paint, Flash: m.hit / hitSeconds, Tread: float32(tread),
		}
	}
}

// pointing returns the rotation that turns +z to a direction, without rolling.
func pointing(direction vec3) mgl32.Mat3 {
	return mgl32.Rotate3DY(atan2(direction[0], direction[2])).Mul3(mgl32.Rotate3DX(-atan2(direction[1], plan(direction).Len())))
}

// showMuzzleFlash plays the sprite sheet's flash, at an age from 0 to 1.
func (s *Scene) showMuzzleFlash(pose *tank.Pose, age float32) {
	aim, muzzle, left := tank.Direction(pose.AimYaw, pose.AimPitch), pose.Muzzle(), 1-age
	frame := assets.Flash + assets.Cell(age*assets.FlashFrames)
	fire := mgl32.Vec4{1, 1, 1, 0.85}
	s.Sprites = append(s.Sprites,
		Sprite{Position: muzzle.Add(aim.Mul(1.5)), Size: 2.8 + 1.2*age, Spin: pose.AimYaw * 7, Colour: fire, Cell: frame},
		Sprite{Position: muzzle.Add(aim.Mul(5 + 3*age)), Axis: aim.Mul(7), Size: 2.4, Colour: fire, Cell: frame, Posture: Streak},
		Sprite{Position: muzzle.Add(aim.Mul(3)), Size: 8, Colour: mgl32.Vec4{0.45, 0.2, 0.03}.Mul(left), Cell: assets.Glow})
	s.Lights = append(s.Lights, Light{muzzle.Add(aim.Mul(2)).Add(skyward), 4 * left, 26})
}

func (s *Scene) showShield(t *netplay.Tank) {
	const fadeTicks = 20
	strength := min(float32(t.Tank.Shield)/fadeTicks, 1) * (0.85 + 0.15*s.swing(7, 0))
	colour := mgl32.Vec4{0.3, 0.8, 1, 0.7}.Mul(strength)
	s.Sprites = append(s.Sprites, Sprite{Position: t.Pose.Centre(), Size: 9, Spin: 0.4 * s.swing(0.8, 0), Colour: colour, Cell: assets.Bubble})
}

// spray throws up snow behind the tracks, or leaves a wake.
func (s *Scene) spray(t *netplay.Tank, m *tankMemory, dt float32) {
	const puffsPerUnit, idleRipples = 0.45, 2.5
	afloat, axes := t.Pose.Afloat > 0.25, t.Pose.Axes()
	if m.unsprayed += puffsPerUnit * min(mgl32.Abs(m.step), tank.Length); afloat {
		m.unsprayed += idleRipples * dt
	}
	astern := axes.Col(2).Mul(float32(math.Copysign(1, float64(-m.step))))
	for ; m.unsprayed >= 1; m.unsprayed-- {
		for _, side := range [...]float32{-1, 1} {
			outward := axes.Col(0).Mul(side)
			track := t.Pose.Position.Add(outward.Mul(assets.TrackOffset))
			switch {
			case afloat:
				s.emit(&wake, track.Add(astern.Mul(s.between(-5, 5))), outward.Mul(s.between(1.5, 4)), 1)
			case s.snowy(track):
				heel := track.Add(astern.Mul(5.6)).Add(vec3{0, 0.5, 0})
				s.emit(&powder, heel, astern.Mul(-0.2*mgl32.Abs(m.speed)).Add(vec3{0, 1.5, 0}).Add(s.scatter(2)), 1)
				s.emit(&clod, heel, vec3{0, 9, 0}.Add(s.scatter(5)), 0.4)
			}
		}
	}
}

// smoulder makes a badly damaged tank smoke.
func (s *Scene) smoulder(t *netplay.Tank, m *tankMemory, dt float32) {
	const puffsPerSecond = 7
	if 3*t.Tank.Health > s.setup.Tuning.Health {
		return
	}
	for m.unsmoked += puffsPerSecond * dt; m.unsmoked >= 1; m.unsmoked-- {
		s.emit(&soot, t.Pose.Pivot().Sub(t.Pose.Axes().Col(2).Mul(4)), vec3{0, 3, 0}.Add(s.scatter(1.5)), 0.35)
	}
}
