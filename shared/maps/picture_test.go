package maps

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/world"
)

// hill is a brightness that is highest right of and above the picture's centre. Both coordinates run from 0 to 1.
func hill(x, y float64) float64 { return 0.8 * ramp(0.5, 0, math.Hypot(x-0.6, y-0.45)) }

func paint(picture draw.Image, brightness func(x, y float64) float64) image.Image {
	size := picture.Bounds().Size()
	for y := range size.Y {
		for x := range size.X {
			level := brightness((float64(x)+0.5)/float64(size.X), (float64(y)+0.5)/float64(size.Y))
			picture.Set(x, y, color.Gray16{uint16(level * math.MaxUint16)})
		}
	}
	return picture
}

func square(side int) image.Rectangle { return image.Rect(0, 0, side, side) }

func flat(level float64) func(x, y float64) float64 {
	return func(_, _ float64) float64 { return level }
}

func asPNG(tb testing.TB, picture image.Image) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

func asJPEG(tb testing.TB, picture image.Image) []byte {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: 90}); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

func save(tb testing.TB, name string, content []byte) string {
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

func TestAPictureGivesTheSameLandHoweverItWasSaved(t *testing.T) {
	var greys color.Palette
	for level := 255; level >= 0; level-- {
		greys = append(greys, color.Gray{uint8(level)})
	}
	for name, content := range map[string][]byte{
		"8 bits.png":      asPNG(t, paint(image.NewGray(square(257)), hill)),
		"16 bits.PNG":     asPNG(t, paint(image.NewGray16(square(300)), hill)),
		"small.png":       asPNG(t, paint(image.NewGray(square(40)), hill)),
		"colour.png":      asPNG(t, paint(image.NewNRGBA(square(128)), hill)),
		"deep colour.png": asPNG(t, paint(image.NewNRGBA64(square(128)), hill)),
		"palette.png":     asPNG(t, paint(image.NewPaletted(square(64), greys), hill)),
		"설산.jpg":          asJPEG(t, paint(image.NewGray(square(200)), hill)),
		"a JPEG.png":      asJPEG(t, paint(image.NewRGBA(square(200)), hill)),
	} {
		w := load(t, save(t, name, content), 1)
		for _, at := range [][2]float64{{0.75, 0.45}, {0.45, 0.75}, {0.8, 0.2}, {0.1, 0.9}} {
			want := float32(mix(seaBed, summit, hill(at[0], at[1])))
			if got := w.Ground.Height(float32(at[0]*world.Size), float32(at[1]*world.Size)); mgl32.Abs(got-want) > 1.5 {
				t.Errorf("%s at %v: got %v, want %v", name, at, got, want)
			}
		}
		if want := name[:len(name)-4]; w.Name != want || len(w.Trees) != world.TreeCount {
			t.Errorf("%s is called %q and has %d trees", name, w.Name, len(w.Trees))
		}
	}
}

func TestTransparentPartsAndTheMarginsOfAnOblongAreSea(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 40, 20))
	for i := range 40 * 20 {
		picture.SetNRGBA(i%40, i/40, color.NRGBA{128, 128, 128, uint8(i % 40 / 20 * 255)})
	}
	ground := load(t, save(t, "half.png", asPNG(t, picture)), 1).Ground
	if clear, margin, land := ground.Height(200, 504), ground.Height(800, 200), ground.Height(800, 504); clear > 120.1 || margin > 120.1 || mgl32.Abs(land-190.3) > 0.1 {
		t.Errorf("the clear half is at %v, the margin at %v, and the land at %v", clear, margin, land)
	}
}

func TestAwkwardPicturesStillMakePlayableMaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, picture := range map[string]image.Image{
		"one white pixel": paint(image.NewGray(square(1)), flat(1)),
		"a hill":          paint(image.NewGray(square(64)), hill),
		"static":          paint(image.NewGray(square(84)), func(_, _ float64) float64 { return random.Float64() }),
		"a corner islet":  paint(image.NewGray(square(64)), func(x, y float64) float64 { return ramp(0.04, 0, math.Hypot(x-0.15, y-0.15)) }),
		"an atoll":        paint(image.NewGray(square(64)), func(x, y float64) float64 { return 0.5 * ramp(0.1, 0, math.Abs(math.Hypot(x-0.5, y-0.5)-0.35)) }),
		"a chequerboard":  paint(image.NewGray(square(128)), func(x, y float64) float64 { return float64((int(x*8) + int(y*8)) % 2) }),
		"a strip":         paint(image.NewGray(image.Rect(0, 0, 20, 200)), flat(0.6)),
	} {
		t.Run(name, func(t *testing.T) { assertPlayable(t, load(t, save(t, "map.png", asPNG(t, picture)), 1)) })
	}
}

func TestBadPicturesAreRefusedWithTheCause(t *testing.T) {
	good := asPNG(t, paint(image.NewGray(square(64)), hill))
	// Only a header, which claims 60000×64 pixels: decoding would fail for another reason.
	huge := bytes.Clone(good[:33])
	binary.BigEndian.PutUint32(huge[16:], 60000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))

	for path, cause := range map[string]string{
		"islnad":                                 "name a PNG or JPEG file, or one of island, skerries, canyons",
		t.TempDir():                              "cannot be read as a PNG or JPEG",
		save(t, "empty.png", nil):                "cannot be read as a PNG or JPEG",
		save(t, "text.png", []byte("not a map")): "cannot be read as a PNG or JPEG",
		save(t, "cut.png", good[:len(good)/2]):   "cannot be read as a PNG or JPEG",
		save(t, "huge.png", huge):                "60000×64 pixels, and the limit is 4097",
		save(t, "clear.png", asPNG(t, image.NewNRGBA(square(8)))):                  "no dry land",
		save(t, "dark.png", asPNG(t, paint(image.NewGray(square(8)), flat(0.28)))): "brighter than 30% grey",
	} {
		if _, err := Load(path, 1); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v, want %q", path, err, cause)
		}
	}
}

func BenchmarkPicture(b *testing.B) {
	for _, side := range []int{257, MaxPictureSide} {
		b.Run(fmt.Sprint(side, " pixels"), func(b *testing.B) {
			path := save(b, "map.png", asPNG(b, paint(image.NewGray16(square(side)), hill)))
			for b.Loop() {
				load(b, path, 1)
			}
		})
	}
}
