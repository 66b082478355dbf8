package audio

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/assets/sounds"
	"tankarena/client/netplay"
	"tankarena/shared/game"
	"tankarena/shared/world"
)

func TestSoundsComeFromTheirSideOfTheScreen(t *testing.T) {
	for _, yaw := range []float32{0, 1, 2.5, -2} {
		for _, position := range []mgl32.Vec3{{25, 0, 30}, {-25, 0, 30}} {
			s := newStage()
			s.cam.Yaw, s.cam.Zoom = yaw, 0.5
			position = mgl32.Rotate3DY(yaw).Mul3x1(position)
			pixel, _ := s.cam.Project(position, 1280, 720)
			near, far := s.happen(shotAt(position)).run(0.1).levels()
			if pixel.X() > 640 {
				near, far = far, near
			}
			if near < 2*far {
				t.Errorf("yaw %v, drawn at x=%.0f: that side's ear gets %.3f and the other %.3f", yaw, pixel.X(), near, far)
			}
		}
	}
}

func TestASoundStaysPutWhenTheListenerTurns(t *testing.T) {
	s := newStage().happen(shotAt(onLeft))
	s.run(0.05)
	s.cam.Yaw = math.Pi
	s.run(0.1)
	if left, right := s.run(0.1).levels(); right < 2*left {
		t.Errorf("after turning round, left gets %.3f and right %.3f", left, right)
	}
}

func TestFarIsQuieterAndDuller(t *testing.T) {
	nearer := newStage().happen(shotAt(ahead)).run(0.2)
	for _, distance := range []float32{100, 300, 900} {
		heard := newStage().happen(shotAt(mgl32.Vec3{0, 0, distance})).run(0.2)
		if heard.level() == 0 || heard.level() > 0.7*nearer.level() || heard.brightness() >= nearer.brightness() {
			t.Errorf("at %v: level %.3f and %.0f Hz, after %.3f and %.0f Hz",
				distance, heard.level(), heard.brightness(), nearer.level(), nearer.brightness())
		}
		nearer = heard
	}
}

func TestOnlyTheListenersDimensionIsHeard(t *testing.T) {
	s := newStage()
	s.cam.Dimension = world.Mirror
	s.addTank(ahead, 30)
	if level := s.happen(shotAt(ahead)).run(0.1).level(); level != 0 {
		t.Errorf("the arena is heard in the mirror room at %v", level)
	}
	s.view.Tanks[0].Tank.Dimension = world.Mirror
	if s.run(0.1).level() == 0 {
		t.Error("an engine in the mirror room is not heard there")
	}
}

func TestEnginePitchFollowsSpeed(t *testing.T) {
	pitch := func(speed int32) float64 {
		s := newStage()
		s.addTank(ahead, speed).Tank.Altitude = 1 // in the air, without the treads
		s.run(0.7)
		return s.run(0.5).brightness()
	}
	idle, half, full, reverse := pitch(0), pitch(15), pitch(30), pitch(-15)
	if half < 1.3*idle || full < 1.2*half || reverse != half {
		t.Errorf("pitch in Hz: %.0f at idle, %.0f at half speed, %.0f in reverse, %.0f at full", idle, half, reverse, full)
	}
}

func TestEnginesStop(t *testing.T) {
	for name, stop := range map[string]func(*stage){
		"destroyed":    func(s *stage) { s.view.Tanks[0].Tank.Health = 0; s.run(0.2) },
		"in the menu":  func(s *stage) { s.view = netplay.View{}; s.run(0.2) },
		"not drawn":    func(s *stage) { listen(&s.device, sounds.Rate*3/4) },
		"turned down":  func(s *stage) { s.SetVolumes(Volumes{Master: 1, Effects: 1}); s.run(0.2) },
		"out of reach": func(s *stage) { s.cam.Eye[0] = 500; s.run(0.2) },
	} {
		s := newStage()
		s.addTank(ahead, 30)
		before := s.run(0.1).level()
		stop(s)
		if after := listen(&s.device, 1000).level(); before == 0 || after != 0 {
			t.Errorf("%s: the level went from %v to %v", name, before, after)
		}
	}
}

func TestVolumes(t *testing.T) {
	shot := func(v Volumes) float64 {
		s := newStage()
		s.SetVolumes(v)
		return s.happen(shotAt(ahead)).run(0.1).level()
	}
	full := shot(Volumes{1, 1, 1})
	for volumes, want := range map[Volumes]float64{
		{0.5, 1, 1}: 0.25, {1, 0.5, 1}: 0.25, {1, 1, 0}: 1, {0, 1, 1}: 0, {1, 0, 1}: 0,
		{7, 7, 7}: 1, {-1, 1, 1}: 0, {float32(math.NaN()), 1, 1}: 0,
	} {
		if got := shot(volumes) / full; !(math.Abs(got-want) < 0.01) {
			t.Errorf("%+v gives a shot %.3f of its level, want %v", volumes, got, want)
		}
	}
}

