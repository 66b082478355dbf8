package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"tankarena/server/internal/address"
	"tankarena/shared/wire"
)

const variablePrefix = "TANKARENA_"

// Flags returns the kong options for a grammar that embeds Config.
func Flags() []kong.Option {
	decode := kong.MapperFunc(decodeFlag)
	return []kong.Option{
		// kong refuses a field whose type has no mapper.
		kong.TypeMapper(reflect.TypeFor[wire.Address](), decode),
		kong.TypeMapper(reflect.TypeFor[address.Proxies](), decode),
		kong.PostBuild(func(k *kong.Kong) error {
			for _, flag := range options(k) {
				if !flag.IsBool() {
					flag.Mapper = decode
				}
			}
			return nil
		}),
	}
}

// options returns Config's flags by name. Only they have a group, unlike --help and --version.
func options(k *kong.Kong) map[string]*kong.Flag {
	flags := map[string]*kong.Flag{}
	for _, flag := range k.Model.Flags {
		if flag.Group != nil {
			flags[flag.Name] = flag
		}
	}
	return flags
}

func variable(option string) string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(option, "-", "_"))
}

// Complete adds the variables and the file to a parsed command line, and checks the whole.
func (c *Config) Complete(ctx *kong.Context) error {
	flags := options(ctx.Kong)
	c.origins = map[string]string{}
	for _, step := range ctx.Path {
		if step.Flag != nil {
			c.origins[step.Flag.Name] = "--" + step.Flag.Name
		}
	}
	for name, flag := range flags {
		// An empty variable counts as unset, as that is what compose files and units give for one.
		if text := os.Getenv(variable(name)); text != "" && c.origins[name] == "" {
			c.origins[name] = variable(name)
			flag.Target.SetZero()
			if err := (setting{tag: flag.Tag, target: flag.Target}).set(text); err != nil {
				return c.Blame(name, err)
			}
		}
	}
	if c.File != "" {
		if err := c.applyFile(flags); err != nil {
			return err
		}
	}
	if home, err := os.UserConfigDir(); err == nil && c.StateDir == "" {
		c.StateDir = filepath.Join(home, "tankarena-server")
	}
	if c.Bans == "" && c.StateDir != "" {
		c.Bans = filepath.Join(c.StateDir, "bans.txt")
	}
	return c.check()
}

// UnknownVariables returns the TANKARENA_* variables that name no option. They are no error,
// since Kubernetes makes such variables for any Service of that name.
func UnknownVariables(k *kong.Kong) []string {
	flags := options(k)
	var unknown []string
	for _, pair := range os.Environ() {
		name, _, _ := strings.Cut(pair, "=")
		if option, ours := strings.CutPrefix(name, variablePrefix); ours && flags[optionName(option)] == nil {
			unknown = append(unknown, name)
		}
	}
	return unknown
}

func optionName(key string) string { return strings.ToLower(strings.ReplaceAll(key, "_", "-")) }

// Origin says where an option was set, or nothing if it has its default.
func (c *Config) Origin(option string) string { return c.origins[option] }

// Blame puts the place where an option was set in front of an error that its value caused.
func (c *Config) Blame(option string, err error) error {
	if err == nil || c.origins[option] == "" {
		return err
	}
	return fmt.Errorf("%s: %w", c.origins[option], err)
}

func (c *Config) check() error {
	switch {
	case c.TLSCert != "" && c.TLSKey == "":
		return c.Blame("tls-cert", errors.New("needs tls-key as well"))
	case c.TLSKey != "" && c.TLSCert == "":
		return c.Blame("tls-key", errors.New("needs tls-cert as well"))
	case c.Bots > c.MaxPlayers:
		return c.Blame("bots", fmt.Errorf("%d is more than max-players, which is %d", c.Bots, c.MaxPlayers))
	case len(c.Standing) > c.MaxMatches:
		return c.Blame("max-matches", fmt.Errorf("the %d standing matches are more than max-matches allows", len(c.Standing)))
	}
	return nil
}

func (c *Config) applyFile(flags map[string]*kong.Flag) error {
	top, err := readFile(c.File)
	if err != nil {
		return err
	}
	var matches entry
	if i := slices.IndexFunc(top, func(e entry) bool { return e.key == "match" }); i >= 0 {
		matches = top[i]
		if top = slices.Delete(top, i, i+1); len(matches.children) == 0 {
			return fmt.Errorf("%v: a standing match is a table with a name, like [match.duel]", matches)
		}
	}
	delete(flags, "config")
	if err := applyTable(top, flags, c.origins, "is not an option"); err != nil {
		return err
	}
	for _, table := range matches.children {
		if err := c.addStanding(table); err != nil {
			return err
		}
	}
	return nil
}

func (c *Config) addStanding(table entry) error {
	match := Standing{Name: table.key, Password: c.Password, Rules: c.Rules}
	if _, isTable := table.value.(map[string]any); !isTable {
		return fmt.Errorf("%v: a standing match is a table with a name, like [match.duel]", table)
	}
	if err := wire.CheckMatchName(match.Name); err != nil {
		return fmt.Errorf("%v: %w", table, err)
	}
	if slices.ContainsFunc(c.Standing, func(other Standing) bool { return strings.EqualFold(other.Name, match.Name) }) {
		return fmt.Errorf("%v: another match has that name", table)
	}
	origins := map[string]string{}
	const unknown = "is not an option of a match (the server's options go above the first [match.NAME])"
	if err := applyTable(table.children, options(kong.Must(&match)), origins, unknown); err != nil {
		return err
	}
	if origins["bots"] != "" && match.Bots > match.MaxPlayers {
		return fmt.Errorf("%s: %d is more than max-players, which is %d", origins["bots"], match.Bots, match.MaxPlayers)
	}
	match.Bots = min(match.Bots, match.MaxPlayers)
	c.Standing = append(c.Standing, match)
	return nil
}

// applyTable sets the options that origins does not hold yet. It checks the others' values too.
func applyTable(table []entry, flags map[string]*kong.Flag, origins map[string]string, unknown string) error {
	seen := map[string]int{}
	for _, e := range table {
		name := optionName(e.key)
		flag := flags[name]
		if flag == nil {
			return fmt.Errorf("%v %s", e, unknown)
		}
		if line := seen[name]; line != 0 {
			return fmt.Errorf("%v is already set on line %d", e, line)
		}
		seen[name] = e.line
		s := setting{tag: flag.Tag, target: reflect.New(flag.Target.Type()).Elem(), dir: filepath.Dir(e.file)}
		if err := s.setTOML(e.value); err != nil {
			return fmt.Errorf("%v: %w", e, err)
		}
		if origins[name] == "" {
			flag.Target.Set(s.target)
		}
		origins[name] = cmp.Or(origins[name], e.String())
	}
	return nil
}

func (s setting) setTOML(value any) error {
	switch value := value.(type) {
	case string:
		return s.set(value)
	case int64, float64, bool:
		// 1_000 and 0x10 have lost their spelling by now, which would change a password.
		if _, secret := s.target.Interface().(Secret); secret {
			return errors.New("must be in quotes")
		}
		return s.set(fmt.Sprint(value))
	case []any:
		if s.target.Kind() != reflect.Slice {
			return errors.New("takes one value, not a list")
		}
		if len(value) == 0 && s.tag.HasDefault {
			return errors.New("needs at least one entry")
		}
		for _, item := range value {
			if err := s.setTOML(item); err != nil {
				return err
			}
		}
		return nil
	}
	return errors.New("takes a plain value, not a table or a date")
}
