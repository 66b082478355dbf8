// Package window opens the game's window with an OpenGL 4.1 core context, and reads
// its input. Call it from the main goroutine alone.
package window

import (
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"runtime"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"tankarena/client/internal/input"
)

// GLFW wants the thread that the process started on.
func init() { runtime.LockOSThread() }

var (
	errNoDisplay = errors.New("there is no display to open a window on: start the game from a desktop, or set DISPLAY")
	errOldOpenGL = errors.New("the game needs OpenGL 4.1, which this graphics driver does not offer")
)

// Options say how a window starts.
type Options struct {
	Width, Height int
	// InPixels takes the size as the framebuffer's. Otherwise it grows on a dense screen.
	InPixels bool
	Hidden   bool
}

// Window is the one window of the process.
type Window struct {
	native   *glfw.Window
	input    input.State
	labels   map[input.Button]string
	windowed image.Rectangle // where to come back to from full screen

	// As last reported: asking takes a round trip to the display.
	pixels    image.Point
	width     int // in window coordinates
	minimised bool

	captured     bool
	entered      bool    // the cursor has just come into the window
	lastX, lastY float64 // the cursor, in window coordinates
}

// Open makes a window and makes its context current, with vsync off.
func Open(options Options) (*Window, error) {
	// The binding logs GLFW's platform errors instead of returning them; ours say it better.
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)

	if !connect() {
		return nil, errNoDisplay
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.DepthBits, 0) // the world is drawn off screen
	glfw.WindowHint(glfw.StencilBits, 0)
	glfw.WindowHint(glfw.Visible, flag(!options.Hidden))
	glfw.WindowHint(glfw.ScaleToMonitor, flag(!options.InPixels))
	glfw.WindowHint(glfw.CocoaRetinaFramebuffer, flag(!options.InPixels))
	glfw.WindowHintString(glfw.X11ClassName, "tankarena")
	glfw.WindowHintString(glfw.X11InstanceName, "tankarena")
	native, _ := glfw.CreateWindow(options.Width, options.Height, "Tank Arena", nil, nil)
	if native == nil { // with or without an error
		glfw.Terminate()
		return nil, errOldOpenGL
	}
	native.MakeContextCurrent()
	if err := gl.Init(); err != nil {
		glfw.Terminate()
		return nil, fmt.Errorf("%w (it lacks %w)", errOldOpenGL, err)
	}
	w := &Window{native: native, labels: map[input.Button]string{}}
	w.SetVSync(false)
	w.followSize()
	w.listen()
	return w, nil
}

func (w *Window) followSize() {
	w.pixels = image.Pt(w.native.GetFramebufferSize())
	w.width, _ = w.native.GetSize()
	w.native.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) { w.pixels = image.Pt(width, height) })
	w.native.SetSizeCallback(func(_ *glfw.Window, width, _ int) { w.width = width })
	w.native.SetIconifyCallback(func(_ *glfw.Window, minimised bool) { w.minimised = minimised })
}

// connect starts GLFW. Without a display Init still returns nil, and the next call panics.
func connect() (ok bool) {
	defer func() { ok = recover() == nil && ok }()
	err := glfw.Init()
	glfw.GetPrimaryMonitor()
	return err == nil
}

func flag(on bool) int {
	if on {
		return glfw.True
	}
	return glfw.False
}

// Close destroys the window and its context.
func (w *Window) Close() { glfw.Terminate() }

// Closing reports whether the player has asked to close the window.
func (w *Window) Closing() bool { return w.native.ShouldClose() }

// Size returns the framebuffer's size in pixels. Either may be 0 while the window is minimised.
func (w *Window) Size() (width, height int) { return w.pixels.X, w.pixels.Y }

// Minimised reports whether the window is put away.
func (w *Window) Minimised() bool { return w.minimised }

// Swap shows what has been drawn.
func (w *Window) Swap() { w.native.SwapBuffers() }

// Finish waits until the GPU has done all that it was given.
func (w *Window) Finish() { gl.Finish() }

// SetVSync says whether Swap waits for the screen.
func (w *Window) SetVSync(on bool) { glfw.SwapInterval(flag(on)) }

// SetIcon gives the window its icon, on systems where windows have one.
func (w *Window) SetIcon(icon image.Image) {
	if runtime.GOOS != "darwin" {
		w.native.SetIcon([]image.Image{icon})
	}
}

// FullScreen reports whether the window fills a screen.
func (w *Window) FullScreen() bool { return w.native.GetMonitor() != nil }

// SetFullScreen fills the primary screen in its current mode, or goes back to a window.
func (w *Window) SetFullScreen(on bool) {
	monitor := glfw.GetPrimaryMonitor()
	if monitor == nil || on == w.FullScreen() {
		return
	}
	if !on {
		w.native.SetMonitor(nil, w.windowed.Min.X, w.windowed.Min.Y, w.windowed.Dx(), w.windowed.Dy(), glfw.DontCare)
		return
	}
	x, y := w.native.GetPos()
	width, height := w.native.GetSize()
	w.windowed = image.Rect(x, y, x+width, y+height)
	mode := monitor.GetVideoMode()
	w.native.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
}

// Attach makes the context current on the calling thread, which must be locked.
// It and Detach may be called from any goroutine.
func (w *Window) Attach() { w.native.MakeContextCurrent() }

// Detach frees the context for another thread.
func (w *Window) Detach() { glfw.DetachCurrentContext() }
