package playback

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/client/internal/camera"
	"tankarena/client/netplay"
	"tankarena/shared/maps"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
	"tankarena/shared/world"
)

// onScreen reports whether a viewer can make out a tank at a place: it is in a 1280×720
// picture, at least 24 pixels long, and not behind the ground.
func onScreen(cam camera.Camera, w *world.World, at mgl32.Vec3) bool {
	centre := at.Add(mgl32.Vec3{0, tank.Height / 2, 0})
	screen := cam.Screen(1280, 720)
	if cam.Dimension != world.Arena || !screen.Shows(centre) || screen.Scale(centre)*tank.Length < 24 {
		return false
	}
	path := centre.Sub(cam.Eye)
	for along := float32(0); along < path.Len(); along += 2 {
		if w.Ground.Buries(cam.Eye.Add(path.Normalize().Mul(along))) {
			return false
		}
	}
	return true
}

// broadcast is a tally of the director's work.
type broadcast struct {
	kills, shown, withShooter int
	frames, subjectShown      int
	shots                     []float32 // seconds from cut to cut
	pans                      []float32 // degrees per second, between cuts
}

// watch shows a replay to the director as it would come live: it sees nothing ahead.
func (b *broadcast) watch(t *testing.T, p *Player) {
	const dt, warning = 1.0 / wire.FrameRate, 8 // a kill counts only in a shot at least this many frames old
	var rig camera.Rig
	var view netplay.View
	var last camera.Camera
	for age := 0; !p.Paused(); age++ {
		p.View(&view, dt)
		must(t, p.Err())
		cam, w := rig.Update(&view, camera.Controls{}, dt), view.Setup.World
		if cam.Dimension == world.Arena && (cam.Eye[1] < world.HighWater || w.Ground.Buries(cam.Eye)) {
			t.Fatalf("at tick %v the eye is under ground or water, at %v", view.Tick, cam.Eye)
		}
		if cam.Eye.Sub(last.Eye).Len() > 12 {
			b.shots, age = append(b.shots, float32(age)*dt), 0
		} else {
			b.pans = append(b.pans, mgl32.RadToDeg(cam.Forward().Sub(last.Forward()).Len())/dt)
		}
		last = cam
		if subject := view.Tank(rig.Subject()); subject != nil && cam.Dimension == world.Arena {
			b.frames++
			b.subjectShown += count(onScreen(cam, w, subject.Pose.Position))
		}
		for _, event := range view.Events {
			if event.Kind == netplay.Destroyed {
				shown := age >= warning && onScreen(cam, w, event.Position)
				b.kills++
				b.shown += count(shown)
				b.withShooter += count(shown && onScreen(cam, w, view.Tank(event.Tank).Pose.Position))
			}
		}
	}
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

func percentile(values []float32, share float32) float32 {
	slices.Sort(values)
	return values[int(share*float32(len(values)))]
}

func TestDirectorShowsTheKills(t *testing.T) {
	for name, s := range directed {
		t.Run(name, func(t *testing.T) {
			var b broadcast
			for seed := range uint64(directedMatches) {
				s.maps, s.seed, s.players, s.frames = []string{maps.Names[seed%3]}, seed, 4, directedSeconds*wire.FrameRate
				b.watch(t, open(t, record(t, s)))
			}
			t.Logf("%d of %d kills on screen (%.1f%%), %d with the shooter; the subject is in %.1f%% of frames",
				b.shown, b.kills, 100*float32(b.shown)/float32(b.kills), b.withShooter, 100*float32(b.subjectShown)/float32(b.frames))
			t.Logf("%d shots: median %.1f s, a tenth under %.1f s; 99%% of the time it pans under %.0f°/s",
				len(b.shots), percentile(b.shots, 0.5), percentile(b.shots, 0.1), percentile(b.pans, 0.99))
			if b.kills < 40 || b.shown*100 < b.kills*80 || b.subjectShown*100 < b.frames*95 {
				t.Error("too little is on screen")
			}
			if percentile(b.shots, 0.5) < 2.5 || percentile(b.shots, 0.1) < 0.95 || percentile(b.pans, 0.99) > 90 {
				t.Error("the picture is too restless")
			}
		})
	}
}
