package ui

// Prompt is a key and what it does.
type Prompt struct{ Key, Text string }

var (
	keyStyle    = Style{Font: Bold, Size: 12, Color: Night, Align: Centre}
	promptStyle = Style{Size: 14, Color: Snow}
)

const keyHeight, keyGap, promptGap = 20, 7, 18

// KeyWidth returns the width that Key would draw.
func (c *Canvas) KeyWidth(label string) float32 { return max(c.Measure(label, keyStyle)+12, keyHeight) }

// Key draws a key cap with the middle of its left side at a point, and returns its width.
func (c *Canvas) Key(left Point, label string) float32 {
	box := Rect{left[0], left[1] - keyHeight/2, c.KeyWidth(label), keyHeight}
	c.Plate(box, Snow.Fade(0.92))
	c.Text(box.Centre(), label, keyStyle)
	return box.W
}

// PromptsWidth returns the width that Prompts would draw.
func (c *Canvas) PromptsWidth(prompts ...Prompt) (width float32) {
	for _, prompt := range prompts {
		width += c.KeyWidth(prompt.Key) + keyGap + c.Measure(prompt.Text, promptStyle) + promptGap
	}
	return width - promptGap
}

// Prompts draws a row of prompts.
func (c *Canvas) Prompts(anchor Point, align Align, prompts ...Prompt) {
	anchor[0] -= c.PromptsWidth(prompts...) * float32(align) / 2
	for _, prompt := range prompts {
		anchor[0] += c.Key(anchor, prompt.Key) + keyGap
		anchor[0] += c.Text(anchor, prompt.Text, promptStyle) + promptGap
	}
}
