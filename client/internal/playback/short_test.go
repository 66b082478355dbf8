//go:build !long

package playback

const (
	directedMatches, directedSeconds = 3, 90
	sizedSeconds                     = 30
)
