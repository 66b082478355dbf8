//go:build !long

package playback

import "tankarena/shared/pilot"

const (
	directedMatches, directedSeconds = 3, 150
	sizedSeconds                     = 30
)

var directed = map[string]script{"load bots and enemies": {style: pilot.Busy}}
