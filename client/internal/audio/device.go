package audio

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/ebitengine/oto/v3"

	"tankarena/assets/sounds"
)

const (
	deviceBuffer = 24 * time.Millisecond

	// oto pads with silence when the device takes more at once than is mixed ahead,
	// and ALSA's software mixer takes 1,024 frames whatever it was asked for.
	aheadFrames = 1536
)

// New returns at once, and opens the sound device and makes the sounds in the background.
// Without a device it logs one line and stays silent. oto allows one call in a process.
func New() *Mixer {
	m := newMixer()
	ctx, stop := context.WithCancel(context.Background())
	m.stop = stop
	go func() {
		if m.feedDevice(ctx) != nil {
			fmt.Fprintln(os.Stderr, "tankarena: playing without sound, because no sound device works")
		}
	}()
	return m
}

// Close ends the sound for good.
func (m *Mixer) Close() { m.stop() }

func (m *Mixer) feedDevice(ctx context.Context) error {
	quietDriver()
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate:   sounds.Rate,
		ChannelCount: 2,
		Format:       oto.FormatFloat32LE,
		BufferSize:   deviceBuffer,

		ApplicationName: "Tank Arena", // in the desktop's volume control
	})
	if err != nil {
		return err
	}
	<-ready
	if err := device.Err(); err != nil {
		return err
	}
	m.setBank(sounds.NewBank())
	defer m.setBank(nil)

	player := device.NewPlayer(&stream{mixer: m})
	player.SetBufferSize(aheadFrames * frameBytes)
	player.Play()
	defer player.Pause() // this also keeps the player from the garbage collector, which would close it

	// oto tells of an unplugged device only when asked.
	for check := time.Tick(time.Second); device.Err() == nil; {
		select {
		case <-ctx.Done():
			return nil
		case <-check:
		}
	}
	return device.Err()
}
