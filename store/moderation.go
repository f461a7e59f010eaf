package store

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var (
	isRepeatScript       = readScript("is_repeat")
	expireCommentsScript = script("lib_comment", "expire_comments")
)

func seenTextKey(digest string) string {
	if digest == "" {
		return ""
	}
	return seenTexts.of(digest)
}

func decodeModeration(f fields) blog.Moderation {
	words := strings.FieldsFunc(f["words"], func(r rune) bool { return r == '\n' })
	return blog.Moderation{Mode: cmp.Or(blog.ModerationMode(f["mode"]), blog.HoldSuspicious), Words: words}
}

// Moderation returns the author's rules for comments.
func (s *Store) Moderation(ctx context.Context) (blog.Moderation, error) {
	var hash *redis.MapStringStringCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { hash = pipe.HGetAll(ctx, moderationKey) })
	return decodeModeration(hash.Val()), err
}

// SaveModeration replaces them.
func (s *Store) SaveModeration(ctx context.Context, rules blog.Moderation) error {
	return s.transact(ctx, func(pipe redis.Pipeliner) {
		pipe.HSet(ctx, moderationKey, "mode", string(rules.Mode), "words", strings.Join(rules.Words, "\n"))
	})
}

// Reputation is what is known for and against a comment before it is stored.
type Reputation struct {
	blog.Moderation
	IsBlocked   bool
	IsIPBlocked bool
	IsTrusted   bool // a comment of its writer's has been approved
	IsRepeat    bool
}

// blockMarks are the ways to know a commenter again: as a user, by e-mail address and by network address.
func blockMarks(c blog.Comment) []string {
	return []string{"user:" + decimal(c.UserID), "email:" + blog.Digest(c.Email), "address:" + c.IPHash}
}

// Reputation gathers the facts on which a comment is judged.
func (s *Store) Reputation(ctx context.Context, c blog.Comment, textDigest string) (Reputation, error) {
	var (
		rules   *redis.MapStringStringCmd
		blocks  *redis.SliceCmd
		trusted *redis.BoolCmd
		repeat  *redis.Cmd
	)
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		rules, blocks = pipe.HGetAll(ctx, moderationKey), pipe.HMGet(ctx, blocksKey, blockMarks(c)...)
		trusted = pipe.HExists(ctx, userKey(c.UserID), "trusted")
		repeat = isRepeatScript.EvalSha(ctx, pipe, []string{seenTextKey(textDigest)}, c.ID)
	})
	if err != nil {
		return Reputation{}, err
	}
	found := blocks.Val()
	return Reputation{
		Moderation: decodeModeration(rules.Val()),
		IsBlocked:  found[0] != nil || found[1] != nil, IsIPBlocked: found[2] != nil,
		IsTrusted: trusted.Val(), IsRepeat: repeat.Val() == int64(1),
	}, nil
}

// Block remembers the writer of a comment as blocked, and reports whether that is news.
// What an earlier block knows them by stays with that block.
func (s *Store) Block(ctx context.Context, c blog.Comment) (bool, error) {
	var added []*redis.BoolCmd
	err := s.transact(ctx, func(pipe redis.Pipeliner) {
		unknown := blockMarks(blog.Comment{})
		for _, mark := range blockMarks(c) {
			if !slices.Contains(unknown, mark) {
				added = append(added, pipe.HSetNX(ctx, blocksKey, mark, asJSON(blog.Block{ID: c.ID, Name: c.UserName})))
			}
		}
	})
	return slices.ContainsFunc(added, (*redis.BoolCmd).Val), err
}

// Blocks lists who is blocked, latest first.
func (s *Store) Blocks(ctx context.Context) ([]blog.Block, error) {
	byMark, err := s.blocksByMark(ctx)
	blocks := []blog.Block{}
	for _, block := range byMark {
		blocks = append(blocks, block)
	}
	slices.SortFunc(blocks, func(a, b blog.Block) int { return cmp.Compare(b.ID, a.ID) })
	return slices.Compact(blocks), err
}

// Unblock lifts blocks.
func (s *Store) Unblock(ctx context.Context, ids ...int64) error {
	byMark, err := s.blocksByMark(ctx)
	if err != nil {
		return err
	}
	return s.transact(ctx, func(pipe redis.Pipeliner) {
		for mark, block := range byMark {
			if slices.Contains(ids, block.ID) {
				pipe.HDel(ctx, blocksKey, mark)
			}
		}
	})
}

func (s *Store) blocksByMark(ctx context.Context) (map[string]blog.Block, error) {
	var hash *redis.MapStringStringCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { hash = pipe.HGetAll(ctx, blocksKey) }); err != nil {
		return nil, err
	}
	blocks := map[string]blog.Block{}
	for mark, encoded := range hash.Val() {
		var block blog.Block
		if err := json.Unmarshal([]byte(encoded), &block); err != nil {
			return nil, err
		}
		blocks[mark] = block
	}
	return blocks, nil
}

// CommentCounts tells how many comments have each status.
func (s *Store) CommentCounts(ctx context.Context) (map[blog.CommentStatus]int, error) {
	replies := map[blog.CommentStatus]*redis.IntCmd{}
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for _, status := range []blog.CommentStatus{blog.Pending, blog.Approved, blog.Spam} {
			replies[status] = pipe.ZCard(ctx, commentsByStatusKey(status))
		}
	})
	counts := map[blog.CommentStatus]int{}
	for status, reply := range replies {
		counts[status] = int(reply.Val())
	}
	return counts, err
}

// FindComments pages through the comments of one status that match, newest first, holding a batch at a time.
func (s *Store) FindComments(
	ctx context.Context, status blog.CommentStatus, paging blog.Paging, matches func(blog.Comment) bool,
) (blog.Page[blog.Comment], error) {
	page := blog.Page[blog.Comment]{Position: blog.Position{Paging: paging}}
	ids, err := s.idsUpTo(ctx, commentsByStatusKey(status), "+inf")
	if err != nil {
		return page, err
	}
	slices.Reverse(ids)
	for batch := range slices.Chunk(ids, 500) {
		comments, err := readHashes(ctx, s, batch, commentKey, decodeComment)
		if err != nil {
			return page, err
		}
		for _, comment := range comments {
			if matches(comment) {
				if page.Total++; page.Total > paging.Offset() && len(page.Items) < paging.Size {
					page.Items = append(page.Items, comment)
				}
			}
		}
	}
	return page, nil
}

// ExpireComments destroys the comments that became spam or were deleted before the cutoff, and the
// oldest of them past blog.MaxDiscarded.
func (s *Store) ExpireComments(ctx context.Context, cutoff time.Time) error {
	for {
		destroyed, err := s.write(ctx, expireCommentsScript, []string{discardedKey}, timeScore(cutoff),
			blog.MaxDiscarded).Int()
		if err != nil || destroyed == 0 {
			return err
		}
	}
}