func TestPauseIsSilentAndSoundsResume(t *testing.T) {
	s := newStage()
	s.addTank(ahead, 30)
	s.happen(netplay.Event{Kind: netplay.Destroyed, Position: onLeft}).run(0.1)
	s.SetPaused(true)
	s.run(0.2)
	if level := s.run(3).level(); level != 0 {
		t.Errorf("the pause has level %v", level)
	}
	if s.Click(); s.run(0.1).level() == 0 {
		t.Error("a click is silent in the pause menu")
	}
	s.SetPaused(false)
	if left, right := s.run(0.2).levels(); left < 2*right || right == 0 {
		t.Errorf("the explosion on the left did not go on: %.3f and %.3f", left, right)
	}
}

func TestAShotIsHeardWithinTwoBlocks(t *testing.T) {
	heard := newStage().happen(shotAt(ahead)).run(0.05)
	if peak := heard[:2*blockFrames].peak(); peak < 0.3 {
		t.Errorf("the first two blocks peak at %v", peak)
	}
}

func (s *stage) playing() (playing []sounds.Sound) {
	for _, e := range s.effects {
		if e.playing && !e.released {
			playing = append(playing, e.sound)
		}
	}
	slices.Sort(playing)
	return playing
}

func TestWhatSoundsForWhat(t *testing.T) {
	const self, other = 1, 2
	event := func(e netplay.Event) func(*stage) { return func(s *stage) { s.happen(e) } }
	strike := func(by game.TankID, surface world.Surface, hurt bool) func(*stage) {
		return event(netplay.Event{Kind: netplay.Struck, Tank: by, Surface: surface, Hurt: hurt})
	}
	win := func(s *stage, winner game.TankID) { s.view.Round = game.Round{NextAt: 1, Winner: winner} }
	type heard = []sounds.Sound
	for name, c := range map[string]struct {
		change func(*stage)
		want   heard
	}{
		"ground":              {strike(self, world.OnGround, false), heard{sounds.GroundHit}},
		"water":               {strike(self, world.OnWater, false), heard{sounds.Splash}},
		"tree":                {strike(self, world.OnTree, false), heard{sounds.TreeHit}},
		"spent shell":         {strike(self, world.Nothing, false), nil},
		"shield":              {strike(self, world.OnTank, false), heard{sounds.Ricochet}},
		"own hit":             {strike(self, world.OnTank, true), heard{sounds.ArmourHit, sounds.HitMark}},
		"another's hit":       {strike(other, world.OnTank, true), heard{sounds.ArmourHit}},
		"kill":                {event(netplay.Event{Kind: netplay.Destroyed}), heard{sounds.Explosion}},
		"chat":                {event(netplay.Event{Kind: netplay.Said}), heard{sounds.Chat}},
		"own portal":          {event(netplay.Event{Kind: netplay.Jumped, Tank: self, Dimension: world.Mirror}), heard{sounds.Portal}},
		"another leaves":      {event(netplay.Event{Kind: netplay.Jumped, Tank: other, Dimension: world.Mirror}), heard{sounds.Portal}},
		"reloaded":            {func(s *stage) { s.view.Tanks[0].Tank.Reload = 0 }, heard{sounds.Reloaded}},
		"died reloading":      {func(s *stage) { s.view.Tanks[0].Tank.Reload, s.view.Tanks[0].Tank.Health = 0, 0 }, nil},
		"won":                 {func(s *stage) { win(s, self) }, heard{sounds.Win}},
		"lost":                {func(s *stage) { win(s, other) }, heard{sounds.Loss}},
		"watched a win":       {func(s *stage) { win(s, other); s.view.Self = game.Nobody }, heard{sounds.Win}},
		"sought past the win": {func(s *stage) { win(s, self); s.view.Skipped = true }, nil},
	} {
		s := newStage()
		s.addTank(ahead, 0).Tank.Reload = 5
		s.addTank(onLeft, 0)
		s.view.Self = self
		s.run(1.0 / 60)
		c.change(s)
		if s.run(0.05); !slices.Equal(s.playing(), c.want) {
			t.Errorf("%s: %v, want %v", name, s.playing(), c.want)
		}
	}
}

// crowd puts 128 driving tanks around the listener.
func crowd(random *rand.Rand) *stage {
	s := newStage()
	for range game.MaxPlayers {
		s.addTank(mgl32.Vec3{random.Float32()*200 - 100, 0, random.Float32()*200 - 100}, 30)
	}
	s.view.Self = 1
	return s
}

func (s *stage) everyTank(kind netplay.EventKind, oneIn int, random *rand.Rand) {
	for _, t := range s.view.Tanks {
		if random.IntN(oneIn) == 0 {
			s.happen(netplay.Event{Kind: kind, Position: t.Pose.Position})
		}
	}
}

