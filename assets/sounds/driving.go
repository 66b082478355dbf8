package sounds

// engine is an eight-cylinder diesel at idle. No two cylinders are equally strong, which makes it lope.
func engine(s *studio) {
	const firingsPerSecond = 36
	cylinders := []float64{1, 0.62, 0.85, 0.7, 0.95, 0.55, 0.78, 0.72}
	for firing := range firingsPerSecond * loopSeconds {
		at := (float64(firing) + s.between(0, 0.06)) / firingsPerSecond
		strength := cylinders[firing%len(cylinders)] * s.between(0.9, 1.1)
		s.add(strength, sine(glide(105, 66, 0.012)), envelope{at: at, rise: 0.002, fall: 0.022})
		s.add(strength*0.5, sine(steady(187)), envelope{at: at, rise: 0.001, fall: 0.012})
		s.add(strength*0.35, sine(glide(420, 340, 0.01)), envelope{at: at, rise: 0.001, fall: 0.009})
		s.add(strength*0.5, s.rumble(glide(900, 300, 0.01)), envelope{at: at, rise: 0.001, fall: 0.012})
		s.add(strength*0.12, s.hiss(steady(1500), 3), envelope{at: at + 0.004, rise: 0.0005, fall: 0.004}) // the knock
	}
}

// treads are steel links slapping round the wheels, and snow crushed under them.
func treads(s *studio) {
	const linksPerSecond = 14
	for link := range linksPerSecond * loopSeconds {
		at := (float64(link) + s.between(0, 0.3)) / linksPerSecond
		s.clang(s.between(0.1, 0.22), s.between(380, 520), at, 0.016)
		s.add(s.between(0.4, 0.7), s.rumble(steady(220)), envelope{at: at, rise: 0.002, fall: 0.025})
	}
	for range 240 {
		crunch := s.hiss(steady(s.between(700, 2600)), 2)
		s.add(s.between(0.03, 0.13), crunch, envelope{at: s.between(0, loopSeconds), rise: 0.002, fall: 0.007})
	}
}

// wake is water churned by a floating tank.
func wake(s *studio) {
	const swells = 14
	for swell := range swells {
		at := (float64(swell) + s.random.Float64()) * loopSeconds / swells
		s.add(s.between(0.3, 0.6), s.hiss(glide(s.between(250, 500), 1100, 0.2), 1.2), envelope{at: at, rise: 0.1, fall: 0.07})
	}
	for range 50 {
		s.bubble(s.between(0.05, 0.3), s.between(0, loopSeconds))
	}
}
