package maps

import (
	"math"
	"math/rand/v2"
)

// island is the all-round map: a bowl round the sphere, ringed by ridges with passes
// between them, with a lake on one side and a mountain range on the other.
func island(random *rand.Rand) landform {
	n := newNoise(random)
	lakeBearing := between(random, 0, 2*math.Pi)
	lake := arc(222, lakeBearing-0.38, lakeBearing+0.38, 0, 70)

	var ridges []ridge
	for i := range 4 {
		bearing := lakeBearing + 1.25 + float64(i)*1.26 + between(random, -0.08, 0.08)
		radius := between(random, 165, 190)
		ridges = append(ridges, ridge{polar(radius, bearing-0.34), polar(radius+between(random, -25, 25), bearing+0.34), between(random, 56, 72), 46})
	}
	for i, height := range []float64{92, 126, 118, 98} {
		bearing := lakeBearing + math.Pi + (float64(i)-1.5)*0.88 + between(random, -0.08, 0.08)
		radius := between(random, 318, 340)
		spur := ridge{polar(radius, bearing), polar(radius-62, bearing+between(random, -0.2, 0.2)), height * 0.55, 44}
		ridges = append(ridges, arc(radius, bearing-0.24, bearing+0.24, height, 40+height*0.45), spur)
	}
	outcrops := tors(random, scatter(random, 26, 105, 360, 90))

	return func(p point) float64 {
		bent := n.warp(n.warp(p, 130, 22), 48, 8)
		plain := 171 + 8*n.rolling(p, 210) + 22*ramp(135, 20, p.length())
		fromLake, _ := lake.distance(bent)
		plain = shore(plain, fromLake-lake.width+16*n.at(p, 75), 130)
		plain = min(plain, shore(plain, 392+62*n.rolling(p, 150)-offshore(p), seaBed))
		crags := rise(ridges, bent) * (0.5 + 0.56*n.craggy(p, 70))
		return plain + max(crags, rise(outcrops, p))
	}
}

// skerries is the open map: low islets in shallow water, with long shots and slow, exposed crossings.
func skerries(random *rand.Rand) landform {
	n := newNoise(random)
	islets := scatter(random, 16, 195, 385, 150)
	var stacks []ridge
	for i, p := range islets {
		half, height := polar(between(random, 18, 36), between(random, 0, math.Pi)), between(random, 30, 66)
		if i%5 == 0 {
			height = between(random, 95, 115)
		}
		foot := p.add(p.mul(22 / p.length()))
		stacks = append(stacks, ridge{foot.sub(half), foot.add(half), height, 17 + height*0.3})
	}
	stacks = append(stacks, tors(random, scatter(random, 3, 85, 100, 130))...)

	return func(p point) float64 {
		bent := n.warp(n.warp(p, 120, 34), 50, 11)
		inland := max(66-nearest(islets, bent), 118-bent.length()) + 22*n.rolling(p, 100)
		plain := 167 + 4*n.rolling(p, 150) + 11*ramp(95, 20, p.length())
		floor := mix(142, seaBed, ramp(380, 470, offshore(p)))
		return shore(plain, inland, floor) + rise(stacks, n.warp(p, 45, 11))*(0.45+0.65*n.craggy(p, 50))
	}
}

// canyons is the close map: a maze of gorges between sheer mesas, where fights start round a corner.
func canyons(random *rand.Rand) landform {
	n := newNoise(random)
	mesas := scatter(random, 26, 135, 440, 138)
	tops := make([]float64, len(mesas))
	for i, p := range mesas {
		tops[i] = between(random, 40, 52) + 36*ramp(150, 380, p.length())*random.Float64()
	}

	return func(p point) float64 {
		bent := n.warp(n.warp(p, 115, 24), 46, 7)
		// A gorge runs wherever the two nearest mesas are equally far.
		first, second, top := math.Inf(1), math.Inf(1), 0.0
		for i, mesa := range mesas {
			away := bent.to(mesa)
			if away < first {
				first, second, top = away, first, tops[i]
			} else {
				second = min(second, away)
			}
		}
		inland := 412 + 44*n.rolling(p, 150) - offshore(p)
		wall := min((second-first)/2, p.length()-72, inland+8)
		floor := 167 + 6*n.rolling(p, 230) + 12*ramp(90, 20, p.length())
		return shore(floor, inland, seaBed) + top*ramp(16, 44, wall)*(0.85+0.2*n.craggy(p, 90))
	}
}
