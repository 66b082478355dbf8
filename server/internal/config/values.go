package config

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/alecthomas/kong"

	"tankarena/server/internal/address"
	"tankarena/shared/maps"
	"tankarena/shared/wire"
)

// Secret is text that stays out of anything printed. Convert it to a string to use it.
type Secret string

func (s Secret) String() string {
	if s == "" {
		return ""
	}
	return "(hidden)"
}

// MarshalText hides the secret from JSON and from logs.
func (s Secret) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// Listen is a host and port to listen on. A bare port is on every address.
type Listen string

// AdminListen is the same, except that a bare port is on loopback.
type AdminListen string

// Size is a number of bytes, written with its unit.
type Size int64

func (s Size) String() string { return strconv.FormatFloat(float64(s)/1e6, 'f', -1, 64) + "MB" }

// A setting is one option's field, with its tags.
type setting struct {
	tag    *kong.Tag
	target reflect.Value
	dir    string // what relative file names start from
}

// decodeFlag lets the command line share set with the variables and the file.
func decodeFlag(ctx *kong.DecodeContext, target reflect.Value) error {
	if ctx.Scan.Peek().IsEOL() || ctx.Scan.Peek().InferredType() == kong.FlagToken {
		return errors.New("needs a value")
	}
	return setting{tag: ctx.Value.Tag, target: target}.set(ctx.Scan.Pop().String())
}

// set stores the value that text spells. A list is added to.
func (s setting) set(text string) (err error) {
	switch target := s.target.Addr().Interface().(type) {
	case *bool:
		*target, err = parseSwitch(text)
	case *int:
		*target, err = bounded(s.tag, text, "a whole number", strconv.Atoi)
	case *time.Duration:
		*target, err = bounded(s.tag, text, "a time with its unit, such as 90s or 5m,", time.ParseDuration)
	case *uint64:
		if *target, err = strconv.ParseUint(text, 10, 64); err != nil {
			err = fmt.Errorf("%q is not a whole number from 0 up", text)
		}
	case *Size:
		*target, err = parseSize(text)
	case *slog.Level:
		if target.UnmarshalText([]byte(text)) != nil {
			err = fmt.Errorf("%q is not one of debug, info, warn, error", text)
		}
	case *Secret:
		if *target = Secret(text); len(text) > wire.MaxPassword {
			err = fmt.Errorf("may be at most %d bytes long", wire.MaxPassword)
		}
	case *Listen:
		err = parseListen(target, text, "")
	case *AdminListen:
		err = parseListen(target, text, "127.0.0.1")
	case *wire.Address:
		if text != "" {
			*target, err = wire.ParseAddress(text)
		}
	case *address.Proxies:
		err = addProxies(target, text)
	case *[]string:
		err = s.addMaps(target, text)
	default:
		err = s.setText(text)
	}
	return err
}

func (s setting) setText(text string) error {
	if choices := s.tag.Get("oneof"); choices != "" {
		if !slices.Contains(strings.Split(choices, ","), strings.ToLower(text)) {
			return fmt.Errorf("%q is not one of %s", text, strings.ReplaceAll(choices, ",", ", "))
		}
		text = strings.ToLower(text)
	}
	if s.tag.Has("path") && text != "" {
		text = s.path(text)
	}
	s.target.SetString(text)
	return nil
}

func (s setting) path(name string) string {
	switch {
	case strings.HasPrefix(name, "~/"):
		return kong.ExpandPath(name)
	case filepath.IsAbs(name):
		return name
	}
	return filepath.Join(s.dir, name)
}

func parseSwitch(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, fmt.Errorf("%q is neither true nor false", text)
}

func parseSize(text string) (Size, error) {
	number := strings.TrimRightFunc(text, unicode.IsLetter)
	units := map[string]float64{"KB": 1e3, "MB": 1e6, "GB": 1e9, "TB": 1e12, "KIB": 1 << 10, "MIB": 1 << 20, "GIB": 1 << 30, "TIB": 1 << 40}
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	bytes := value * units[strings.TrimSuffix(strings.ToUpper(text[len(number):]), "B")+"B"]
	if err != nil || value != 0 && (bytes < 1 || bytes > 1e18) {
		return 0, fmt.Errorf("%q is not a size with its unit, such as 500MB or 2GB", text)
	}
	return Size(bytes), nil
}

func bounded[T int | time.Duration](tag *kong.Tag, text, kind string, parse func(string) (T, error)) (T, error) {
	lowText, highText, _ := strings.Cut(tag.Get("range"), ",")
	low, _ := parse(lowText)
	high, _ := parse(highText)
	value, err := parse(text)
	if err != nil || value < low || value > high {
		return 0, fmt.Errorf("%q is not %s from %s to %s", text, kind, lowText, highText)
	}
	return value, nil
}

func parseListen[T ~string](target *T, text, defaultHost string) error {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host, port = defaultHost, text
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return fmt.Errorf("%q is not a port or an address with a port, such as 127.0.0.1:7777 or [::1]:7777", text)
	}
	*target = T(net.JoinHostPort(host, port))
	return nil
}

func addProxies(target *address.Proxies, text string) error {
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		prefix, err := address.ParseRange(word)
		if err != nil {
			return err
		}
		*target = append(*target, prefix)
	}
	return nil
}

// addMaps takes one map, whose file name may have commas in it, or a list with commas between.
func (s setting) addMaps(target *[]string, text string) error {
	if slices.Contains(maps.Names, text) {
		*target = append(*target, text)
		return nil
	}
	if info, err := os.Stat(s.path(text)); err == nil && !info.IsDir() {
		*target = append(*target, s.path(text))
		return nil
	}
	if !strings.Contains(text, ",") {
		return fmt.Errorf("%q is neither a built-in map (%s) nor a file", text, strings.Join(maps.Names, ", "))
	}
	for name := range strings.SplitSeq(text, ",") {
		if err := s.addMaps(target, strings.TrimSpace(name)); err != nil {
			return err
		}
	}
	return nil
}
