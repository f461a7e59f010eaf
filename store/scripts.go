package store

import (
	"context"
	"embed"
	"encoding/json"
	"strings"

	"github.com/redis/go-redis/v9"
)

//go:embed lua/*.lua
var luaFiles embed.FS

var scriptSources = map[*redis.Script]string{}

// readScript joins files of the lua folder into a script that changes nothing.
func readScript(names ...string) *redis.Script { return register(readLua(names...)) }

// script joins files of the lua folder, shared functions first, into a script that changes data. Before its
// first line it has checked the layout, and it may call the functions of lib_change.
func script(names ...string) *redis.Script {
	layout := "local layout = '" + decimal(SchemaVersion) + "'\n"
	return register(layout + readLua("lib_layout", "lib_change") + readLua(names...))
}

func register(source string) *redis.Script {
	script := redis.NewScript(source)
	scriptSources[script] = source
	return script
}

func readLua(names ...string) string {
	var source strings.Builder
	for _, name := range names {
		file, err := luaFiles.ReadFile("lua/" + name + ".lua")
		if err != nil {
			panic(err)
		}
		source.Write(file)
	}
	return source.String()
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
