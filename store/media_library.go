package store

import (
	"context"
	"strconv"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var (
	addMediaScript    = script("add_media")
	changeMediaScript = script("change_media")
)

// AddMedia describes a file that is on disk, and returns the description: for a duplicate, the first one.
func (s *Store) AddMedia(ctx context.Context, file blog.Media) (blog.Media, error) {
	hash := fields{
		"title": file.Title, "type": file.Type, "size": decimal(file.Size),
		"width": strconv.Itoa(file.Width), "height": strconv.Itoa(file.Height), "created": formatTime(file.Created),
		"seconds": strconv.Itoa(file.Seconds), "finished": formatFlag(file.IsFinished),
	}
	reply, err := s.writeReplicated(ctx, addMediaScript, []string{mediaKey(file.Name), allMediaKey},
		file.Name, decimal(file.Created.UnixMilli()), asJSON(append([]int{}, file.Widths...)), asJSON(hash)).Result()
	return decodeMedia(fieldsOf(reply)), err
}

// SetMediaAlt changes a picture's alt text.
func (s *Store) SetMediaAlt(ctx context.Context, name, alt string) error {
	return s.writeReplicated(ctx, changeMediaScript, []string{mediaKey(name)}, asJSON(fields{"alt": alt})).Err()
}

// FinishMedia stores what a job has added to a file.
func (s *Store) FinishMedia(ctx context.Context, file blog.Media) error {
	added := fields{
		"seconds": strconv.Itoa(file.Seconds), "widths": asJSON(append([]int{}, file.Widths...)),
		"webp": formatFlag(file.HasWebP), "finished": "1",
	}
	return s.write(ctx, changeMediaScript, []string{mediaKey(file.Name)}, asJSON(added)).Err()
}

// DeleteMedia forgets a file. Its uses stay, as the articles still name it and it may be uploaded again.
func (s *Store) DeleteMedia(ctx context.Context, name string) error {
	return s.transact(ctx, func(pipe redis.Pipeliner) {
		pipe.Del(ctx, mediaKey(name))
		pipe.ZRem(ctx, allMediaKey, name)
	})
}

// AllMediaNames lists every file, newest first.
func (s *Store) AllMediaNames(ctx context.Context) ([]string, error) {
	var names *redis.StringSliceCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { names = pipe.ZRevRange(ctx, allMediaKey, 0, -1) })
	return names.Val(), err
}

// MediaUses returns, for each of the named files, the ids of the articles whose saved body or cover uses it.
func (s *Store) MediaUses(ctx context.Context, names []string) (map[string][]int64, error) {
	replies := make([]*redis.StringSliceCmd, len(names))
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for i, name := range names {
			replies[i] = pipe.ZRange(ctx, mediaUsesKey(name), 0, -1)
		}
	})
	uses := make(map[string][]int64, len(names))
	for i, reply := range replies {
		uses[names[i]] = parseIDs(reply.Val())
	}
	return uses, err
}
