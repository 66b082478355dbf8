package render

import "tankarena/client/internal/gfx"

type sky struct {
	program *gfx.Program
	cover   *gfx.Mesh // a grid over the whole view
}

func (r *Renderer) initSky() { r.sky = sky{r.program("sky"), r.newGrid(12, 20, nil)} }

// drawSky fills what nothing else has.
func (r *Renderer) drawSky(v *view) {
	gfx.State{DepthTest: true}.Apply()
	r.sky.program.Use()
	r.sky.program.SetMat4("toRay", v.toRay())
	r.count(r.sky.cover.Draw())
}
