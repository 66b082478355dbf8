//go:build long

package playback

import (
	"tankarena/shared/game"
	"tankarena/shared/pilot"
)

const (
	directedMatches, directedSeconds = 30, 300
	sizedSeconds                     = 3600
)

var directed = map[string]script{
	"load bots and enemies": {style: pilot.Busy},
	"load bots alone":       {style: pilot.Busy, alone: true},
	"seat bots and enemies": {style: pilot.StyleOf(game.Normal)},
	"seat bots alone":       {style: pilot.StyleOf(game.Normal), alone: true},
}
