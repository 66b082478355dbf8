package audio

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/assets/sounds"
	"tankarena/shared/world"
)

// place is where a sound comes from.
type place struct {
	dimension world.Dimension
	position  mgl32.Vec3
}

// listener is the camera's pair of ears.
type listener struct {
	place
	right, forward mgl32.Vec3
}

// hearing is how a sound reaches the listener.
type hearing struct {
	gain    [2]float32 // left, right
	clarity float32    // 1 leaves the sound as it is; less takes off the highs
}

func (h hearing) loudness() float32 { return h.gain[0] + h.gain[1] }

func (h hearing) times(level float32) hearing {
	h.gain[0] *= level
	h.gain[1] *= level
	return h
}

// inHead is how a sound without a place is heard.
var inHead = hearing{gain: [2]float32{math.Sqrt2 / 2, math.Sqrt2 / 2}, clarity: 1}

const (
	nearby     = 45  // units within which a sound is at full level; the chase camera is this close
	widestPan  = 0.8 // the far ear always gets a little, which headphones need
	dullingWay = 40  // units of air that halve a sound's clarity
)

// balance is each sound's level in the mix, and how many units it carries.
var balance = [sounds.Count]struct{ level, reach float32 }{
	sounds.Engine:    {0.26, 320},
	sounds.Treads:    {0.22, 320},
	sounds.Wake:      {0.26, 320},
	sounds.Shot:      {0.85, 1400},
	sounds.ArmourHit: {0.85, 900},
	sounds.GroundHit: {0.7, 800},
	sounds.TreeHit:   {0.7, 800},
	sounds.Ricochet:  {0.55, 700},
	sounds.Splash:    {0.7, 700},
	sounds.Explosion: {1.2, 1800},
	sounds.Portal:    {0.7, 600},
	sounds.Win:       {level: 0.85},
	sounds.Loss:      {level: 0.55},
	sounds.HitMark:   {level: 0.55},
	sounds.Reloaded:  {level: 0.3},
	sounds.Chat:      {level: 0.2},
	sounds.Click:     {level: 0.3},
}

// hear returns how a sound arrives from a place, before its level is applied.
func (l *listener) hear(sound sounds.Sound, from place) hearing {
	offset, reach := from.position.Sub(l.position), balance[sound].reach
	distance := offset.Len()
	if inReach := distance < reach; !inReach || from.dimension != l.dimension {
		return hearing{clarity: 1}
	}
	// What is almost at the listener's own place comes from no side.
	direction := offset.Mul(1 / max(distance, nearby/4))
	beyond := max(distance-nearby, 0)
	level := nearby / (nearby + 0.6*beyond) * (1 - beyond*beyond/((reach-nearby)*(reach-nearby)))

	sin, cos := math.Sincos(float64(1+widestPan*direction.Dot(l.right)) * math.Pi / 4)
	behind := max(-direction.Dot(l.forward), 0)
	return hearing{
		gain:    [2]float32{level * float32(cos), level * float32(sin)},
		clarity: dullingWay / (dullingWay + beyond) * (1 - 0.6*behind),
	}
}
