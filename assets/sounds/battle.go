package sounds

// blast is what every detonation is made of: a crack, a punch in the chest, and a roar that
// darkens as it dies. Size stretches it and lowers it; a gun is 1.
func (s *studio) blast(at, size float64) {
	s.add(0.6, s.hiss(glide(5000, 1800, 0.01), 1), envelope{at: at, rise: 0.0003, fall: 0.012 * size})
	s.add(1.5, sine(glide(170, 52-6*size, 0.022*size)), envelope{at: at, rise: 0.001, hold: 0.02 * size, fall: 0.1 * size})
	s.add(1.0, s.rumble(glide(2600, 260, 0.04*size)), envelope{at: at, rise: 0.001, fall: 0.09 * size})
	s.add(0.35, s.rumble(glide(260, 70, 0.25*size)), envelope{at: at, rise: 0.03, fall: 0.24 * size})
}

// debris is bits coming down, around a pitch in Hz.
func (s *studio) debris(count int, level, hz, from, to float64) {
	s.scatter(count, from, to, func(at, strength float64) {
		s.add(level*strength, s.hiss(steady(hz*s.between(0.5, 1.8)), 2.5), envelope{at: at, rise: 0.001, fall: s.between(0.003, 0.014)})
	})
}

func shot(s *studio) {
	s.blast(0, 1)
	s.clang(0.12, 310, 0.004, 0.12) // the barrel
	s.drive(3)
	s.echo(0.2, 0.42)
}

func armourHit(s *studio) {
	s.blast(0, 0.55)
	s.clang(0.9, 233, 0, 0.2)
	s.add(0.35, s.hiss(glide(3400, 2300, 0.1), 9), envelope{rise: 0.001, fall: 0.06})
	s.debris(14, 0.3, 3000, 0.03, 0.5)
	s.drive(2.6)
	s.echo(0.12, 0.25)
}

func groundHit(s *studio) {
	s.add(1.4, sine(glide(120, 44, 0.025)), envelope{rise: 0.002, fall: 0.09})
	s.add(1.0, s.rumble(glide(1300, 140, 0.04)), envelope{rise: 0.002, fall: 0.11})
	s.add(0.07, s.hiss(glide(3000, 1300, 0.3), 1), envelope{at: 0.02, rise: 0.06, fall: 0.16}) // thrown snow
	s.debris(45, 0.2, 1100, 0.1, 0.9)
	s.drive(2.2)
	s.echo(0.14, 0.3)
}

func treeHit(s *studio) {
	s.blast(0, 0.4)
	for _, hz := range []float64{190, 345, 610} { // the trunk
		s.add(0.6, s.hiss(steady(hz), 14), envelope{rise: 0.001, fall: 0.07})
	}
	s.debris(30, 0.8, 1900, 0.005, 0.3)
	s.add(0.06, s.hiss(steady(3600), 1), envelope{at: 0.08, rise: 0.12, fall: 0.15}) // shaken branches
	s.drive(2.2)
	s.echo(0.12, 0.25)
}

func ricochet(s *studio) {
	s.add(0.8, s.rumble(glide(2400, 300, 0.015)), envelope{rise: 0.0005, fall: 0.03})
	s.clang(0.5, 520, 0, 0.13)
	s.add(0.3, s.hiss(glide(3100, 900, 0.3), 40), envelope{at: 0.01, rise: 0.02, fall: 0.14})
	s.drive(1.6)
	s.echo(0.14, 0.22)
}

func splash(s *studio) {
	s.add(0.8, s.hiss(glide(2600, 900, 0.03), 1), envelope{rise: 0.001, fall: 0.03})
	s.add(1.0, sine(glide(62, 150, 0.16)), envelope{at: 0.012, rise: 0.012, fall: 0.08}) // the hole closing
	s.add(0.6, s.rumble(glide(700, 180, 0.1)), envelope{rise: 0.008, fall: 0.13})
	s.add(0.3, s.hiss(glide(1300, 3200, 0.25), 1), envelope{at: 0.03, rise: 0.09, fall: 0.24}) // spray
	s.scatter(60, 0.2, 1.25, func(at, strength float64) { s.bubble(0.24*strength, at) })
	s.drive(1.6)
	s.echo(0.08, 0.25)
}

func explosion(s *studio) {
	s.blast(0, 2.3)
	s.blast(0.13, 1.1) // the ammunition
	s.clang(0.4, 141, 0.02, 0.4)
	s.debris(90, 0.45, 1700, 0.15, 2.4)
	s.scatter(7, 0.7, 2.2, func(at, strength float64) { s.clang(0.22*strength, s.between(260, 620), at, 0.07) })
	s.drive(3.4)
	s.echo(0.2, 0.6)
}

// portal is a rush of air that rises into a chord of glass.
func portal(s *studio) {
	s.add(0.7, s.hiss(glide(180, 3600, 0.45), 5), envelope{rise: 0.16, fall: 0.17})
	s.add(1.0, sine(glide(210, 46, 0.09)), envelope{rise: 0.02, hold: 0.1, fall: 0.2})
	for i, hz := range []float64{293.7, 440, 659.3, 880, 1174.7, 1760} {
		for _, detune := range []float64{0.996, 1.004} {
			shape := envelope{at: 0.035 * float64(i), rise: 0.1, fall: 0.3}
			s.add(0.2/(1+0.4*float64(i)), sine(glide(hz*0.6, hz*detune, 0.07)), shape)
		}
	}
	s.drive(1.2)
	s.echo(0.3, 0.55)
}
