package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"tankarena/server/internal/admin"
	"tankarena/server/internal/config"
	"tankarena/shared/maps"
)

// usualAdminPort is where the admin commands call unless they are told. A server opens no port unasked.
const usualAdminPort = "127.0.0.1:7778"

type inMatch struct {
	Match string `help:"Only this match."`
}

type adminCommand struct {
	Status struct {
		JSON bool `help:"Print JSON."`
	} `cmd:"" help:"List the matches, who is in them, and the bans."`
	Say struct {
		inMatch
		Text []string `arg:"" help:"The line."`
	} `cmd:"" help:"Show a line in the chat."`
	Kick struct {
		inMatch
		Target string `arg:"" help:"A player's or spectator's name, or an address."`
		Reason string `help:"What they are told."`
	} `cmd:"" help:"Disconnect someone."`
	Ban struct {
		inMatch
		Target string `arg:"" help:"A name, an address, or a range like 203.0.113.0/24."`
		For    string `placeholder:"TIME" help:"Such as 30m or 48h. The default is for good."`
		Reason string `help:"What they are told, and a note in the ban file."`
	} `cmd:"" help:"Disconnect someone, and keep their address out."`
	Unban struct {
		Target string `arg:"" help:"The address or range, or the name that was banned."`
	} `cmd:"" help:"Lift a ban."`
	Map struct {
		inMatch
		Map string `arg:"" optional:"" help:"A built-in map, or a picture on the server. The default is the next in the rotation."`
	} `cmd:"" help:"Change the map now."`
	Restart struct {
		inMatch
	} `cmd:"" help:"Clear the scores and respawn every tank."`
	Drain struct{} `cmd:"" help:"Let nobody join, and stop when the rounds are over."`
}

func (a *adminCommand) Run(c *config.Config, ctx *kong.Context) error {
	name := ctx.Selected().Name
	if name == "admin" {
		return errors.New("admin needs a command: status, say, kick, ban, unban, map, restart or drain")
	}
	token, err := adminToken(c, admin.ReadToken)
	if err != nil {
		return fmt.Errorf("%w; give the server's --config, --state-dir or TANKARENA_ADMIN_TOKEN", err)
	}
	client := admin.Client{Address: cmp.Or(string(c.AdminListen), usualAdminPort), Token: token}
	if name == "status" {
		return a.printStatus(client)
	}
	outcome, err := client.Do(name, a.request(c))
	if err == nil {
		fmt.Println(outcome)
	}
	return err
}

// request gathers the chosen command's arguments; the other commands' are empty.
func (a *adminCommand) request(c *config.Config) admin.Request {
	request := admin.Request{
		Match:  cmp.Or(a.Say.Match, a.Kick.Match, a.Ban.Match, a.Map.Match, a.Restart.Match),
		Target: cmp.Or(a.Kick.Target, a.Ban.Target, a.Unban.Target),
		Reason: cmp.Or(a.Kick.Reason, a.Ban.Reason),
		Text:   strings.Join(a.Say.Text, " "), For: a.Ban.For, Map: a.Map.Map,
	}
	if c.Origin("seed") != "" {
		request.Seed = &c.Seed
	}
	if _, err := os.Stat(request.Map); err == nil && !slices.Contains(maps.Names, request.Map) {
		request.Map, _ = filepath.Abs(request.Map) // the server runs in another folder
	}
	return request
}

func (a *adminCommand) printStatus(client admin.Client) error {
	status, err := client.Status()
	switch {
	case err != nil:
		return err
	case a.Status.JSON:
		return json.NewEncoder(os.Stdout).Encode(status)
	}
	return status.Print(os.Stdout)
}

// adminToken returns the token from the options, or else from the state folder.
func adminToken(c *config.Config, stored func(stateDir string) (string, error)) (string, error) {
	if token := strings.TrimSpace(string(c.AdminToken)); token != "" {
		return token, nil
	}
	if c.StateDir == "" {
		return "", errors.New("there is no admin token, and no home folder to keep one in")
	}
	token, err := stored(c.StateDir)
	if err != nil {
		return "", fmt.Errorf("there is no admin token (%w)", err)
	}
	return token, nil
}
