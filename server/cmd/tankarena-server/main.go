// Command tankarena-server hosts Tank Arena matches, relays one, or administers a running server.
package main

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"tankarena/server/internal/config"
	"tankarena/shared/build"
)

const description = `Hosts Tank Arena matches.

Every option can also be a variable (--win-score is TANKARENA_WIN_SCORE) or a key in the --config file.
Other users of a machine can see flags, so give passwords and tokens in one of those ways.`

type grammar struct {
	config.Config `embed:""`
	Version       kong.VersionFlag `help:"Print the version."`

	Serve serveCommand `cmd:"" default:"1" help:"Host matches. This is the default."`
	Relay relayCommand `cmd:"" help:"Show another server's match to many spectators."`
	Check checkCommand `cmd:"" help:"Check the options and the files that they name, and print those that are set."`
	Admin adminCommand `cmd:"" help:"Control a running server through its admin port."`
}

// groupsOf lists the options that a command heeds, unless it heeds them all.
var groupsOf = map[string][]string{"relay": {"Common", "Network", "Logs"}, "admin": {"Common"}}

func main() {
	// A frame allocates nothing, so collecting sooner costs next to no time and keeps the heap small.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintf(os.Stderr, "tankarena-server: %v\n", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	var cli grammar
	parser := kong.Must(&cli, append(config.Flags(),
		kong.Name("tankarena-server"), kong.Description(description), kong.Vars{"version": "tankarena-server " + build.Version},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.Help(printHelp),
	)...)
	ctx, err := parser.Parse(args)
	if err != nil {
		return err
	}
	for _, step := range ctx.Path {
		if step.Flag != nil && !heeds(ctx, step.Flag) {
			return fmt.Errorf("--%s is not an option of %s", step.Flag.Name, command(ctx))
		}
	}
	if err := cli.Complete(ctx); err != nil {
		return err
	}
	return ctx.Run(&cli.Config)
}

func command(ctx *kong.Context) string {
	name, _, _ := strings.Cut(ctx.Command(), " ")
	return name
}

func heeds(ctx *kong.Context, flag *kong.Flag) bool {
	if flag.Name == "seed" && strings.HasPrefix(ctx.Command(), "admin map") {
		return true
	}
	groups, limited := groupsOf[command(ctx)]
	return !limited || flag.Group == nil || slices.Contains(groups, flag.Group.Key)
}

func printHelp(options kong.HelpOptions, ctx *kong.Context) error {
	for _, flag := range ctx.Model.Flags {
		flag.Hidden = !heeds(ctx, flag)
	}
	return kong.DefaultHelpPrinter(options, ctx)
}
