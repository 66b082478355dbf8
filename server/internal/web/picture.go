package web

import (
	"bytes"
	"image/jpeg"
	"net/http"
	"runtime"
	"sync"
	"weak"

	"tankarena/server/internal/feed"
	"tankarena/shared/atlas"
	"tankarena/shared/wire"
	"tankarena/shared/world"
)

const pictureSide = 1024 // pixels

// pictures keeps each map's JPEG for as long as anything else keeps the map.
type pictures struct {
	mu      sync.Mutex // held while one is drawn, so that they never take more than one core
	byWorld sync.Map   // weak.Pointer[world.World] to []byte
}

func (p *pictures) of(w *world.World) []byte {
	key := weak.Make(w)
	p.mu.Lock()
	defer p.mu.Unlock()
	if picture, found := p.byWorld.Load(key); found {
		return picture.([]byte)
	}
	var picture bytes.Buffer
	_ = jpeg.Encode(&picture, atlas.Picture(w, pictureSide), &jpeg.Options{Quality: 92}) // a buffer takes every write
	p.byWorld.Store(key, picture.Bytes())
	runtime.AddCleanup(w, p.byWorld.Delete, any(key))
	return picture.Bytes()
}

func (s *site) servePicture(w http.ResponseWriter, _ *http.Request, channel *feed.Channel) {
	var shown *world.World
	channel.Look(func(stream *wire.Stream) { shown = stream.Setup.World })
	if shown == nil {
		http.Error(w, "The match has nothing to show yet.", http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "image/jpeg")
	_, _ = w.Write(s.pictures.of(shown)) // it fails only if the client has gone
}
