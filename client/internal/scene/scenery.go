package scene

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/assets"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// placeScenery stands the map's trees up, and adds what is only there to be seen:
// stones and grass too low to stop a tank, and ice and islands beyond the fence.
func (s *Scene) placeScenery() {
	const tufts, icebergs, ranges = 1500, 26, 11
	models, random := assets.Scenery(), rand.New(rand.NewPCG(3, 4))
	s.Scenery = s.Scenery[:0]
	stand := func(model *assets.Model, at vec3, yaw, scale float32) {
		s.Scenery = append(s.Scenery, place(model, trs(at, mgl32.Rotate3DY(yaw), scale)))
	}
	for i, tree := range s.World.Trees {
		stand(models.Trees[i%world.TreeModels], tree.Position, tree.Yaw, 0.95+0.25*random.Float32())
	}

	var at vec3
	for i := range tufts {
		if i%3 == 0 {
			at = vec3{random.Float32(), 0, random.Float32()}.Mul(world.Size)
		}
		at = at.Add(tank.Direction(7*random.Float32(), 0).Mul(3 + 6*random.Float32()))
		y, up := s.World.Ground.Surface(at[0], at[2])
		model := models.Grass
		if i%6 == 0 || up[1] < 0.93 || y < world.HighWater+1 {
			model = models.Stones
		}
		if y > world.WaterLevel && up[1] > 0.8 {
			stand(model, vec3{at[0], y, at[2]}, 7*random.Float32(), 0.6+0.6*random.Float32())
		}
	}

	offshore := func(i, count int, near, far float32) (vec3, float32) {
		bearing := 2 * math.Pi * (float32(i) + 0.7*random.Float32()) / float32(count)
		return vec3{world.Size / 2, world.WaterLevel, world.Size / 2}.Add(tank.Direction(bearing, 0).Mul(near + (far-near)*random.Float32())), bearing
	}
	for i := range icebergs {
		at, _ := offshore(i, icebergs, 0.76*world.Size, 1.2*world.Size)
		stand(models.Iceberg, at, 7*random.Float32(), 0.7+1.1*random.Float32())
	}
	for i := range ranges {
		at, bearing := offshore(i, ranges, 2300, 3000)
		stand(models.Range, at, bearing+math.Pi*float32(i%2), 0.9+0.8*random.Float32())
		s.Scenery[len(s.Scenery)-1].Remote = true
	}
}

// veilTrees lets the camera see through the trees that are round it, or between it and its subject.
func (s *Scene) veilTrees() {
	const crown, beyond, thinnest = 9, 14, 0.8
	eye, sight := s.Camera.Eye, s.Focus.Sub(s.Camera.Eye)
	for i := range s.World.Trees {
		tree := &s.Scenery[i]
		// The last stretch does not count: a tree beside the subject hides nothing.
		share := mgl32.Clamp(plan(tree.Centre.Sub(eye)).Dot(plan(sight))/max(plan(sight).LenSqr(), 1), 0, 0.45)
		gap := tree.Centre.Sub(eye.Add(sight.Mul(share)))
		gap[1] = max(mgl32.Abs(gap[1])-tree.Radius+crown, 0)
		tree.Veil = thinnest * mgl32.Clamp((beyond-gap.Len())/(beyond-crown), 0, 1)
		// Up close even a thin veil would tint the whole view.
		near := mgl32.Clamp((2*beyond-plan(tree.Centre.Sub(eye)).Len())/beyond, 0, 1)
		tree.Veil = min(tree.Veil*(1+near*(1/thinnest-1)), 1)
	}
}

// veilSphere lets a camera that trails its subject see through the sphere, when that comes between them.
func (s *Scene) veilSphere() {
	const trailing, fade, thinnest = 12, 6, 0.8
	if s.SphereVeil = 0; s.Focus.Sub(s.Camera.Eye).Len() < trailing {
		return
	}
	overhead := s.Focus.Add(skyward.Mul(trailing)) // which is where the crosshair looks
	sight, toSphere := overhead.Sub(s.Camera.Eye), s.World.Sphere.Sub(s.Camera.Eye)
	within := func(offset vec3, margin float32) float32 {
		return mgl32.Clamp((world.SphereRadius+margin-offset.Len())/fade, 0, 1)
	}
	// The last stretch does not count, or the sphere would fade as a tank drives into it.
	share := mgl32.Clamp(toSphere.Dot(sight)/max(sight.LenSqr(), 1), 0, 0.6)
	// It has gone altogether before the eye goes in.
	s.SphereVeil = max(thinnest*within(toSphere.Sub(sight.Mul(share)), fade/2), within(toSphere, fade+1))
}

// showBuoys marks the fence, just outside where a tank's hull can reach.
func (s *Scene) showBuoys() {
	const inset, perSide = world.Fence - tank.Reach - 2, 20
	const span = world.Size - 2*inset
	for i := range 4 * perSide {
		along := span * float32(i%perSide) / perSide
		corners := [...]vec3{{along, 0, 0}, {span, 0, along}, {span - along, 0, span}, {0, 0, span - along}}
		at := corners[i/perSide].Add(vec3{inset, 0, inset})
		var up vec3
		at[1], up = s.surface(at)
		s.Pieces = append(s.Pieces, place(assets.Scenery().Buoy, trs(at, mgl32.QuatBetweenVectors(skyward, up).Mat4().Mat3(), 1)))
		// The blink runs along the line, which shows that it is one.
		if blink := s.swing(3, -2*math.Pi*float32(i)/5); blink > 0 {
			lamp := at.Add(up.Mul(assets.BuoyHeight))
			s.Sprites = append(s.Sprites, Sprite{Position: lamp, Size: 4, Colour: mgl32.Vec4{1, 0.55, 0.15, 0.4}.Mul(blink), Cell: assets.Glow})
		}
	}
}

// showSnowfall fills a box ahead of the eye with flakes. They wrap round it, so each keeps its place as the eye moves.
func (s *Scene) showSnowfall() {
	const flakes, side = 140, 64
	centre := s.Camera.Eye.Add(s.Camera.Forward().Mul(side / 2))
	for i := range flakes {
		n := float64(i)
		velocity := wind.Add(vec3{flutter(i, 0), -3.5 + flutter(i, 1), flutter(i, 2)})
		var offset vec3
		for axis, stride := range [...]float64{0.8192, 0.6710, 0.5497} {
			offset[axis] = float32(math.Remainder(n*n*stride*side+s.clock*float64(velocity[axis])-float64(centre[axis]), side))
		}
		if fade := min(3-6*offset.Len()/side, 0.9); fade > 0 {
			s.Sprites = append(s.Sprites, Sprite{Position: centre.Add(offset), Size: 0.2, Colour: mgl32.Vec4{fade, fade, fade, fade}, Cell: assets.Spark})
		}
	}
}

// flutter returns a flake's own steady drift along an axis, from -1 to 1.
func flutter(flake, axis int) float32 { return float32((flake*(7+4*axis))%17-8) / 8 }
