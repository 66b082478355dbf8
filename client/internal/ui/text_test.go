package ui

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"
)

var plain = Style{Size: 20, Color: White}

// sprites returns which parts of the atlas draw a text, from left to right.
func sprites(c *Canvas, text string) (corners []Point) {
	c.Begin(1280, 720, 1)
	c.Text(Point{100, 100}, text, Style{Size: 40})
	for quad := range slices.Chunk(c.Vertices, 4) {
		corners = append(corners, quad[0].UV)
	}
	return corners
}

// settle draws a text until no search for a font is left.
func settle(c *Canvas, text string) {
	sprites(c, text)
	for c.fonts.collect(); c.fonts.found != nil; c.fonts.collect() {
		c.fonts.found <- <-c.fonts.found
	}
}

func TestPlaceholderShowsWhileFontsAreScanned(t *testing.T) {
	c := testCanvas()
	scanned := make(chan struct{})
	c.fonts.find = func(rune) *font.Font { <-scanned; return nil }
	during := sprites(c, "한글")
	if len(during) != 2 || during[0] != during[1] || !slices.Equal(sprites(c, "한글"), during) {
		t.Fatalf("while scanning, drew %v", during)
	}
	close(scanned)
	settle(c, "한글")
	if after := sprites(c, "한글"); !slices.Equal(after, during) {
		t.Errorf("with no font to be had, the placeholder went from %v to %v", during, after)
	}
}

func TestSystemFontsDrawOtherScripts(t *testing.T) {
	c := NewCanvas()
	placeholder := sprites(c, "\U000F0000")[0]
	for _, name := range []string{"한글", "坦克", "אב"} {
		settle(c, name)
		if got := sprites(c, name); len(got) != 2 || got[0] == got[1] || slices.Contains(got, placeholder) {
			t.Errorf("%s is drawn with %v; the placeholder is %v (are Noto CJK and DejaVu installed?)", name, got, placeholder)
		}
	}
	if got := sprites(c, "전"); slices.Contains(got, placeholder) {
		t.Error("a new syllable flickers though its font is loaded")
	}
	if got, want := sprites(c, "אב")[0], sprites(c, "ב")[0]; got != want {
		t.Error("Hebrew does not run from right to left")
	}
}

func TestLongTextBreaksAndShortens(t *testing.T) {
	c := testCanvas()
	const width = 120
	for _, text := range []string{"the quick tank crosses a frozen lake", strings.Repeat("é", 60), strings.Repeat("한", 30)} {
		var joined string
		for rest := text; rest != ""; {
			var head string
			if head, rest = c.Break(rest, plain, width); c.Measure(head, plain) > width {
				t.Errorf("%q is too wide", head)
			}
			joined += head
		}
		if strings.ReplaceAll(joined, " ", "") != strings.ReplaceAll(text, " ", "") {
			t.Errorf("%q became %q", text, joined)
		}
		if got := c.Measure(text, plain.Within(width)); got > width || got < width-2*plain.Size {
			t.Errorf("%q shortened to %v", text, got)
		}
	}
	if head, _ := c.Break("frozen lakeside", plain, width); head != "frozen" {
		t.Errorf("broke at %q", head)
	}
}

func TestFullAtlasStartsAfresh(t *testing.T) {
	c := testCanvas()
	for size := float32(300); !c.Atlas.full; size++ {
		c.Text(Point{}, "MW", Style{Size: size})
	}
	if got := sprites(c, "ok"); len(got) != 2 {
		t.Errorf("the next frame drew %d of 2 glyphs", len(got))
	}
}

// Names and chat come from strangers, and go through shaping, breaking and shortening.
func FuzzText(f *testing.F) {
	for _, seed := range []string{"", " ", "a\nb\u2029c", "e\u0301\u0301\u200d", "abc אבג 123 مرحبا (x)", "\xff\xfe", "👨‍👩‍👧 한"} {
		f.Add(seed, uint8(40))
	}
	c := NewCanvas()
	settle(c, "한אم")
	f.Fuzz(func(t *testing.T, text string, width uint8) {
		if len(text) > 400 {
			return
		}
		c.Begin(1280, 720, 1)
		for face := range Display + 1 {
			style := Style{Font: face, Size: 16}
			c.TextIn(Rect{W: float32(width)}, text, style)
			if head, rest := c.Break(text, style, float32(width)); text != "" && (head == "" || len(head)+len(rest) < len(text)-1) {
				t.Errorf("%q broke into %q and %q", text, head, rest)
			}
		}
	})
}

// BenchmarkFirstKoreanGlyph times a new canvas from asking for a syllable to having drawn it.
// Only the first run in a process reads the font index: use -benchtime 1x, and an empty
// XDG_CACHE_HOME to include the scan.
func BenchmarkFirstKoreanGlyph(b *testing.B) {
	for b.Loop() {
		c := NewCanvas()
		settle(c, "한")
		sprites(c, "한")
	}
}
