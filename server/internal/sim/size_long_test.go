//go:build long

package sim

const (
	seeds        = 100
	stuckSeconds = 120
)
