package store

import (
	"context"
	"encoding/json"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

func decodeMedia(f fields) blog.Media {
	var widths []int
	_ = json.Unmarshal([]byte(f["widths"]), &widths) // like any malformed field, it reads as empty
	return blog.Media{
		Name: f["name"], Title: f["title"], Type: f["type"], Size: f.number("size"),
		Width: int(f.number("width")), Height: int(f.number("height")), Widths: widths, Created: f.time("created"),
		Alt: f["alt"], Seconds: int(f.number("seconds")), HasWebP: f.flag("webp"), IsFinished: f.flag("finished"),
	}
}

// MediaFiles describes those of the named files that exist.
func (s *Store) MediaFiles(ctx context.Context, names []string) (map[string]blog.Media, error) {
	hashes := make([]*redis.MapStringStringCmd, len(names))
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for i, name := range names {
			hashes[i] = pipe.HGetAll(ctx, mediaKey(name))
		}
	})
	files := map[string]blog.Media{}
	for i, hash := range hashes {
		if len(hash.Val()) > 0 {
			files[names[i]] = decodeMedia(hash.Val())
		}
	}
	return files, err
}
