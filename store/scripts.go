package store

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"slices"

	"github.com/redis/go-redis/v9"
)

//go:embed lua/*.lua
var luaFiles embed.FS

var (
	scriptSources = map[*redis.Script]string{}
	// visibleScripts are those that can change what readers see.
	visibleScripts = map[*redis.Script]bool{}
)

// script joins files of the lua folder: the shared functions that a script needs, then the script.
// lib_change, which other shared functions call, is added where it is used.
func script(names ...string) *redis.Script {
	var source []byte
	for _, name := range names {
		source = slices.Concat(source, readLua(name))
	}
	isVisible := bytes.Contains(source, []byte("note_reaction(")) || bytes.Contains(source, []byte("note_edition("))
	if isVisible {
		source = slices.Concat(readLua("lib_change"), source)
	}
	return register(string(source), isVisible)
}

func register(source string, isVisible bool) *redis.Script {
	script := redis.NewScript(source)
	scriptSources[script], visibleScripts[script] = source, isVisible
	return script
}

func readLua(name string) []byte {
	source, err := luaFiles.ReadFile("lua/" + name + ".lua")
	if err != nil {
		panic(err)
	}
	return source
}

func (s *Store) loadScripts(ctx context.Context) error {
	for script := range scriptSources {
		if err := script.Load(ctx, s.client).Err(); err != nil {
			return err
		}
	}
	return nil
}

// asJSON encodes a structured argument. Numbers in it must be strings: Lua keeps only 14 digits of one.
func asJSON(value any) string {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err) // only strings, slices and structs of them come here
	}
	return string(encoded)
}
