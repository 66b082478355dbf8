// Package maps makes worlds: the built-in ones from a seed, and others from height map pictures.
package maps

import (
	"math/rand/v2"
	"path/filepath"
	"strings"

	"tankarena/shared/world"
)

// Names lists the built-in maps. The first is the default.
var Names = []string{"island", "skerries", "canyons"}

var designs = map[string]func(*rand.Rand) landform{
	"island":   island,
	"skerries": skerries,
	"canyons":  canyons,
}

// Load returns the built-in map of that name, or else the map in that picture file.
// The empty name is the default map. The seed shapes a built-in map, and places any map's trees.
func Load(nameOrFile string, seed uint64) (*world.World, error) {
	if nameOrFile == "" {
		nameOrFile = Names[0]
	}
	random := rand.New(rand.NewPCG(seed, 0))
	if design, builtIn := designs[nameOrFile]; builtIn {
		return furnish(nameOrFile, survey(design(random), wholeArena), random), nil
	}
	land, err := readPicture(nameOrFile)
	if err != nil {
		return nil, err
	}
	name := strings.TrimSuffix(filepath.Base(nameOrFile), filepath.Ext(nameOrFile))
	return furnish(strings.ToValidUTF8(name, "\uFFFD"), land, random), nil
}
