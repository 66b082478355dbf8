package render

import (
	"slices"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/netplay"
	"tankarena/shared/tank"
	"tankarena/shared/world"
	"tankarena/shared/world/worldtest"
)

func TestSphereShowsATankOnItsOwnSide(t *testing.T) {
	w := mapOf(func(int, int) float32 { return 170 })
	s := newStage(t, Medium, w)
	s.width, s.height = 300, 300
	project := func(p vec3) mgl32.Vec2 { at, _ := s.camera.Project(p, 300, 300); return at }
	settled := func() {
		for range oldestFace {
			s.draw()
		}
	}
	for _, axis := range []vec3{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}} {
		// Off the face's middle by unequal amounts, so that any flip or turn of the face would show.
		toward := axis.Add(vec3{axis[1], axis[2], axis[0]}.Mul(0.7)).Add(vec3{axis[2], axis[0], axis[1]}.Mul(0.35)).Normalize()
		s.aim(w.Sphere.Add(axis.Mul(200)), w.Sphere, 2.2)
		s.view.Tanks = nil
		settled()
		without := s.draw()
		s.put(w.Sphere.Add(toward.Mul(60)).Sub(vec3{0, 2, 0}), world.Arena)
		settled()

		// A mirror's normal lies halfway between the eye and what it shows.
		normal := axis
		for range 5 {
			normal = s.camera.Eye.Sub(w.Sphere.Add(normal.Mul(world.SphereRadius))).Normalize().Add(toward).Normalize()
		}
		want := project(w.Sphere.Add(normal.Mul(world.SphereRadius)))
		got, pixels := changed(without, s.draw(), func(at mgl32.Vec2) bool { return at.Sub(project(w.Sphere)).Len() < 100 })
		if pixels < 20 || got.Sub(want).Len() > 5 {
			t.Errorf("face %v: %d pixels round %v show the tank, which belongs at %v", axis, pixels, got, want)
		}
	}
}

func TestSphereShowsTheWater(t *testing.T) {
	s := newStage(t, Low, nil)
	below := func(ground float32) int {
		w := mapOf(func(int, int) float32 { return ground })
		s.setWorld(w)
		s.aim(w.Sphere.Sub(vec3{0, 100, 0}), w.Sphere, 2)
		return int(s.draw().RGBAAt(s.width/2, s.height/2).G)
	}
	if land, sea := below(170), below(120); sea == 0 || sea > land/2 {
		t.Errorf("the sphere's underside is %d bright over snow and %d over water", land, sea)
	}
}

func TestNoCubeFaceGrowsOld(t *testing.T) {
	w := worldtest.Plain()
	s := newStage(t, Low, w)
	spoil := func() {
		for _, levels := range s.sphere.targets {
			levels[cubeLevels-1].Bind()
			gl.ClearColor(1, 0, 1, 1)
			gl.Clear(gl.COLOR_BUFFER_BIT)
		}
	}
	expectFresh := func(when string) {
		for face, levels := range s.sphere.targets {
			if levels[cubeLevels-1].Picture().RGBAAt(9, 9).G == 0 {
				t.Errorf("face %d is stale %s", face, when)
			}
		}
	}
	eye := w.Sphere.Add(vec3{0, 0, 120})
	for round := range 3 {
		s.aim(eye, eye.Add(vec3{0, 0, 1}), 0.6)
		spoil()
		for range 6 + round {
			if s.draw(); s.Stats.CubeFaces != 0 {
				t.Error("a face was drawn with the sphere out of view")
			}
		}
		s.aim(eye, w.Sphere, 0.6)
		s.draw()
		expectFresh("as the sphere comes into view")
		spoil()
		for range 6 {
			if s.draw(); s.Stats.CubeFaces != 1 {
				t.Errorf("a steady frame drew %d faces", s.Stats.CubeFaces)
			}
		}
		expectFresh("after six frames")
	}
}

func TestMirrorImagesLandWhereGeometrySays(t *testing.T) {
	s := newStage(t, Low, worldtest.Plain())
	s.camera.Dimension = world.Mirror
	centre := s.put(vec3{60, 2, -30}, world.Mirror).Pose.Centre()
	// reflected returns the image seen by way of some walls, each an axis and a side, nearest first.
	type wall struct {
		axis int
		side float32
	}
	reflected := func(walls ...wall) vec3 {
		image := centre
		for _, wall := range slices.Backward(walls) {
			image[wall.axis] = wall.side*world.RoomSide - image[wall.axis]
		}
		return image
	}
	east, west, ceiling, floor, north, south := wall{0, 1}, wall{0, -1}, wall{1, 1}, wall{1, -1}, wall{2, 1}, wall{2, -1}
	paths := [][]wall{
		{east}, {west}, {ceiling}, {floor}, {north}, {south}, {east, west}, {north, floor}, {south, north}, {west, ceiling, south},
		{east, west, east, north, south}, {east, west, east, west, north, south, north, ceiling},
	}
	for quality, deepest := range map[Quality]int{Low: 3, Medium: 5, High: 8} {
		s.setQuality(t, quality) // so the first frame is tested too
		for i, path := range paths {
			want := reflected(path...)
			s.aim(vec3{-70 + 12*float32(i), 35, 80 - 13*float32(i)}, want, 8)
			s.draw()
			v := s.mainView(s.camera, s.width, s.height)
			if got := s.depths(&v).middle(); (got.Sub(want).Len() < tank.Reach) != (len(path) <= deepest) {
				t.Errorf("%s: by way of %v, the image at %v is drawn at %v", quality, path, want, got)
			}
		}
	}
}

func TestMirrorsShowMuzzleFlashes(t *testing.T) {
	s := newStage(t, Low, worldtest.Plain())
	s.camera.Dimension = world.Mirror
	shooter := s.put(vec3{60, 0, 0}, world.Mirror)
	image := shooter.Pose.Muzzle().Add(vec3{0, 0, 2})
	image[0] = world.RoomSide - image[0]
	s.aim(vec3{50, 30, 60}, image, 3)
	before := s.draw().RGBAAt(s.width/2, s.height/2)
	s.view.Events = []netplay.Event{{Kind: netplay.Fired, Tank: shooter.ID, Dimension: world.Mirror}}
	if after := s.draw().RGBAAt(s.width/2, s.height/2); before.R > 100 || after.R < 180 {
		t.Errorf("the muzzle's image went from %v to %v", before, after)
	}
}

func TestEightReflectionsAre833Rooms(t *testing.T) {
	if got := len(lattice(8)); got != 833 {
		t.Errorf("there are %d", got)
	}
}
