//go:build !long

package match

import "time"

// The race detector makes simulated play about twenty times dearer. "make test-long" has the full sizes.
const (
	driftFor   = 3 * time.Minute
	churnSeeds = 2
	shotsFired = 50
)
