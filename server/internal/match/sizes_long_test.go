//go:build long

package match

import "time"

const (
	driftFor   = time.Hour
	churnSeeds = 300
	shotsFired = 1000
)
