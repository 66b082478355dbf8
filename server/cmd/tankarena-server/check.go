package main

import (
	"fmt"

	"github.com/alecthomas/kong"

	"tankarena/server"
	"tankarena/server/internal/config"
)

type checkCommand struct{}

func (checkCommand) Run(c *config.Config, ctx *kong.Context) error {
	files, err := openFiles(c)
	if err != nil {
		return err
	}
	if _, err := server.New(c.Server()); err != nil {
		return err
	}
	for _, flag := range ctx.Model.Flags {
		if c.Origin(flag.Name) != "" && flag.Name != "config" {
			fmt.Printf("%s: %v\n", flag.Name, flag.Target.Interface())
		}
	}
	for _, match := range c.Standing {
		fmt.Printf("match: %+v\n", match)
	}
	for _, ban := range files.bans.Active() {
		fmt.Printf("ban: %v\n", ban)
	}
	for _, name := range config.UnknownVariables(ctx.Kong) {
		fmt.Printf("%s names no option, and is ignored.\n", name)
	}
	fmt.Println("The options are valid.")
	return nil
}
