package game

// Standing is how far a player or a side is toward winning the round.
type Standing struct{ Points, Goal int64 }

// With counts one more player in: a side pools its points, and needs the win score times its size.
func (s Standing) With(p *Profile, rules *Rules) Standing {
	return Standing{s.Points + int64(p.Score), s.Goal + int64(rules.WinScore)}
}

// SharesScore reports whether two tanks' points count together: they are one tank, or on one side.
func (p *Profile) SharesScore(other *Profile) bool {
	return p.ID == other.ID || p.Team != NoTeam && p.Team == other.Team
}

// Standing returns the points and goal of a player, or of the player's side.
func (s *Snapshot) Standing(p *Profile, rules *Rules) Standing {
	var standing Standing
	for i := range s.Members {
		if other := &s.Members[i].Profile; p.SharesScore(other) {
			standing = standing.With(other, rules)
		}
	}
	return standing
}
