//go:build !linux

package audio

// quietDriver has nothing to do: only ALSA prints by itself.
func quietDriver() {}
