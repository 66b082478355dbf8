//go:build !long

package sim

// seeds is how many matches each check of the balance plays. The build tag "long" plays them all.
const (
	seeds        = 20
	stuckSeconds = 30
)
