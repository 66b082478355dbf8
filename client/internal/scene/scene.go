// Package scene turns the views of a match into things to draw: posed models, sprites,
// lights and pressed snow. It remembers what effects need between frames, and needs no display.
package scene

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/assets"
	"tankarena/client/internal/camera"
	"tankarena/client/internal/snow"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/world"
)

type vec3 = mgl32.Vec3

// Piece is one rigid part of a model, in its place.
type Piece struct {
	Shape  *assets.Shape
	Matrix mgl32.Mat4

	// The sphere round the whole model, so that all its parts show and change detail together.
	Centre vec3
	Radius float32
	Remote bool // so far out to sea that its shadow falls on nothing

	Paint vec3    // linear
	Char  float32 // 0 to 1: how burnt it is
	Flash float32 // 0 to 1: how brightly a hit lights it
	Veil  float32 // 0 to 1: how far the camera sees through it
	Tread float32 // how far its tracks have run, in links
}

// Posture is how a sprite stands.
type Posture uint8

const (
	Facing Posture = iota // square on to the eye
	Streak                // from Position-Axis to Position+Axis
	Flat                  // lying on a surface whose normal is Axis
	Screen                // like Facing, but it may cover the whole view
)

// Sprite is a cell of the sprite sheet, in its place.
type Sprite struct {
	Position, Axis vec3
	Size           float32 // half its width
	Spin           float32
	Fade           float32    // share of the colour that a streak has lost at its tail
	Colour         mgl32.Vec4 // as displayed, and premultiplied: an alpha of 0 adds light
	Cell           assets.Cell
	Posture        Posture
}

// Light is a flash of fire that lights its surroundings.
type Light struct {
	Position          vec3
	Brightness, Reach float32
}

// Scene is one frame's worth of the dimension that the camera is in.
type Scene struct {
	Shake float32 // scales the camera's shake; 0 is none

	Camera  camera.Camera // with its shake
	World   *world.World  // nil before the first view of a match
	Seconds float64       // on the match clock
	Focus   vec3          // the subject, or else the eye
	Snow    *snow.Field

	Scenery []Piece // what stands still in the arena
	Pieces  []Piece
	Sprites []Sprite // far to near
	Lights  []Light  // those that matter most first
	Tanks   []vec3   // where they stand

	SphereVeil float32 // 0 to 1: how far the camera sees through the sphere

	setup     *game.Setup
	random    *rand.Rand
	clock     float64 // runs by dt, so it stops in a pause and ignores skips
	frame     int64
	tanks     [game.MaxTanks + 1]tankMemory
	particles []particle
	debris    []debris
	flares    []flare
	jolt      float32 // of the camera, 0 to 1
	warp      float32 // seconds left of the portal's transition
}

// New returns an empty scene. Given the same views, two scenes are the same.
func New() *Scene {
	return &Scene{
		Shake:     1,
		Snow:      snow.NewField(),
		Pieces:    make([]Piece, 0, 1024),
		Sprites:   make([]Sprite, 0, 2*maxParticles),
		Lights:    make([]Light, 0, 2*maxFlares),
		Tanks:     make([]vec3, 0, game.MaxTanks),
		random:    rand.New(rand.NewPCG(1, 2)),
		particles: make([]particle, 0, maxParticles),
		debris:    make([]debris, 0, maxDebris),
		flares:    make([]flare, 0, maxFlares),
	}
}

