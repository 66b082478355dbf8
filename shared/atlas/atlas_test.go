package atlas

import (
	"testing"

	"tankarena/shared/maps"
	"tankarena/shared/world"
)

func TestPictureShowsLandAndWaterWhereTheyAre(t *testing.T) {
	w, err := maps.Load("", 1)
	if err != nil {
		t.Fatal(err)
	}
	const pixels = 126
	picture := Picture(w, pixels)
	var snow, sea int
	for i := range pixels * pixels {
		column, row := i%pixels, i/pixels
		height, normal := w.Ground.Surface((float32(column)+0.5)*world.Size/pixels, (float32(row)+0.5)*world.Size/pixels)
		switch c := picture.RGBAAt(column, row); {
		case height > world.HighWater && normal[1] > 0.95:
			if snow++; c.R < 110 {
				t.Fatalf("level snow at %d, %d is %v", column, row, c)
			}
		case height < 130 && normal[1] > 0.95:
			if sea++; c != Sea {
				t.Fatalf("deep water at %d, %d is %v", column, row, c)
			}
		}
	}
	if min(snow, sea) < 1000 {
		t.Errorf("only %d pixels of snow and %d of sea were checked", snow, sea)
	}
}
