package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/gfx"
)

type sky struct {
	program *gfx.Program
	cover   *gfx.Mesh // one triangle over all of clip space
}

func (r *Renderer) initSky() {
	r.sky = sky{r.program("sky"), own(r, gfx.NewMesh(gfx.Layout{2}, nil))}
	gfx.SetVertices(r.sky.cover, []mgl32.Vec2{{-1, -1}, {3, -1}, {-1, 3}})
}

// drawSky fills what nothing else has.
func (r *Renderer) drawSky(v *view) {
	gfx.State{DepthTest: true}.Apply()
	r.sky.program.Use()
	r.sky.program.SetMat4("toRay", v.toRay())
	r.count(r.sky.cover.Draw())
}
