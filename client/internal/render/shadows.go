package render

import (
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/gfx"
	"tankarena/client/internal/scene"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// The shadows of tanks, trees and the sphere come from two cascades, the layers of one depth texture.
// The hills' shadows never move, and are part of the land.
const (
	nearCascade = 150 // units across
	farCascade  = 800
	cascadeFlat = 0.6  // height to width: a low sun sees the ground foreshortened
	nearReach   = 0.98 // of the way to its edge, the near cascade gives way to the far one
	farFrames   = 4    // that the far cascade lasts
	sunDepth    = 900  // either side of the arena's middle
)

type cascade struct {
	view
	target *gfx.Target
}

type shadows struct {
	program   *gfx.Program
	near, far cascade

	// The far cascade's shadows are a few pixels across, so it is drawn only now and then.
	farOf     *world.World
	farExpiry int64 // the frame in which it must be drawn again
}

func (r *Renderer) initShadows() {
	depths := r.own(gfx.NewShadowMap(r.settings.shadowSide, 2))
	r.textures[shadowUnit], r.shadows.program = depths, r.program("shadow")
	r.shadows.near.target, r.shadows.far.target = r.own(gfx.NewShadowTarget(depths, 0)), r.own(gfx.NewShadowTarget(depths, 1))
}

// sunView returns the sun's view of a region. It moves by whole texels, so that shadows do not shimmer.
func (r *Renderer) sunView(centre vec3, width float32) view {
	middle := vec3{world.Size / 2, world.WaterLevel, world.Size / 2}
	right := vec3{sun[2], 0, -sun[0]}.Normalize()
	up, height := sun.Cross(right), cascadeFlat*width
	snap := func(axis vec3, span float32) vec3 {
		texel := span / float32(r.settings.shadowSide)
		return axis.Mul(texel * float32(math.Round(float64(centre.Sub(middle).Dot(axis)/texel))))
	}
	projection := mgl32.Ortho(-width/2, width/2, -height/2, height/2, -sunDepth, sunDepth)
	const outline = 0.4 // needs less detail than the texels could show
	v := newView(middle.Add(snap(right, width)).Add(snap(up, height)), sun.Mul(-1), up, projection, outline*float32(r.settings.shadowSide)/width)
	v.parallel = true
	return v
}

func (r *Renderer) drawShadows(s *scene.Scene, main *view) {
	ahead := func(from vec3, distance float32) vec3 {
		at := from.Add(tank.Direction(s.Camera.Yaw, 0).Mul(distance))
		at[1] = max(s.World.Ground.Height(at[0], at[2]), world.WaterLevel)
		return at
	}
	kept := &r.shadows
	r.drawCascade(s, &kept.near, r.sunView(ahead(s.Focus, 0.2*nearCascade), nearCascade))
	far := r.sunView(ahead(main.eye, 0.3*farCascade), farCascade)
	if r.number >= kept.farExpiry || kept.farOf != s.World || kept.far.eye.Sub(far.eye).Len() >= farCascade/20 {
		kept.farOf, kept.farExpiry = s.World, r.number+farFrames
		r.drawCascade(s, &kept.far, far)
	}

	offset := mgl32.TransformCoordinate(kept.near.eye, kept.far.matrix)
	r.frame.toSunlight = mgl32.Translate3D(0, 0, 0.5).Mul4(mgl32.Scale3D(1, 1, 0.5)).Mul4(kept.near.matrix)
	r.frame.farCascade = mgl32.Vec4{float32(nearCascade) / farCascade, offset[0], offset[1], nearCascade / float32(r.settings.shadowSide)}
}

func (r *Renderer) drawCascade(s *scene.Scene, c *cascade, v view) {
	c.view = v
	begin(c.target, gl.DEPTH_BUFFER_BIT)
	for _, pieces := range [...][]scene.Piece{s.Pieces, s.Scenery, r.sphere.piece(s.World)} {
		r.gather(&c.view, pieces, homeCell)
	}
	r.shadows.program.Use()
	r.shadows.program.SetMat4("toCascade", c.matrix)
	r.drawModels(r.shadows.program, opaque)
}

// nearHolds reports whether the near cascade has all the shadows on some ground.
func (s *shadows) nearHolds(ground box) bool {
	seen := ground.moved(&s.near.matrix)
	return max(abs(seen.centre[0])+seen.half[0], abs(seen.centre[1])+seen.half[1]) < nearReach
}
