package main

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"os"

	"github.com/alecthomas/kong"

	"tankarena/server"
	"tankarena/server/internal/admin"
	"tankarena/server/internal/config"
	"tankarena/server/lan"
	"tankarena/shared/build"
	"tankarena/shared/replay"
)

type serveCommand struct{}

func (serveCommand) Run(c *config.Config, ctx *kong.Context) error {
	return host(c, ctx, server.New, c.Record)
}

type relayCommand struct {
	Source string `arg:"" name:"addr" help:"The server, or another relay."`
	Match  string `help:"The match to show. The default is the fullest."`
}

func (r relayCommand) Run(c *config.Config, ctx *kong.Context) error {
	connect := func(options server.Options) (*server.Server, error) {
		return server.NewRelay(context.Background(), r.Source, r.Match, options)
	}
	return host(c, ctx, connect, "")
}

// process is a running server or relay, with all that stands round it.
type process struct {
	*config.Config
	files
	log     *slog.Logger
	server  *server.Server
	metrics *admin.Metrics // nil without an admin port

	draining context.Context // ends when a drain begins
	drain    context.CancelFunc
}

// host runs a server until it is stopped. Whatever can fail does so before anything is announced.
func host(c *config.Config, cli *kong.Context, create func(server.Options) (*server.Server, error), replays string) (err error) {
	log, flushLog := openLog(c, os.Stderr)
	defer flushLog()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	p := &process{Config: c, log: log}
	p.draining, p.drain = context.WithCancel(ctx)
	if p.files, err = openFiles(c); err != nil {
		return err
	}
	fleet, err := findAgones()
	if err != nil {
		return err
	}
	listener, err := p.listen()
	if err != nil {
		return err
	}

	options := c.Server()
	options.Log, options.Admit = log, p.bans.Admit
	if c.AdminListen != "" {
		p.metrics = admin.NewMetrics(&options)
	}
	closeReplays, err := p.record(&options, replays)
	if err != nil {
		return err
	}
	if p.server, err = create(options); err != nil {
		return err
	}
	closeAdminPort, err := p.openAdminPort()
	if err != nil {
		return err
	}

	signals := catchSignals()
	for _, name := range config.UnknownVariables(cli.Kong) {
		log.Warn("a variable names no option, and is ignored", "variable", name)
	}
	p.announce(ctx, listener.Addr())
	go p.follow(ctx, p.server.Matches(), log)
	leaveFleet := p.joinFleet(fleet)

	signalled, err := p.serve(listener, signals)
	closeReplays()
	if leaveFleet() && !signalled {
		<-signals // Agones deletes the pod; a container that left first would count as a crash
	}
	closeAdminPort()
	if err == nil {
		log.Info("stopped")
	}
	return err
}

func (p *process) listen() (net.Listener, error) {
	listener, err := server.Listen(string(p.Listen))
	if err == nil && p.certificate != nil {
		listener = tls.NewListener(listener, p.certificate.Config())
	}
	return listener, p.Blame("listen", err)
}

// record has the matches recorded to a folder, if one is named. The function that it returns finishes the files.
func (p *process) record(options *server.Options, dir string) (func(), error) {
	if dir == "" {
		return func() {}, nil
	}
	archive, err := replay.NewArchive(replay.Options{Dir: dir, Budget: int64(p.RecordBudget), Prune: p.RecordPrune, Log: p.log})
	if err != nil {
		return nil, p.Blame("record", err)
	}
	options.Record = func(string) server.Recorder { return archive.Record() }
	return archive.Close, nil
}

func (p *process) announce(ctx context.Context, listener net.Addr) {
	p.log.Info("listening", "address", listener.String(), "tls", p.certificate != nil, "version", build.Version)
	fmt.Print(p.invitation(listener))
	if p.LAN {
		if err := lan.Announce(ctx, p.Name, listener, p.certificate != nil); err != nil {
			p.log.Warn("players must type the address", "error", err)
		}
	}
}
