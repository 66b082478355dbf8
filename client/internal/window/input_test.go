package window

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/input"
)

func TestButtonsAreNumberedAsInGLFW(t *testing.T) {
	for name, number := range map[string]int{
		"W": int(glfw.KeyW), "Space": int(glfw.KeySpace), "Esc": int(glfw.KeyEscape), "End": int(glfw.KeyEnd),
		"F12": int(glfw.KeyF12), "Pause": int(glfw.KeyPause), "Num Enter": int(glfw.KeyKPEnter),
		"World 2": int(glfw.KeyWorld2), "Ctrl": int(glfw.KeyLeftControl), "Menu": int(glfw.KeyLast),
		"Mouse 8":   int(input.MouseLeft) + int(glfw.MouseButtonLast),
		"Pad Start": int(input.PadA) + int(glfw.ButtonStart), "Pad Left": int(input.PadA) + int(glfw.ButtonLast),
	} {
		if got := input.Button(number).String(); got != name {
			t.Errorf("button %d is called %q, want %q", number, got, name)
		}
	}
}

func TestCursorIsInPixelsOnDenseScreens(t *testing.T) {
	for pixels, want := range map[int]mgl32.Vec2{1280: {100, 50}, 1920: {150, 75}, 2560: {200, 100}} {
		if got := toPixels(100, 50, 1280, pixels); got != want {
			t.Errorf("%d pixels wide: cursor at %v, want %v", pixels, got, want)
		}
	}
	if got := toPixels(100, 50, 0, 0); got != (mgl32.Vec2{}) {
		t.Errorf("minimised: cursor at %v", got)
	}
}
