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

// The shadows of tanks, trees and the sphere come from two cascades, side by side in one depth texture.
// The hills' shadows never move, and are part of the land.
const (
	nearCascade = 150 // units across
	farCascade  = 800
	cascadeFlat = 0.6 // height to width: a low sun sees the ground foreshortened
	farFrames   = 4   // that the far cascade lasts
	sunDepth    = 900 // either side of the arena's middle
)

type shadows struct {
	program *gfx.Program
	target  *gfx.Target

	// The far cascade's shadows are a few pixels across, so it is drawn only now and then.
	far       view
	farOf     *world.World
	farExpiry int64 // the frame in which it must be drawn again
}

func (r *Renderer) initShadows() {
	side := r.settings.shadowSide
	r.textures[shadowUnit] = own(r, gfx.NewTexture(gfx.Depth16, 2*side, side, gfx.Sampling{Filter: gfx.Linear}))
	r.shadows = shadows{program: r.program("shadow"), target: own(r, gfx.NewTextureTarget(r.textures[shadowUnit], 0, 0, false))}
}

// cascade returns the sun's view of a region. It moves by whole texels, so that shadows do not shimmer.
func (r *Renderer) cascade(centre vec3, width float32) view {
	middle := vec3{world.Size / 2, world.WaterLevel, world.Size / 2}
	right := vec3{sun[2], 0, -sun[0]}.Normalize()
	up, height := sun.Cross(right), cascadeFlat*width
	snap := func(axis vec3, span float32) vec3 {
		texel := span / float32(r.settings.shadowSide)
		return axis.Mul(texel * float32(math.Round(float64(centre.Sub(middle).Dot(axis)/texel))))
	}
	projection := mgl32.Ortho(-width/2, width/2, -height/2, height/2, -sunDepth, sunDepth)
	v := newView(middle.Add(snap(right, width)).Add(snap(up, height)), sun.Mul(-1), up, projection, float32(r.settings.shadowSide)/width)
	v.parallel = true
	return v
}

func (r *Renderer) drawShadows(s *scene.Scene, main *view) {
	ahead := func(from vec3, distance float32) vec3 {
		at := from.Add(tank.Direction(s.Camera.Yaw, 0).Mul(distance))
		at[1] = max(s.World.Ground.Height(at[0], at[2]), world.WaterLevel)
		return at
	}
	cascades := [...]view{r.cascade(ahead(s.Focus, 0.2*nearCascade), nearCascade), r.cascade(ahead(main.eye, 0.3*farCascade), farCascade)}
	// A shadow's outline needs less detail than its texels could show.
	for i := range cascades {
		cascades[i].focal *= 0.4
	}

	side, drawn, kept := int32(r.settings.shadowSide), len(cascades), &r.shadows
	if r.number < kept.farExpiry && kept.farOf == s.World && kept.far.eye.Sub(cascades[1].eye).Len() < farCascade/20 {
		drawn, cascades[1] = 1, kept.far
	} else {
		kept.far, kept.farOf, kept.farExpiry = cascades[1], s.World, r.number+farFrames
	}
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(0, 0, int32(drawn)*side, side)
	begin(r.shadows.target, gl.DEPTH_BUFFER_BIT)
	gl.Disable(gl.SCISSOR_TEST)
	for i := range drawn {
		v := &cascades[i]
		gl.Viewport(int32(i)*side, 0, side, side)
		r.gather(v, s.Pieces, homeCell)
		r.gather(v, s.Scenery, homeCell)
		r.gather(v, r.sphere.piece(s.World), homeCell)
		r.shadows.program.Use()
		r.shadows.program.SetMat4("toCascade", v.matrix)
		r.drawModels(r.shadows.program, opaque)
	}

	near, far := &cascades[0], &cascades[1]
	offset := mgl32.TransformCoordinate(near.eye, far.matrix)
	r.frame.toSunlight = mgl32.Translate3D(0, 0, 0.5).Mul4(mgl32.Scale3D(1, 1, 0.5)).Mul4(near.matrix)
	r.frame.farCascade = mgl32.Vec4{float32(nearCascade) / farCascade, offset[0], offset[1], nearCascade / float32(side)}
}
