package wire

// MatchInfo is one match in the JSON of /api/matches.
type MatchInfo struct {
	Name       string       `json:"name"`
	Round      int32        `json:"round"`
	Spectators int          `json:"spectators"`
	Players    []PlayerInfo `json:"players"` // empty for a locked match, without its password
	Map        string       `json:"map"`
	Mode       string       `json:"mode"`
	MaxPlayers int32        `json:"max_players"`
	Locked     bool         `json:"locked"`          // it has a password
	Relay      bool         `json:"relay,omitempty"` // it can be watched here, but not joined
}

// PlayerInfo is a player or a bot in a player's seat. Enemies are not listed.
type PlayerInfo struct {
	Name      string  `json:"name"`
	Score     int32   `json:"score"`
	Wins      int32   `json:"wins"`
	X         float32 `json:"x"`
	Y         float32 `json:"y"`
	Z         float32 `json:"z"`
	Dimension string  `json:"dimension"`
	Bot       bool    `json:"bot,omitempty"`
}
