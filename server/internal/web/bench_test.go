package web

import (
	"bytes"
	"fmt"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tankarena/shared/wire"
)

// BenchmarkViewers times a tenth of a second of a match of 24 tanks, from its simulation until
// every viewer has read it from a loopback socket. Of that, the match itself waits match-ns/op.
func BenchmarkViewers(b *testing.B) {
	for _, viewers := range []int{0, 20, 200} {
		b.Run(fmt.Sprint(viewers), func(b *testing.B) {
			a := newArena("main", "", 0)
			a.play(10 * wire.FrameRate)
			server := httptest.NewServer(Handler(testOptions(a)))
			b.Cleanup(server.Close)
			var unread sync.WaitGroup
			var payload atomic.Int64
			for range viewers {
				go countFrames(watch(b, server.Client(), server.URL, "main"), &payload, &unread)
			}
			for viewers > 0 && !a.watched() {
				time.Sleep(time.Millisecond)
			}

			var inMatch time.Duration
			for b.Loop() {
				unread.Add(viewers)
				start := time.Now()
				a.play(framesPerEdition)
				inMatch += time.Since(start)
				unread.Wait()
			}
			b.ReportMetric(float64(inMatch)/float64(b.N), "match-ns/op")
			b.ReportMetric(float64(payload.Load())/float64(b.N*max(viewers, 1))*wire.FrameRate/framesPerEdition, "B/viewer-s")
		})
	}
}

func countFrames(view liveView, payload *atomic.Int64, unread *sync.WaitGroup) {
	for {
		line, err := view.ReadBytes('\n')
		if err != nil {
			return
		}
		if payload.Add(int64(len(line))); bytes.HasPrefix(line, []byte("event: frame")) {
			unread.Done()
		}
	}
}

func BenchmarkFirstPicture(b *testing.B) {
	w, _ := island()
	for b.Loop() {
		new(pictures).of(w)
	}
}
