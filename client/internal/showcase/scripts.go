package showcase

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

const (
	firePeriod  = 100 // ticks
	deathPeriod = 14 * tank.TickRate
)

// script is a stage, who is on it, and how it is filmed.
type script struct {
	mode      game.Mode // a free-for-all unless set
	dimension world.Dimension
	origin    mgl32.Vec3
	yaw       float32 // of the stage's "ahead"
	cast      []actor // the hero first
	round     game.Round

	boom            mgl32.Vec3 // from the hero to the eye: left, up, and toward the origin
	pan, tilt, zoom float32
}

// actor is a tank that drives in a circle. Its figures are those of the best moment.
type actor struct {
	game.Profile
	left, ahead, heading float32
	speed, radius        float32 // a negative radius turns right
	target               int     // in the cast
	fires, dies          int64   // ticks from the best moment; 0 is never
	misses               float32 // units by which its shots fall short
	damage               int32
}

var scripts = map[string]func(*world.World) script{
	"arena": arena, "water": water, "sphere": sphere, "mirror": mirror, "snow": snow, "win": win,
}

func player(name string, score int32) game.Profile  { return game.Profile{Name: name, Score: score} }
func ally(name string, side game.Team) game.Profile { return game.Profile{Name: name, Team: side} }
func raider(number int) game.Profile {
	return game.Profile{Name: fmt.Sprint("Raider ", number), Kind: game.Enemy}
}

func arena(w *world.World) script {
	s := script{origin: w.Sphere, yaw: 2.02, boom: mgl32.Vec3{-13, 18, -35}, pan: 0.42, tilt: -0.1, zoom: 0.66, cast: []actor{
		{Profile: player("You", 100), ahead: -125, heading: 0.95, speed: 16, radius: 60, target: 1, fires: -3, damage: 25},
		{Profile: raider(1), left: 52, ahead: -72, heading: -2.2, speed: 14, radius: 50, dies: -22},
		{Profile: player("Mina", 100), left: -22, ahead: -98, heading: 0.7, speed: 18, radius: 70, target: 3, fires: -12},
		{Profile: raider(2), left: 20, ahead: -58, heading: -2, speed: 12, radius: 40, target: 2, fires: -14, damage: 75},
	}}
	names := []string{"Otto", "Ines", "Kenji", "Suvi", "Tariq", "Noor", "Bram", "Lucia", "Yuna", "Piet"}
	for i := range 20 {
		bearing := 0.36*float32(i*7%11) - 1.6
		at := tank.Direction(bearing, 0).Mul(46 + 6*float32(i))
		a := actor{
			Profile: raider(3 + i/2), left: at[0], ahead: at[2], heading: 2.4 * float32(i), speed: 15, radius: 34,
			target: 4 + (i+3)%20, fires: -1 - 37*int64(i)%firePeriod,
		}
		if i%2 == 0 {
			a.Profile = player(names[i/2], 0)
		}
		s.cast = append(s.cast, a)
	}
	return s
}

func water(w *world.World) script {
	return script{origin: lake(w), yaw: 0.72, boom: mgl32.Vec3{-12, 16, -27}, pan: 0.25, tilt: -0.1, zoom: 0.62, cast: []actor{
		{Profile: player("You", 0), ahead: -25, heading: 1.1, speed: 13, radius: -28, target: 1, fires: -40},
		{Profile: raider(1), left: 26, ahead: 28, heading: -2, speed: 12, radius: 30, target: 2, fires: -3},
		{Profile: player("Mina", 100), left: -22, ahead: 12, heading: 0.6, speed: 13, radius: 26, target: 1, fires: -55},
	}}
}

// lake returns the middle of the widest water near the sphere.
func lake(w *world.World) (best mgl32.Vec3) {
	const bearings, distance, radius = 64, 220, 45
	lowest := float32(1e9)
	for i := range bearings {
		at := w.Sphere.Add(tank.Direction(6.283*float32(i)/bearings, 0).Mul(distance))
		var banks float32
		for side := range 8 {
			bank := at.Add(tank.Direction(0.785*float32(side), 0).Mul(radius))
			banks += w.Ground.Height(bank[0], bank[2])
		}
		if banks < lowest {
			best, lowest = at, banks
		}
	}
	return best
}

func sphere(w *world.World) script {
	return script{origin: w.Sphere, yaw: 2.05, boom: mgl32.Vec3{14, 12, -38}, pan: -0.12, tilt: 0.12, zoom: 0.62, cast: []actor{
		{Profile: player("You", 100), ahead: -38, heading: 1.3, speed: 12, radius: -42, target: 1, fires: -3},
		{Profile: raider(1), left: 36, ahead: -16, heading: 0.4, speed: 12, radius: -42, target: 2, fires: -70},
		{Profile: player("Mina", 0), left: -34, ahead: -22, heading: 2.1, speed: 12, radius: -42, target: 1, fires: -10},
	}}
}

func mirror(*world.World) script {
	return script{mode: game.Teams, dimension: world.Mirror, origin: mgl32.Vec3{100, 0, 100}, yaw: 0.785, boom: mgl32.Vec3{-12, 22, -34}, pan: 0.2, tilt: -0.2, zoom: 0.6, cast: []actor{
		{Profile: ally("You", game.Blue), ahead: -62, heading: 0.9, speed: 6, radius: -12, target: 1, fires: -3},
		{Profile: ally("Mina", game.Orange), left: 20, ahead: -40, heading: -2, speed: 6, radius: 10, target: 2, fires: -50},
		{Profile: ally("Otto", game.Blue), left: -6, ahead: -24, heading: 2.4, speed: 6, radius: 10, target: 3, fires: -5},
		{Profile: ally("Ines", game.Orange), left: -32, ahead: -52, heading: 2, speed: 6, radius: 10, fires: -75},
	}}
}

func snow(w *world.World) script {
	return script{origin: w.Sphere, yaw: 1.6, boom: mgl32.Vec3{18, 19, 17}, pan: -2.15, tilt: -0.42, zoom: 0.66, cast: []actor{
		{Profile: player("You", 0), ahead: -75, heading: -0.2, speed: 13, radius: -30, target: 2, fires: -40, misses: 12},
		{Profile: player("Mina", 100), left: -34, ahead: -70, heading: -0.9, speed: 20, radius: 70, target: 2, fires: -70, misses: 26},
		{Profile: raider(1), left: -14, ahead: -118, heading: -1.6, speed: 18, radius: -45, target: 1, fires: -3, misses: 14},
	}}
}

func win(w *world.World) script {
	s := script{origin: w.Sphere, yaw: 1.9, boom: mgl32.Vec3{9, 13, -31}, pan: -0.5, tilt: -0.04, zoom: 0.62, cast: []actor{
		{Profile: player("You", 200), ahead: -115, heading: -0.3, speed: 12, radius: 60, target: 1, fires: -48, damage: 50},
		{Profile: raider(1), left: -30, ahead: -80, heading: 1.9, speed: 10, radius: 40, dies: -24},
		{Profile: player("Mina", 100), left: 14, ahead: -74, heading: -1.2, speed: 16, radius: -60, target: 1, fires: -70},
	}}
	s.cast[0].Wins = 1
	s.round = game.Round{NextAt: moment + game.BannerTicks - 30, Winner: hero, WinnerName: s.cast[0].Name}
	return s
}
