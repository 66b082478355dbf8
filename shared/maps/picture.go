package maps

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // registers its decoder
	_ "image/png"  // registers its decoder
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"

	"tankarena/shared/world"
)

// MaxPictureSide is the most pixels along either side of a height map picture.
const MaxPictureSide = 4097

// readPicture makes land of a picture: black is the sea bed and white the summit.
func readPicture(path string) (*relief, error) {
	picture, err := decode(path)
	if err != nil {
		return nil, err
	}
	land := survey(pictured(picture))
	if !slices.ContainsFunc(land[:], func(height float64) bool { return height >= dryLand }) {
		return nil, fmt.Errorf("the map %q has no dry land: it needs an area brighter than %.0f%% grey, away from its edges",
			path, math.Ceil(100.0*(dryLand-seaBed)/(summit-seaBed)))
	}
	return land, nil
}

func decode(path string) (image.Image, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no map %q: name a PNG or JPEG file, or one of %s", path, strings.Join(Names, ", "))
	}
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer func() { _ = file.Close() }()

	size, _, err := image.DecodeConfig(file)
	if err != nil {
		return nil, unreadable(path, err)
	}
	if max(size.Width, size.Height) > MaxPictureSide {
		return nil, fmt.Errorf("the map %q is too large: it has %d×%d pixels, and the limit is %d on each side",
			path, size.Width, size.Height, MaxPictureSide)
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, unreadable(path, err)
	}
	picture, _, err := image.Decode(file)
	if err != nil {
		return nil, unreadable(path, err)
	}
	return picture, nil
}

func unreadable(path string, cause error) error {
	return fmt.Errorf("the map %q cannot be read as a PNG or JPEG picture: %w", path, cause)
}

// pictured lays a picture over the arena, centred and in proportion, with its top toward -z.
func pictured(picture image.Image) (form landform, corner point) {
	const taps = 6 // along each side of a control point's square, whose mean is its height
	bounds := picture.Bounds()
	width, height := float64(bounds.Dx()), float64(bounds.Dy())
	pixelsPerUnit := max(width, height) / world.Size
	return func(p point) float64 {
		var sum float64
		for tap := range taps * taps {
			offset := point{float64(tap%taps) - (taps-1)/2.0, float64(tap/taps) - (taps-1)/2.0}
			at := p.add(offset.mul(world.ControlSpacing / taps)).mul(pixelsPerUnit)
			sum += brightness(picture, at.x+width/2-0.5, at.z+height/2-0.5)
		}
		return mix(seaBed, summit, sum/(taps*taps))
	}, point{width, height}.mul(0.5 / pixelsPerUnit)
}

// brightness blends the four pixels round a place, from 0 to 1. Transparent is dark.
func brightness(picture image.Image, x, y float64) float64 {
	bounds := picture.Bounds()
	pixel := func(column, row float64) float64 {
		c := picture.At(bounds.Min.X+min(max(int(column), 0), bounds.Dx()-1), bounds.Min.Y+min(max(int(row), 0), bounds.Dy()-1))
		return float64(color.Gray16Model.Convert(c).(color.Gray16).Y) / math.MaxUint16
	}
	left, top := math.Floor(x), math.Floor(y)
	return mix(mix(pixel(left, top), pixel(left+1, top), x-left), mix(pixel(left, top+1), pixel(left+1, top+1), x-left), y-top)
}
