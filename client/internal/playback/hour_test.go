package playback

import (
	"math/rand/v2"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/scene"
	"tankarena/client/netplay"
	"tankarena/shared/pilot"
	"tankarena/shared/wire"
	"tankarena/shared/world"
)

// fullMatch records 16 players who never rest and 8 enemies, under the standard rules and rotation.
func fullMatch(t testing.TB, seconds int) (path string, size int64) {
	path = record(t, script{seed: 1, players: 16, style: pilot.Busy, frames: seconds * wire.FrameRate})
	info, err := os.Stat(path)
	must(t, err)
	return path, info.Size()
}

func TestAnHourOfAFullMatchIsUnderTenMegabytes(t *testing.T) {
	path, size := fullMatch(t, sizedSeconds)
	p := open(t, path)
	// The first map is paid for once, however long the match.
	first := int64(len(p.reader.Stream.AppendSetup(nil)))
	hour := first + (size-first)*3600/sizedSeconds
	if t.Logf("%.0f s take %d bytes, with %d marks; an hour takes %d", p.Length(), size, len(p.Marks()), hour); hour >= 10_000_000 {
		t.Error("that is too much")
	}
}

func BenchmarkHourOf16Players(b *testing.B) {
	path, size := fullMatch(b, 3600)
	var view netplay.View
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			p, err := Open(path)
			must(b, err)
			p.View(&view, 0)
			p.Close()
		}
		b.ReportMetric(float64(size)/1e6, "MB")
	})
	p, random, s := open(b, path), rand.New(rand.NewPCG(1, 1)), scene.New()
	for _, c := range []struct {
		name string
		then func()
	}{
		{"seek", func() { p.View(&view, 0) }},
		{"seek with snow trails", func() { show(p, s, &view, mgl32.Vec3{world.Size / 2, 200, world.Size / 2}, 0) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				p.Seek(random.Float64() * p.Length())
				c.then()
			}
			must(b, p.Err())
		})
	}
}
