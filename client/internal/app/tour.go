package app

import (
	"math"

	"tankarena/client/internal/camera"
	"tankarena/shared/game"
	"tankarena/shared/tank"
)

// tour is the camera behind the menu. It circles the sphere slowly, and keeps it clear of the pages on the left.
func tour(setup *game.Setup, seconds float32) camera.Camera {
	const radius, rise, clearance, lap, start = 145, 22, 48, 150, 0.6
	if setup == nil {
		return camera.Camera{Zoom: camera.ChaseZoom}
	}
	w := setup.World
	eye := w.Sphere.Add(tank.Direction(start+seconds*2*math.Pi/lap, 0).Mul(radius))
	eye[1] = max(w.Sphere[1]+rise, w.Ground.Height(eye[0], eye[2])+clearance)
	view := camera.Camera{Eye: eye, Zoom: camera.ChaseZoom}.LookAt(w.Sphere)
	view.Yaw, view.Pitch = view.Yaw+0.4, view.Pitch-0.13
	return view
}