func TestAFullMatchNeverClips(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	s := crowd(random)
	heard := s.run(0.3)
	s.everyTank(netplay.Fired, 1, random)
	s.everyTank(netplay.Destroyed, 1, random)
	s.view.Round = game.Round{NextAt: 1, Winner: 1}
	for range 120 {
		heard = append(heard, s.run(1.0/60)...)
		s.everyTank(netplay.Fired, 72, random)
		if playing := s.playing(); len(playing) > maxEffects || !slices.Contains(playing, sounds.Win) {
			t.Fatalf("want at most %d effects, with the win among them: %v", maxEffects, playing)
		}
	}
	heard.save(t, "full-match")
	if peak := heard.peak(); peak > ceiling+1e-6 || peak < 0.8 {
		t.Errorf("the mix peaks at %v, want just under %v", peak, ceiling)
	}
	if loud := slices.DeleteFunc(slices.Clone(heard), func(f [2]float32) bool { return mgl32.Abs(f[0]) < 0.99*ceiling }); len(loud) > len(heard)/500 {
		t.Errorf("%d of %d samples lie at the ceiling, so the peaks are flattened", len(loud), len(heard))
	}
}

// With every clip a pure low note, any large step in the output is the mixer's own.
func TestNoChangeClicks(t *testing.T) {
	var bank sounds.Bank
	for sound := range bank {
		bank[sound] = make([]float32, sounds.Rate)
		for i := range bank[sound] {
			bank[sound][i] = float32(math.Sin(2 * math.Pi * 20 * float64(i) / sounds.Rate))
		}
	}
	random := rand.New(rand.NewPCG(3, 4))
	s := crowd(random)
	s.setBank(&bank)
	changes := []func(){
		func() { s.everyTank(netplay.Fired, 3, random) },
		func() { s.cam.Yaw += math.Pi },
		func() { s.cam.Eye[0] = random.Float32()*200 - 100 },
		func() { s.SetPaused(true) },
		func() { s.SetPaused(false) },
		func() { s.SetVolumes(Volumes{}) },
		func() { s.SetVolumes(Volumes{1, 1, 1}) },
		func() { s.everyTank(netplay.Destroyed, 1, random) },
		func() { s.view.Skipped = true },
		func() { s.cam.Dimension = world.Mirror },
		func() { s.cam.Dimension = world.Arena },
	}
	var heard recording
	for range 3 {
		for _, change := range changes {
			change()
			heard = append(heard, s.run(0.05)...)
		}
	}
	if step := heard.steps().peak(); step > 0.02 || heard.peak() < 0.8 {
		t.Errorf("the mix peaks at %v and steps by up to %v", heard.peak(), step)
	}
}

func TestEverySoundFitsUnderTheCeilingAlone(t *testing.T) {
	for sound := sounds.Shot; sound < sounds.Count; sound++ {
		s := newStage()
		s.play(sound)
		heard := s.run(float64(len(testBank()[sound]))/sounds.Rate + 0.05)
		heard.save(t, sound.String())
		if peak := heard.peak(); peak < 0.1 || peak > 0.99*ceiling || len(s.playing()) != 0 {
			t.Errorf("%v peaks at %v, and leaves %v playing", sound, peak, s.playing())
		}
	}
}

func TestAShotStandsOutFromADrive(t *testing.T) {
	s := newStage()
	s.addTank(ahead, 0)
	heard := s.run(1)
	for speed := range int32(31) {
		s.view.Tanks[0].Tank.Speed = 16 * speed
		heard = append(heard, s.run(1.0/30)...)
	}
	driving := s.run(1)
	firing := s.happen(shotAt(ahead)).run(0.2)
	s.view.Tanks[0].Pose.Afloat = 1
	slices.Concat(heard, driving, firing, s.run(2)).save(t, "drive")
	if decibels := 20 * math.Log10(firing.level()/driving.level()); decibels < 10 || decibels > 20 {
		t.Errorf("a shot is %.1f dB over the engine, want 10 to 20", decibels)
	}
}

// busyFrame returns one sixtieth of a second of a full match, mixing included.
func busyFrame() func() {
	random := rand.New(rand.NewPCG(5, 6))
	s, buffer := crowd(random), make([]byte, blockFrames*frameBytes)
	s.view.Events = make([]netplay.Event, 0, game.MaxPlayers)
	return func() {
		s.view.Events = s.view.Events[:0]
		s.everyTank(netplay.Fired, 36, random)
		s.Update(&s.view, s.cam)
		for left := sounds.Rate / 60 * frameBytes; left > 0; {
			n, _ := s.device.Read(buffer[:min(left, len(buffer))])
			left -= n
		}
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	if allocations := testing.AllocsPerRun(30, busyFrame()); allocations != 0 {
		t.Errorf("%v allocations in a frame", allocations)
	}
}

func BenchmarkFrameOf128Tanks(b *testing.B) {
	frame := busyFrame()
	for b.Loop() {
		frame()
	}
}
