package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"tankarena/client/internal/app"
	"tankarena/client/internal/playback"
)

func run(ctx context.Context, options app.Options) error {
	options.StartServer, options.Out, options.Err = startServer, os.Stdout, os.Stderr
	return app.Run(ctx, options)
}

type menuCommand struct{}

func (menuCommand) Run(ctx context.Context, picture app.Picture) error {
	return run(ctx, app.Options{Picture: picture})
}

type playCommand struct{ matchFlags }

func (c *playCommand) Run(ctx context.Context, picture app.Picture) error {
	return run(ctx, app.Options{Picture: picture, Plan: c.plan()})
}

type hostCommand struct {
	matchFlags
	Listen   string `default:":${port}" help:"Where friends connect: a port, or an address with one."`
	Password string `env:"TANKARENA_PASSWORD" help:"Needed to play or watch."`
	LAN      bool   `help:"Announce the match on the local network."`
}

func (c *hostCommand) Run(ctx context.Context, picture app.Picture) error {
	if !strings.Contains(c.Listen, ":") {
		c.Listen = ":" + c.Listen
	}
	plan := c.plan()
	plan.Hosting.Listen, plan.Hosting.Password, plan.Hosting.Announce, plan.Hosting.Solo = c.Listen, c.Password, c.LAN, false
	return run(ctx, app.Options{Picture: picture, Plan: plan})
}

type joinCommand struct{ visitFlags }

func (c *joinCommand) Run(ctx context.Context, picture app.Picture) error {
	return run(ctx, app.Options{Picture: picture, Plan: c.plan(false)})
}

type spectateCommand struct{ visitFlags }

func (c *spectateCommand) Run(ctx context.Context, picture app.Picture) error {
	return run(ctx, app.Options{Picture: picture, Plan: c.plan(true)})
}

type replayCommand struct {
	File string `arg:"" help:"A .tankreplay file."`
	Info bool   `help:"Describe it in JSON instead. This needs no display."`
}

func (c *replayCommand) Run(ctx context.Context, picture app.Picture) error {
	if c.File == "" {
		return errors.New("the replay's file name is empty")
	}
	if !c.Info {
		return run(ctx, app.Options{Picture: picture, Replay: c.File})
	}
	info, err := playback.ReadInfo(c.File)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(info)
}

type sceneArgument struct {
	Scene string `arg:"" enum:"${scenes}" help:"One of ${scenes}."`
}

type shotCommand struct {
	sceneArgument
	Out string `required:"" placeholder:"FILE.png" help:"Where to save it. A name ending in .jpg gives a JPEG."`
}

func (c *shotCommand) Run(picture app.Picture) error { return app.Shot(c.Scene, picture, c.Out) }

type benchCommand struct {
	sceneArgument
	Frames int  `default:"120" help:"How many frames to time."`
	JSON   bool `help:"Print the figures as JSON."`
}

func (c *benchCommand) Run(ctx context.Context, picture app.Picture) error {
	if c.Frames < 1 {
		return errors.New("--frames must be at least 1")
	}
	f, err := app.Bench(ctx, c.Scene, picture, c.Frames)
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(f)
	}
	_, err = fmt.Printf("%s, %s, %dx%d: median %.2f ms, p99 %.2f ms, %d triangles, %d draw calls\n",
		f.Scene, f.Quality, f.Width, f.Height, f.Median, f.P99, f.Triangles, f.DrawCalls)
	return err
}