// Update makes the scene show a view, dt seconds after the last. The subject is the tank that the camera follows, if any.
func (s *Scene) Update(view *netplay.View, cam camera.Camera, subject game.TankID, dt float32) {
	s.Pieces, s.Sprites, s.Lights, s.Tanks = s.Pieces[:0], s.Sprites[:0], s.Lights[:0], s.Tanks[:0]
	if view.Setup == s.setup && !view.Skipped && cam.Dimension != s.Camera.Dimension {
		s.warp = warpSeconds
	}
	s.Camera, s.Focus = cam, cam.Eye
	if t := view.Tank(subject); t != nil && t.Tank.Dimension == cam.Dimension {
		s.Focus = t.Pose.Position
	}
	if s.Retrace(view, s.Focus, dt); s.World == nil {
		return
	}
	s.clock += float64(dt)
	s.moveParticles(dt)
	s.moveDebris(dt)
	for i := range view.Events {
		s.react(&view.Events[i], subject)
	}
	s.shake(dt)

	for i := range view.Tanks {
		if t := &view.Tanks[i]; t.Tank.Alive() {
			s.showTank(view, t, dt)
		}
	}
	if cam.Dimension == world.Arena {
		s.veilTrees()
		s.veilSphere()
		s.showShells(view)
		s.showDebris()
		s.showBuoys()
		s.showSnowfall()
	}
	s.showParticles()
	s.showFlares(dt)
	s.showWarp(dt)
	s.sort()
}

// Retrace is the part of Update that presses the snow round a focus. Feeding it past views,
// ten to a second or more, brings the trails up to date after a seek.
func (s *Scene) Retrace(view *netplay.View, focus vec3, dt float32) {
	if view.Setup != s.setup || view.Skipped {
		s.restart(view.Setup)
	}
	if s.World == nil {
		return
	}
	s.Seconds = view.Seconds()
	s.frame++
	s.Snow.Advance(plan(focus), dt)
	for i := range view.Tanks {
		if t := &view.Tanks[i]; t.Tank.Alive() {
			s.follow(t)
		}
	}
	for i := range view.Events {
		s.dent(&view.Events[i])
	}
}

func (s *Scene) restart(setup *game.Setup) {
	if setup == nil {
		s.World = nil
	} else if setup.World != s.World {
		s.World = setup.World
		s.placeScenery()
	}
	s.setup = setup
	s.Snow.Clear()
	clear(s.tanks[:])
	s.particles, s.debris, s.flares = s.particles[:0], s.debris[:0], s.flares[:0]
	s.jolt, s.warp = 0, 0
}

func (s *Scene) sort() {
	forward := s.Camera.Forward()
	slices.SortFunc(s.Sprites, func(a, b Sprite) int { return cmp.Compare(b.Position.Dot(forward), a.Position.Dot(forward)) })
	weight := func(l Light) float32 { return l.Brightness * l.Reach / (l.Position.Sub(s.Camera.Eye).LenSqr() + 1) }
	slices.SortFunc(s.Lights, func(a, b Light) int { return cmp.Compare(weight(b), weight(a)) })
}

// place returns the piece of a model of one part, under a matrix that scales it evenly.
func place(model *assets.Model, matrix mgl32.Mat4) Piece {
	return Piece{
		Shape: model.Parts[0].Shape, Matrix: matrix,
		Centre: mgl32.TransformCoordinate(model.Centre, matrix), Radius: model.Radius * matrix.Col(0).Len(),
	}
}

// trs returns the matrix T·R·S.
func trs(translation vec3, rotation mgl32.Mat3, scale float32) mgl32.Mat4 {
	matrix := rotation.Mul(scale).Mat4()
	matrix.SetCol(3, translation.Vec4(1))
	return matrix
}

// swing returns a sine wave of the scene's clock, at some radians a second.
func (s *Scene) swing(rate, phase float32) float32 {
	return float32(math.Sin(s.clock*float64(rate) + float64(phase)))
}

func (s *Scene) between(low, high float32) float32 { return low + (high-low)*s.random.Float32() }

// scatter returns a random vector of up to about a length.
func (s *Scene) scatter(length float32) vec3 {
	return vec3{s.between(-1, 1), s.between(-1, 1), s.between(-1, 1)}.Mul(0.75 * length)
}

func plan(p vec3) mgl32.Vec2     { return mgl32.Vec2{p[0], p[2]} }
func atan2(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x))) }

var skyward = vec3{0, 1, 0}
