package store

import (
	"context"
	"embed"
	"encoding/json"
	"slices"

	"github.com/redis/go-redis/v9"
)

//go:embed lua/*.lua
var luaFiles embed.FS

var allScripts []*redis.Script

// script joins files of the lua folder: the shared functions that a script needs, then the script.
func script(names ...string) *redis.Script {
	var source []byte
	for _, name := range names {
		part, err := luaFiles.ReadFile("lua/" + name + ".lua")
		if err != nil {
			panic(err)
		}
		source = slices.Concat(source, part)
	}
	joined := redis.NewScript(string(source))
	allScripts = append(allScripts, joined)
	return joined
}

func (s *Store) loadScripts(ctx context.Context) error {
	for _, script := range allScripts {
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
