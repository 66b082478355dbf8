//go:build long

package playback

const (
	directedMatches, directedSeconds = 30, 300
	sizedSeconds                     = 3600
)
