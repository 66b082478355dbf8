package admin

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	pb "tankarena/proto"
	"tankarena/server"
	"tankarena/server/internal/address"
	"tankarena/server/internal/bans"
	"tankarena/server/internal/match"
	"tankarena/shared/maps"
	"tankarena/shared/wire"
)

var errRelay = errors.New("this is a relay, which only shows its source's match")

func (p *Port) say(r Request) (string, error) {
	if strings.TrimSpace(r.Text) == "" || utf8.RuneCountInString(r.Text) > wire.MaxChat {
		return "", fmt.Errorf("a chat line has 1 to %d characters", wire.MaxChat)
	}
	return p.inMatches(r, "said", func() error { return p.Matches.Say(r.Match, r.Text) })
}

func (p *Port) restart(r Request) (string, error) {
	if p.Hub == nil {
		return "", errRelay
	}
	return p.inMatches(r, "restarted play", func() error { return p.Hub.Restart(r.Match) })
}

func (p *Port) changeMap(r Request) (string, error) {
	if p.Hub == nil {
		return "", errRelay
	}
	if r.Map == "" {
		return p.inMatches(r, "moved on to the next map", func() error { return p.Hub.NextMap(r.Match) })
	}
	w, err := maps.Load(r.Map, *cmp.Or(r.Seed, &p.Seed))
	if err != nil {
		return "", err
	}
	return p.inMatches(r, "changed the map to "+w.Name, func() error { return p.Hub.ChangeMap(r.Match, match.NewStage(w)) })
}

// inMatches does something to the request's match, or to all, and says where.
func (p *Port) inMatches(r Request, done string, do func() error) (string, error) {
	if len(p.Matches.Status()) == 0 {
		return "", errors.New("no match is open")
	}
	return done + " in " + cmp.Or(r.Match, "every match"), do()
}

func (p *Port) drain(Request) (string, error) {
	p.Drain()
	return "draining: nobody may join, and the server stops when its rounds are over", nil
}

func (p *Port) kick(r Request) (string, error) {
	prefix, err := bans.ParseRange(r.Target)
	pick := func(c match.ClientStatus) bool { return prefix.Contains(c.Address) }
	if err != nil {
		var client match.ClientStatus
		if r.Match, client, err = p.findClient(r); err != nil {
			return "", err
		}
		pick = func(c match.ClientStatus) bool { return c.Name == client.Name && c.Address == client.Address }
	}
	kicked, err := p.Matches.Kick(r.Match, pick, wire.Refuse(pb.Cause_CAUSE_KICKED, "%s", because("the host has removed you", r.Reason)))
	if err == nil && len(kicked) == 0 {
		err = fmt.Errorf("nobody is at %s", r.Target)
	}
	return "kicked " + strings.Join(names(kicked), ", "), err
}

func (p *Port) ban(r Request) (string, error) {
	ban := bans.Ban{Note: r.Reason}
	if r.For != "" {
		length, err := time.ParseDuration(r.For)
		if err != nil || length <= 0 {
			return "", fmt.Errorf("%q is not a time with its unit, such as 30m or 48h", r.For)
		}
		ban.Until = time.Now().Add(length)
	}
	var err error
	if ban.Range, err = bans.ParseRange(r.Target); err != nil {
		_, client, err := p.findClient(r)
		if err != nil {
			return "", err
		}
		if p.IsProxy(client.Address) {
			return "", fmt.Errorf("%s has the address of a proxy, %s, and banning it would shut everyone out: "+
				"list the proxy in trusted-proxies, and have it send X-Forwarded-For", client.Name, client.Address)
		}
		ban.Range, ban.Note = address.Household(client.Address), because(client.Name, r.Reason)
	}
	if err := p.Bans.Add(ban); err != nil {
		return "", err
	}
	outcome := "banned " + address.Format(ban.Range)
	if removed := RemoveBanned(p.Matches, p.Bans, r.Reason); len(removed) > 0 {
		outcome += ", and removed " + strings.Join(removed, ", ")
	}
	return outcome, nil
}

// RemoveBanned disconnects the clients that a ban covers, and returns their names.
func RemoveBanned(matches server.Matches, list *bans.List, reason string) []string {
	goodbye := wire.Refuse(pb.Cause_CAUSE_BANNED, "%s", because("the host has banned you", reason))
	removed, _ := matches.Kick("", func(c match.ClientStatus) bool { return list.Admit(c.Address) != nil }, goodbye)
	return names(removed)
}

func names(clients []match.ClientStatus) (all []string) {
	for _, c := range clients {
		all = append(all, c.Name)
	}
	return all
}

func (p *Port) unban(r Request) (string, error) {
	prefix, err := bans.ParseRange(r.Target)
	if err != nil {
		if prefix = p.bannedAs(r.Target); !prefix.IsValid() {
			return "", fmt.Errorf("%q is no address, nor the name on exactly one ban: see admin status", r.Target)
		}
	}
	return "lifted the ban on " + address.Format(prefix), p.Bans.Remove(prefix)
}

// bannedAs returns the range of the only ban whose note starts with a player's name.
func (p *Port) bannedAs(name string) (found netip.Prefix) {
	for _, ban := range p.Bans.Active() {
		if noted, _, _ := strings.Cut(ban.Note, ": "); name != "" && wire.NameKey(noted) == wire.NameKey(name) {
			if found.IsValid() {
				return netip.Prefix{}
			}
			found = ban.Range
		}
	}
	return found
}

// findClient returns the one client with the target's name. Names are distinct only within a match.
func (p *Port) findClient(r Request) (in string, client match.ClientStatus, err error) {
	var places []string
	for _, m := range p.Matches.Status() {
		for _, c := range m.Clients {
			if (r.Match == "" || r.Match == m.Name) && wire.NameKey(c.Name) == wire.NameKey(r.Target) {
				in, client, places = m.Name, c, append(places, m.Name)
			}
		}
	}
	switch {
	case len(places) == 0:
		err = fmt.Errorf("nobody named %q is in %s", r.Target, cmp.Or(r.Match, "any match"))
	case len(places) > 1:
		err = fmt.Errorf("several are named %q, in %s: choose with --match, or give an address", r.Target, strings.Join(slices.Compact(places), " and "))
	}
	return in, client, err
}

func because(text, reason string) string {
	if reason == "" {
		return text
	}
	return text + ": " + wire.CleanText(reason)
}
