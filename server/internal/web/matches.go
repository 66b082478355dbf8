package web

import (
	"encoding/json"
	"net/http"

	"tankarena/server/internal/feed"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
)

func (s *site) serveMatches(w http.ResponseWriter, r *http.Request) {
	channels := s.Matches.Channels()
	password, _ := s.guess(r, channels...)
	matches := make([]wire.MatchInfo, len(channels))
	for i, channel := range channels {
		matches[i] = describe(channel, channel.Admits(password))
		matches[i].Relay = s.Relay
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(matches) // it fails only if the client has gone
}

func describe(channel *feed.Channel, withPlayers bool) wire.MatchInfo {
	info := wire.MatchInfo{Name: channel.Name(), Spectators: channel.Spectators(), Locked: channel.Locked(), Players: []wire.PlayerInfo{}}
	var setup *game.Setup
	var now game.Snapshot
	channel.Look(func(stream *wire.Stream) {
		setup = stream.Setup
		now.CopyFrom(&stream.Snapshot)
	})
	if setup == nil {
		return info
	}
	info.Round, info.Map, info.Mode, info.MaxPlayers = now.Round.Number, setup.World.Name, string(setup.Rules.Mode), setup.Rules.MaxPlayers
	for _, member := range now.Members {
		if withPlayers && member.Kind != game.Enemy {
			x, y, z := member.Tank.Pose(setup.World, tank.Seconds(now.Tick)).Position.Elem()
			info.Players = append(info.Players, wire.PlayerInfo{
				Name: member.Name, Score: member.Score, Wins: member.Wins, X: x, Y: y, Z: z,
				Dimension: member.Tank.Dimension.String(), Bot: member.Kind == game.Bot,
			})
		}
	}
	return info
}
