package tank

// Tuning is the game's feel. The server sends it to each client that joins.
type Tuning struct {
	TopSpeed     float32 // units/s on level ground
	ReverseShare float32 // of the top speed, backwards
	WaterShare   float32 // of the top speed, afloat
	SlopeDrag    float32 // share of the top speed lost uphill, or gained downhill, times the slope's sine
	Acceleration float32 // units/s²
	Braking      float32 // units/s²
	TurnRate     float32 // radians/s
	TurnResponse float32 // radians/s²
	TurretRate   float32 // radians/s
	Recoil       float32 // units/s that a shot straight ahead takes off the speed
	SinkRate     float32 // units/s, down from the return point
	ShellSpeed   float32 // units/s
	ShellGravity float32 // units/s²

	Health       int32
	Damage       int32
	ReloadTicks  int32
	RespawnTicks int32
	ShieldTicks  int32 // after a respawn
	LandingTicks int32 // of shield after coming down from the return point
	ShakenTicks  int32 // without damage before the key to the mirror room works
}

// DefaultTuning returns the standard game.
func DefaultTuning() Tuning {
	return Tuning{
		TopSpeed:     30,
		ReverseShare: 0.65,
		WaterShare:   0.6,
		SlopeDrag:    0.8,
		Acceleration: 26,
		Braking:      48,
		TurnRate:     1.6,
		TurnResponse: 11,
		TurretRate:   5,
		Recoil:       5,
		SinkRate:     12,
		ShellSpeed:   160,
		ShellGravity: 40,

		Health:       100,
		Damage:       25,
		ReloadTicks:  1.2 * TickRate,
		RespawnTicks: 3 * TickRate,
		ShieldTicks:  3 * TickRate,
		LandingTicks: 1 * TickRate,
		ShakenTicks:  5 * TickRate,
	}
}
