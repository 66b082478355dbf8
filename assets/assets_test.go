package assets

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/tank"
)

func TestTanksAreTreesOfNamedPartsWithinTheirMeasures(t *testing.T) {
	for _, model := range []*Model{Tanks().Wedge, Tanks().Dome, Tanks().Block, Tanks().Horned} {
		for _, name := range append(Wheels[:], Turret, Barrel) {
			if i := model.Find(name); i < 0 || model.Find(model.Parts[i].Parent) >= i || model.Find(model.Parts[i].Parent) < 0 {
				t.Fatalf("the %s is missing, or not listed after its parent", name)
			}
		}
		var reach vec3
		for _, v := range model.Parts[model.Find(Hull)].Shape[Fine].Vertices {
			reach = vec3{max(reach[0], v.Position[0]), min(reach[1], v.Position[1]), max(reach[2], v.Position[2])}
		}
		if mgl32.Abs(reach[0]-tank.Width/2) > 1 || reach[1] > 0 || reach[1] < -0.5 || mgl32.Abs(reach[2]-tank.Length/2) > 1 {
			t.Errorf("a hull reaches to %v", reach)
		}
	}
}

func TestFacesLookOutwardAndLowerDetailsAreCheaper(t *testing.T) {
	for _, model := range Models() {
		for _, part := range model.Parts {
			for detail, mesh := range part.Shape {
				var volume float32
				for i := 0; i < len(mesh.Indices); i += 3 {
					a, b, c := mesh.Vertices[mesh.Indices[i]], mesh.Vertices[mesh.Indices[i+1]], mesh.Vertices[mesh.Indices[i+2]]
					area := areaOf(a.Position, b.Position, c.Position)
					if volume += area.Dot(a.Position); !(area.Dot(a.Normal) > 0) {
						t.Fatalf("%s: the normal %v is against its face at %v", part.Name, a.Normal, a.Position)
					}
				}
				if volume < -0.01 || detail > 0 && len(mesh.Indices) > len(part.Shape[detail-1].Indices) {
					t.Errorf("%s at detail %d has a volume of %v and %d indices", part.Name, detail, volume/6, len(mesh.Indices))
				}
			}
		}
	}
}

func TestTexturesTileWithoutASeam(t *testing.T) {
	for name, picture := range map[string]*image.RGBA{"grain": Grain(), "ripples": Ripples(), "lava": Lava(), "clouds": Clouds()} {
		side := picture.Rect.Dx()
		// step returns how much the picture changes from a column and a row to the next.
		step := func(line int) (sum float32) {
			for i := range 4 * side {
				at := func(x, y int) float32 { return float32(picture.Pix[picture.PixOffset(x%side, y%side)+i%4]) }
				sum += mgl32.Abs(at(line, i/4)-at(line+1, i/4)) + mgl32.Abs(at(i/4, line)-at(i/4, line+1))
			}
			return sum
		}
		if seam, inside := step(side-1), max(step(0), step(side-2)); seam > 1.5*inside {
			t.Errorf("%s changes by %v across its border, and by %v beside it", name, seam, inside)
		}
	}
}

func TestSpritesAreClearAtTheirSides(t *testing.T) {
	sheet := Sprites()
	for x := 0; x < sheetSide; x += cellSide {
		for y := range sheet.Rect.Dy() {
			if sheet.RGBAAt(x, y).A > 0 || sheet.RGBAAt(x+cellSide-1, y).A > 0 || sheet.RGBAAt(y, x).A > 0 {
				t.Fatalf("a sprite touches the line at %d, near %d", x, y)
			}
		}
	}
}
