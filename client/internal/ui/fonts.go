package ui

import (
	"bytes"
	"io"
	"log"
	"os"
	"path/filepath"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
)

// Font is one of the game's faces. Each falls back on the system's fonts.
type Font int

const (
	Regular Font = iota
	Bold
	Display // capitals for headings and figures; Bold stands in for text that it lacks a letter of
)

// fonts lays text out. Looking for a system font can take seconds, so that happens
// on another goroutine, and a placeholder shows meanwhile.
type fonts struct {
	builtIn  [Display]*font.Face
	primary  *font.Face   // for the text being shaped
	fallback []*font.Face // found so far

	find    func(rune) *font.Font // slow; nil if no font has the character
	missing []rune                // waiting to be looked for
	asked   map[rune]bool
	found   chan *font.Font // not nil while a search runs

	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
	wrapper   shaping.LineWrapper
	shapes    map[shapeKey]*shape
	lines     map[lineKey]*line
}

func newFonts(find func(rune) *font.Font) *fonts {
	f := &fonts{find: find, asked: map[rune]bool{}, shapes: map[shapeKey]*shape{}, lines: map[lineKey]*line{}}
	for i, file := range [][]byte{Regular: gomedium.TTF, Bold: gobold.TTF} {
		face, err := font.ParseTTF(bytes.NewReader(file))
		if err != nil {
			panic(err) // the files are part of the program
		}
		f.builtIn[i] = face
	}
	return f
}

// ResolveFace gives the shaper a face for a character, without ever waiting for one.
func (f *fonts) ResolveFace(char rune) *font.Face {
	if _, ok := f.primary.NominalGlyph(char); ok {
		return f.primary
	}
	if face := f.fallbackFor(char); face != nil {
		return face
	}
	if !f.asked[char] {
		f.asked[char], f.missing = true, append(f.missing, char)
	}
	return f.primary // whose glyph for a missing character is the placeholder
}

func (f *fonts) fallbackFor(char rune) *font.Face {
	for _, face := range f.fallback {
		if draws(face, char) {
			return face
		}
	}
	return nil
}

// draws reports whether a face has an outline for a character. A colour emoji font has none.
func draws(face *font.Face, char rune) bool {
	glyph, ok := face.NominalGlyph(char)
	if ok {
		_, ok = face.GlyphDataOutline(glyph)
	}
	return ok
}

// collect takes in a font that has been found, and starts the next search.
func (f *fonts) collect() {
	select {
	case found := <-f.found:
		if f.found = nil; found != nil {
			f.fallback = append(f.fallback, font.NewFace(found))
			clear(f.lines)
		}
	default:
	}
	for f.found == nil && len(f.missing) > 0 {
		char := f.missing[0]
		if f.missing = f.missing[1:]; f.fallbackFor(char) == nil {
			result := make(chan *font.Font, 1)
			f.found = result
			go func() { result <- f.find(char) }()
		}
	}
}

// findSystemFont returns a search of the system's fonts, which scans them on its first use.
func findSystemFont() func(rune) *font.Font {
	system := sync.OnceValue(func() *fontscan.FontMap {
		installed := fontscan.NewFontMap(log.New(io.Discard, "", 0))
		if cache, err := os.UserCacheDir(); err == nil {
			// After a failure the map is empty, and placeholders stay.
			_ = installed.UseSystemFonts(filepath.Join(cache, "tankarena"))
		}
		// One font often holds Korean, Chinese and Japanese, in the style of one of them.
		installed.SetQuery(fontscan.Query{Aspect: font.Aspect{Weight: font.WeightSemibold}, Families: []string{
			"Noto Sans CJK KR", "Malgun Gothic", "Apple SD Gothic Neo", fontscan.SansSerif,
		}})
		return installed
	})
	return func(char rune) *font.Font {
		system().SetScript(language.LookupScript(char))
		if face := system().ResolveFace(char); face != nil && draws(face, char) {
			return face.Font
		}
		return nil
	}
}
