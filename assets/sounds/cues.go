package sounds

import "math"

// Semitones above the D below middle C, which is the key of every tune.
const (
	lowD       = -12
	lowA       = -5
	rootD      = 0
	minorThird = 3
	majorThird = 4
	fifth      = 7
	octave     = 12
)

func pitch(semitones float64) float64 { return 146.83 * math.Exp2(semitones/12) }

// brass adds a chord. Each note has two players, slightly out of tune with each other.
func (s *studio) brass(shape envelope, semitones ...float64) {
	for _, note := range semitones {
		s.add(0.2, horn(pitch(note+0.05)), shape)
		s.add(0.14, horn(pitch(note-0.06)), shape)
	}
}

func (s *studio) drum(level, at float64) {
	s.add(level, sine(glide(120, pitch(lowD), 0.02)), envelope{at: at, rise: 0.002, fall: 0.22})
	s.add(level*0.5, s.rumble(glide(900, 160, 0.03)), envelope{at: at, rise: 0.001, fall: 0.08})
}

func win(s *studio) {
	const beat = 0.14
	for i, note := range []float64{fifth, octave, octave + majorThird} {
		s.brass(envelope{at: beat * float64(i), rise: 0.015, hold: 0.07, fall: 0.025}, note, note-octave)
		s.drum(0.35, beat*float64(i))
	}
	s.brass(envelope{at: 3 * beat, rise: 0.03, hold: 0.8, fall: 0.22}, rootD, fifth, octave+majorThird, octave+fifth, 2*octave)
	s.drum(1.2, 3*beat)
	s.add(0.16, s.hiss(steady(6000), 1), envelope{at: 3 * beat, rise: 0.005, fall: 0.45}) // a cymbal
	s.drive(1.3)
	s.echo(0.22, 0.5)
}

func loss(s *studio) {
	s.brass(envelope{rise: 0.04, hold: 0.24, fall: 0.06}, lowA, fifth)
	s.brass(envelope{at: 0.38, rise: 0.06, hold: 0.45, fall: 0.24}, lowD, rootD, minorThird)
	s.drum(0.8, 0.38)
	s.drive(1.2)
	s.echo(0.22, 0.45)
}

// hitMark is high and dry, to cut through the battle.
func hitMark(s *studio) {
	s.add(0.7, s.hiss(steady(3200), 2), envelope{rise: 0.0005, fall: 0.006})
	s.add(0.6, sine(glide(520, 240, 0.01)), envelope{rise: 0.001, fall: 0.02})
	s.clang(0.4, 1180, 0.002, 0.04)
}

// reloaded is the breech sliding and slamming shut.
func reloaded(s *studio) {
	s.add(0.25, s.hiss(glide(900, 2200, 0.05), 4), envelope{rise: 0.03, fall: 0.012})
	s.clang(0.15, 760, 0, 0.014)
	s.clang(0.5, 430, 0.07, 0.035)
	s.add(0.9, sine(glide(210, 95, 0.012)), envelope{at: 0.07, rise: 0.001, fall: 0.025})
	s.add(0.5, s.hiss(steady(2400), 1.5), envelope{at: 0.07, rise: 0.0005, fall: 0.005})
}

// chat is two soft knocks on a wooden bar.
func chat(s *studio) {
	for i, note := range []float64{octave + fifth, 2 * octave} {
		at := 0.075 * float64(i)
		s.add(1, sine(steady(pitch(note))), envelope{at: at, rise: 0.002, fall: 0.045})
		s.add(0.25, sine(steady(3.93*pitch(note))), envelope{at: at, rise: 0.001, fall: 0.012})
		s.add(0.2, s.hiss(steady(1200), 2), envelope{at: at, rise: 0.001, fall: 0.004})
	}
}

func click(s *studio) {
	s.add(0.6, s.hiss(steady(2300), 3), envelope{rise: 0.0005, fall: 0.003})
	s.add(1, sine(glide(620, 230, 0.006)), envelope{rise: 0.001, fall: 0.01})
}
