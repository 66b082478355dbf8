package ui

import (
	"image"
	"math"
	"strconv"
	"strings"
)

// Align says which part of a line is at its anchor.
type Align int

const (
	Left Align = iota
	Centre
	Right
)

// Style is how text looks.
type Style struct {
	Font     Font
	Size     float32 // of an em
	Color    Color
	Align    Align
	Halo     bool    // a dark glow, for text straight over the world
	MaxWidth float32 // longer text ends in an ellipsis; 0 is no limit
}

// In returns the style in another colour.
func (s Style) In(color Color) Style {
	s.Color = color
	return s
}

// To returns the style with another alignment.
func (s Style) To(align Align) Style {
	s.Align = align
	return s
}

// Within returns the style with another MaxWidth.
func (s Style) Within(width float32) Style {
	s.MaxWidth = width
	return s
}

// capHeight is the height of capitals, in ems.
const capHeight = 0.72

// Text draws one line and returns its width. The anchor is level with the middle of its capitals.
func (c *Canvas) Text(anchor Point, text string, style Style) float32 {
	set := c.fitted(text, style)
	pixels := round(style.Size*c.Scale*2) / 2
	pen := c.pixel(anchor).Add(Point{-set.width * pixels * float32(style.Align) / 2, capHeight * pixels / 2})
	if c.OnText != nil {
		c.OnText(text, Rect{pen[0] / c.Scale, pen[1]/c.Scale - capHeight*style.Size, set.width * style.Size, capHeight * style.Size})
	}
	if style.Halo {
		c.glyphs(set, snap(pen), pixels, true, Night.Fade(0.8*float32(style.Color.A)/255))
	}
	c.glyphs(set, snap(pen), pixels, false, style.Color)
	return set.width * style.Size
}

// TextIn draws one line within a box, midway down it, and returns its width.
func (c *Canvas) TextIn(box Rect, text string, style Style) float32 {
	return c.Text(box.At(float32(style.Align)/2, 0.5), text, style.Within(max(box.W, 1)))
}

// Measure returns the width that Text would draw.
func (c *Canvas) Measure(text string, style Style) float32 {
	return c.fitted(text, style).width * style.Size
}

// Break splits text after as many words as fit a width, or within a word that is too long by itself.
func (c *Canvas) Break(text string, style Style, width float32) (head, rest string) {
	end := c.fonts.line(text, style.Font).fit(width/style.Size, len(text))
	if end < len(text) {
		if space := strings.LastIndexByte(text[:end+1], ' '); space > 0 {
			return text[:space], text[space+1:]
		}
	}
	return text[:end], text[end:]
}

// leading is the distance between lines, in ems.
const leading = 1.4

// Paragraph draws text from the top of a box, on as many lines as it needs, and returns its height.
func (c *Canvas) Paragraph(box Rect, text string, style Style) float32 {
	top := box.Y
	for text != "" {
		var head string
		head, text = c.Break(text, style, box.W)
		c.Text(box.CutTop(style.Size*leading).At(float32(style.Align)/2, 0.5), head, style)
	}
	return box.Y - top
}

// ParagraphHeight returns what Paragraph would.
func (c *Canvas) ParagraphHeight(text string, style Style, width float32) (height float32) {
	for ; text != ""; height += style.Size * leading {
		_, text = c.Break(text, style, width)
	}
	return height
}

func (c *Canvas) fitted(text string, style Style) *line {
	set := c.fonts.line(text, style.Font)
	const slack = 0.01 // so that text fits the width that it was measured at
	if style.MaxWidth == 0 || set.width*style.Size <= style.MaxWidth+slack {
		return set
	}
	ellipsis := "…"
	if style.Font == Display {
		ellipsis = "..."
	}
	room := style.MaxWidth/style.Size - c.fonts.line(ellipsis, style.Font).width
	return c.fonts.line(c.Join(text[:set.fit(room, len(text))], ellipsis), style.Font)
}

// fit returns how many of the text's bytes fit a width in ems: at least its first cluster.
func (l *line) fit(width float32, length int) int {
	for _, piece := range l.clusters {
		if width -= piece.width; width < 0 && piece.start > 0 {
			return piece.start
		}
	}
	return length
}

func (c *Canvas) glyphs(set *line, pen Point, pixels float32, halo bool, color Color) {
	// Small letters are placed to a third of a pixel, or their spacing would look uneven.
	phases := float32(1)
	if pixels < 28 && !halo {
		phases = 3
	}
	ink := c.ink(color)
	for _, glyph := range set.glyphs {
		steps := round(glyph.at[0] * pixels * phases)
		x := float32(math.Floor(float64(steps / phases)))
		sprite := c.Atlas.sprite(spriteKey{glyph.shape, pixels, (steps - x*phases) / phases, halo})
		if sprite.area.Empty() {
			continue
		}
		move := pen.Add(Point{x, round(glyph.at[1] * pixels)}).Add(pointOf(sprite.offset.Sub(sprite.area.Min)))
		low, size := pointOf(sprite.area.Min), pointOf(sprite.area.Size())
		var vertices [4]Vertex
		for i, texel := range (Rect{low[0], low[1], size[0], size[1]}).corners() {
			vertices[i] = Vertex{texel.Add(move), texel.Mul(1.0 / AtlasSide), ink}
		}
		c.quad(nil, vertices)
	}
}

func pointOf(p image.Point) Point { return Point{float32(p.X), float32(p.Y)} }

// words makes strings that cost no allocation from their second frame on.
type words struct {
	buffer []byte
	known  map[string]string
}

func (w *words) keep(text []byte) string {
	w.buffer = text[:0]
	if kept, ok := w.known[string(text)]; ok {
		return kept
	}
	if w.known == nil || len(w.known) >= maxLines {
		w.known = map[string]string{}
	}
	kept := string(text)
	w.known[kept] = kept
	return kept
}

// Join returns the parts as one string. Like Int, Float and Clock, it allocates only for one that is new.
func (c *Canvas) Join(parts ...string) string {
	text := c.words.buffer
	for _, part := range parts {
		text = append(text, part...)
	}
	return c.words.keep(text)
}

// Int returns a number in digits.
func (c *Canvas) Int(n int) string {
	return c.words.keep(strconv.AppendInt(c.words.buffer, int64(n), 10))
}

// Float returns a number with so many decimals; -1 gives as few as it needs.
func (c *Canvas) Float(v float32, decimals int) string {
	return c.words.keep(strconv.AppendFloat(c.words.buffer, float64(v), 'f', decimals, 32))
}

// Clock returns a time as minutes and seconds.
func (c *Canvas) Clock(seconds int) string {
	seconds = max(seconds, 0)
	return c.Join(c.Int(seconds/60), ":", c.Int(seconds%60/10), c.Int(seconds%10))
}

// Sentence gives a message in the style of an error its capital and its full stop.
// One that starts with a file name or an address keeps that as it is.
func Sentence(message string) string {
	first, _, _ := strings.Cut(message, " ")
	if first != "" && !strings.ContainsFunc(first, func(r rune) bool { return r < 'a' || r > 'z' }) {
		message = strings.ToUpper(message[:1]) + message[1:]
	}
	return strings.TrimSuffix(message, ".") + "."
}
