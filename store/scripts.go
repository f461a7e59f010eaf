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

// scriptSources holds each script by its hash.
var scriptSources = map[string]string{}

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
	scriptSources[script.Hash()] = source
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

// loadScripts gives Redis the scripts that the commands call. Compiling them all would hold up the first page.
func (s *Store) loadScripts(ctx context.Context, commands []redis.Cmder) error {
	pipe, isQueued := s.client.Pipeline(), map[string]bool{}
	for _, command := range commands {
		if command.Name() != "evalsha" {
			continue
		}
		if hash := command.Args()[1].(string); !isQueued[hash] {
			isQueued[hash] = true
			pipe.ScriptLoad(ctx, scriptSources[hash])
		}
	}
	return firstFailure(pipe.Exec(ctx))
}

// asJSON encodes a structured argument. Numbers in it must be strings: Lua keeps only 14 digits of one.
func asJSON(value any) string {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err) // only strings, slices and structs of them come here
	}
	return string(encoded)
}
