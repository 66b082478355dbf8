//go:build long

package match

import "time"

const (
	driftFor   = time.Hour
	shotsFired = 1000
)
