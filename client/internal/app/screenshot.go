package app

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// screenshots saves pictures of the window without holding up a frame.
type screenshots struct {
	wanted bool // of the next frame
	saving sync.WaitGroup
	result atomic.Pointer[toast] // of the latest, until it is shown
}

func (s *screenshots) save(picture image.Image, folder string) {
	s.wanted = false
	path := filepath.Join(folder, time.Now().Format("2006-01-02_15-04-05.000")+".png")
	s.saving.Go(func() {
		var result toast
		if err := writePicture(path, picture); err != nil {
			result.warn(err)
		} else {
			result.say("Saved " + path)
		}
		s.result.Store(&result)
	})
}

func (s *screenshots) report(to *toast) {
	if result := s.result.Swap(nil); result != nil {
		*to = *result
	}
}

// writePicture saves a PNG file, unless the name asks for JPEG.
func writePicture(path string, picture image.Image) (err error) {
	var file bytes.Buffer
	switch strings.ToLower(filepath.Ext(path)) {
	case ".jpg", ".jpeg":
		err = jpeg.Encode(&file, picture, &jpeg.Options{Quality: 92})
	default:
		err = png.Encode(&file, picture)
	}
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err == nil {
		err = os.WriteFile(path, file.Bytes(), 0o666)
	}
	if err != nil {
		return fmt.Errorf("the picture was not saved: %w", err)
	}
	return nil
}
