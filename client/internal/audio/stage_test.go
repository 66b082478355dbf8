package audio

import (
	"encoding/binary"
	"io"
	"math"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/assets/sounds"
	"tankarena/client/internal/camera"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/tank"
)

var testBank = sync.OnceValue(sounds.NewBank)

// Places around a camera at the origin, which faces +z and has +x on its left.
var (
	ahead  = mgl32.Vec3{0, 0, 40}
	onLeft = mgl32.Vec3{40, 0, 0}
)

// stage runs a mixer as the game does, with a recorder where the device would be.
type stage struct {
	*Mixer
	view   netplay.View
	cam    camera.Camera
	device stream
}

func newStage() *stage {
	s := &stage{Mixer: newMixer()}
	s.setBank(testBank())
	s.SetVolumes(Volumes{1, 1, 1})
	s.device.mixer = s.Mixer
	s.view.Setup = &game.Setup{Tuning: tank.DefaultTuning()}
	s.Update(&s.view, s.cam)
	return s
}

// addTank returns a pointer that is good until the next call.
func (s *stage) addTank(position mgl32.Vec3, speed int32) *netplay.Tank {
	var t netplay.Tank
	t.ID, t.Pose.Position = game.TankID(len(s.view.Tanks)+1), position
	t.Tank = tank.State{Health: 100, Speed: speed * tank.SpeedSteps}
	s.view.Tanks = append(s.view.Tanks, t)
	return &s.view.Tanks[len(s.view.Tanks)-1]
}

func (s *stage) happen(event netplay.Event) *stage {
	s.view.Events = append(s.view.Events, event)
	return s
}

func shotAt(position mgl32.Vec3) netplay.Event {
	return netplay.Event{Kind: netplay.Fired, Position: position}
}

// run shows frames at 60 a second, and returns what was heard.
func (s *stage) run(seconds float64) (heard recording) {
	for range int(math.Round(seconds * 60)) {
		s.Update(&s.view, s.cam)
		s.view.Events, s.view.Skipped = s.view.Events[:0], false
		heard = append(heard, listen(&s.device, sounds.Rate/60)...)
	}
	return heard
}

type recording [][2]float32

// listen returns fewer frames if the source ends.
func listen(source io.Reader, frames int) recording {
	data := make([]byte, frames*frameBytes)
	n, _ := io.ReadFull(source, data)
	heard := make(recording, n/frameBytes)
	for i := range 2 * len(heard) {
		heard[i/2][i%2] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return heard
}

// levels returns each ear's root mean square.
func (r recording) levels() (left, right float64) {
	for _, frame := range r {
		left, right = left+float64(frame[0]*frame[0]), right+float64(frame[1]*frame[1])
	}
	return math.Sqrt(left / float64(len(r))), math.Sqrt(right / float64(len(r)))
}

func (r recording) level() float64 { return math.Hypot(r.levels()) }

func (r recording) peak() (peak float32) {
	for _, frame := range r {
		peak = max(peak, mgl32.Abs(frame[0]), mgl32.Abs(frame[1]))
	}
	return peak
}

// steps returns the differences between samples, in which high notes and clicks stand out.
func (r recording) steps() recording {
	steps := make(recording, len(r)-1)
	for i := range steps {
		steps[i] = [2]float32{r[i+1][0] - r[i][0], r[i+1][1] - r[i][1]}
	}
	return steps
}

// brightness is the pitch in Hz of a sine whose steps are as large for its level.
func (r recording) brightness() float64 {
	return r.steps().level() / r.level() * sounds.Rate / (2 * math.Pi)
}

// save writes a WAV file of floats, which `go test -artifacts` keeps.
func (r recording) save(t *testing.T, name string) {
	t.Helper()
	const ieeeFloat, channels, bits = 3, 2, 32
	size := uint32(len(r) * frameBytes)
	var file []byte
	for _, part := range []any{
		[]byte("RIFF"), 38 + size, []byte("WAVEfmt "), uint32(18), []uint16{ieeeFloat, channels},
		[]uint32{sounds.Rate, sounds.Rate * frameBytes}, []uint16{frameBytes, bits, 0}, []byte("data"), size, [][2]float32(r),
	} {
		var err error
		if file, err = binary.Append(file, binary.LittleEndian, part); err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(t.ArtifactDir(), name+".wav")
	if err := os.WriteFile(path, file, 0o644); err != nil {
		t.Fatal(err)
	}
}
