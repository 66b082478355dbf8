package ui

import (
	"strings"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

// strokes is the game's own display face: slanted capitals drawn with a chamfered pen.
// A stroke is a run of xy digits on a grid that is 8 high, with y up. Commas part strokes.
var strokes = map[rune]string{
	'A': "00 06 28 58 76 70, 03 73", 'B': "54 64 73 71 60 00 08 68 77 75 64 04", 'C': "78 18 07 01 10 70",
	'D': "00 08 58 76 72 50 00", 'E': "68 08 00 60, 04 54", 'F': "68 08 00, 04 54",
	'G': "78 18 07 01 10 70 74 44", 'H': "00 08, 70 78, 04 74", 'I': "00 08",
	'J': "68 61 50 10 01 02", 'K': "00 08, 78 34 70, 04 34", 'L': "08 00 60",
	'M': "00 08 43 88 80", 'N': "00 08 70 78", 'O': "10 01 07 18 68 77 71 60 10",
	'P': "00 08 68 77 74 63 03", 'Q': "10 01 07 18 68 77 72 50 10, 43 70", 'R': "00 08 68 77 74 63 03, 43 70",
	'S': "78 18 07 05 14 64 73 71 60 00", 'T': "08 88, 48 40", 'U': "08 01 10 60 71 78",
	'V': "08 40 88", 'W': "08 00 45 80 88", 'X': "00 78, 08 70",
	'Y': "08 43 88, 43 40", 'Z': "08 78 77 01 00 70",

	'0': "10 01 07 18 58 67 61 50 10", '1': "07 28 20", '2': "08 58 67 65 54 14 03 00 60",
	'3': "08 58 67 65 54 63 61 50 00, 24 54", '4': "08 03 63, 58 50", '5': "68 08 04 54 63 61 50 00",
	'6': "58 18 07 01 10 50 61 63 54 04", '7': "08 68 67 20", '8': "14 05 07 18 58 67 65 54 14 03 01 10 50 61 63 54",
	'9': "10 50 61 67 58 18 07 05 14 64",

	' ': "", '!': "08 03, 00 00", '?': "08 58 67 65 33, 30 30", '.': "00 00", ':': "01 01, 06 06",
	'-': "04 44", '+': "04 64, 31 37", '/': "00 48", '\'': "08 06", '×': "01 56, 06 51",
}

const (
	displayEm      = 13.6 // in grid steps: capitals are as high as the text face's
	displayPen     = 0.9  // from its middle to its side
	displayChamfer = 0.3
	displaySlant   = 0.16
	displaySpacing = 3.3 // from one letter's strokes to the next's
)

// displayGlyph is a letter and how far it moves the pen, in ems.
type displayGlyph struct {
	shape   *shape
	advance float32
}

var displayGlyphs = func() map[rune]displayGlyph {
	glyphs := map[rune]displayGlyph{}
	for char, drawing := range strokes {
		letter := &shape{em: displayEm}
		var width float32
		for stroke := range strings.SplitSeq(drawing, ",") {
			var from Point
			for i, digits := range strings.Fields(stroke) {
				to := Point{float32(digits[0] - '0'), float32(digits[1] - '0')}
				if i > 0 {
					letter.parts = append(letter.parts, sweepPen(from, to))
				}
				from, width = to, max(width, to[0])
			}
		}
		if char == ' ' {
			width = 1.5
		}
		glyphs[char] = displayGlyph{letter, (width + displaySpacing) / displayEm}
	}
	return glyphs
}()

// sweepPen returns the outline that the pen covers between two grid points: each of
// its eight sides stands at whichever end it faces.
func sweepPen(from, to Point) (path []font.Segment) {
	const far, near = displayPen, displayPen - displayChamfer
	corners := [8]Point{{far, near}, {near, far}, {-near, far}, {-far, near}, {-far, -near}, {-near, -far}, {near, -far}, {far, -near}}
	op := opentype.SegmentOpMoveTo
	for i, corner := range corners {
		next, end := corners[(i+1)%len(corners)], from
		if sideOf(corner, next).Dot(to.Sub(from)) > 0 {
			end = to
		}
		for _, p := range []Point{end.Add(corner), end.Add(next)} {
			x, y := p[0]+displaySpacing/2+(p[1]-4)*displaySlant, p[1]+displayPen
			path = append(path, font.Segment{Op: op, Args: [3]font.SegmentPoint{{X: x, Y: y}}})
			op = opentype.SegmentOpLineTo
		}
	}
	return path
}

// setDisplay lays text out in the display face, if that has all of its letters.
func setDisplay(text string) (*line, bool) {
	set := &line{}
	for at, char := range text {
		glyph, ok := displayGlyphs[unicode.ToUpper(char)]
		if !ok {
			return nil, false
		}
		set.glyphs = append(set.glyphs, placedGlyph{glyph.shape, Point{set.width, 0}})
		set.clusters = append(set.clusters, cluster{at, glyph.advance})
		set.width += glyph.advance
	}
	return set, true
}
