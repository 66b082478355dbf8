package ui

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// line is text laid out once, in ems, for drawing at any size.
type line struct {
	glyphs   []placedGlyph // from left to right
	clusters []cluster     // in the order of the text
	width    float32
}

type placedGlyph struct {
	shape *shape
	at    Point // from the start of the baseline, with y down
}

// cluster is a piece of text that cannot be split.
type cluster struct {
	start int // in bytes
	width float32
}

type lineKey struct {
	text string
	font Font
}

type shapeKey struct {
	face  *font.Face
	glyph font.GID
}

// maxLines bounds each cache of text. No frame shows nearly as many.
const maxLines = 4096

func (f *fonts) line(text string, face Font) *line {
	key := lineKey{text, face}
	if set := f.lines[key]; set != nil {
		return set
	}
	if len(f.lines) >= maxLines {
		clear(f.lines)
	}
	var set *line
	if face == Display {
		set, _ = setDisplay(text)
	}
	if set == nil {
		f.primary = f.builtIn[min(face, Bold)]
		set = f.set(text)
	}
	f.lines[key] = set
	return set
}

// shapingSize is large enough that the shaper's rounding does not show.
const shapingSize = fixed.Int26_6(1 << 14)

func ems(length fixed.Int26_6) float32 { return float32(length) / float32(shapingSize) }

// set lays out text in any script and direction.
func (f *fonts) set(text string) *line {
	var starts []int
	var chars []rune
	for start, char := range text {
		if unicode.IsControl(char) || unicode.In(char, unicode.Zl, unicode.Zp) {
			char = ' ' // the shaper takes one paragraph, and panics on two
		}
		starts, chars = append(starts, start), append(chars, char)
	}
	set := &line{}
	for _, run := range f.runs(chars) {
		for i, glyph := range run.Glyphs {
			at := Point{set.width + ems(glyph.XOffset), -ems(glyph.YOffset)}
			set.glyphs = append(set.glyphs, placedGlyph{f.shape(run.Face, glyph.GlyphID), at})
			if i == 0 || glyph.TextIndex() != run.Glyphs[i-1].TextIndex() {
				set.clusters = append(set.clusters, cluster{start: starts[glyph.TextIndex()]})
			}
			set.clusters[len(set.clusters)-1].width += ems(glyph.Advance)
			set.width += ems(glyph.Advance)
		}
	}
	slices.SortFunc(set.clusters, func(a, b cluster) int { return cmp.Compare(a.start, b.start) })
	return set
}

// runs shapes text, and returns its runs of one face and direction from left to right.
func (f *fonts) runs(text []rune) []shaping.Output {
	if len(text) == 0 {
		return nil
	}
	var runs []shaping.Output
	whole := shaping.Input{Text: text, RunEnd: len(text), Direction: di.DirectionLTR, Size: shapingSize}
	for _, part := range f.segmenter.Split(whole, f) {
		runs = append(runs, f.shaper.ShapeNoExtents(part))
	}
	// The wrapper is what puts runs in visual order. It is given room for all on one line.
	const endless = 1 << 24
	config := shaping.WrapConfig{DisableTrailingWhitespaceTrim: true}
	lines, _ := f.wrapper.WrapParagraph(config, endless, text, shaping.NewSliceIterator(runs))
	for _, wrapped := range lines {
		slices.SortFunc(wrapped, func(a, b shaping.Output) int { return cmp.Compare(a.VisualIndex, b.VisualIndex) })
	}
	return slices.Concat(lines...)
}

func (f *fonts) shape(face *font.Face, glyph font.GID) *shape {
	key := shapeKey{face, glyph}
	if f.shapes[key] == nil {
		outline, _ := face.GlyphDataOutline(glyph)
		f.shapes[key] = &shape{parts: [][]font.Segment{outline.Segments}, em: float32(face.Upem())}
	}
	return f.shapes[key]
}
