package store

import (
	"context"
	"slices"
	"strings"
	"time"

	"example.com/redink/internal/blog"
)

var (
	withdrawCommentScript = script("lib_comment", "withdraw_comment")
	restoreCommentScript  = script("lib_comment", "restore_comment")
	eraseWithdrawnScript  = script("lib_comment", "erase_withdrawn")
)

// decodeWithdrawn lists the comments under an article that a user can still restore.
func decodeWithdrawn(user fields, articleID int64) (ids []int64) {
	for field := range user {
		if id, found := strings.CutPrefix(field, "withdrawn/"); found && user.number(field) == articleID {
			ids = append(ids, parseID(id))
		}
	}
	slices.Sort(ids)
	return ids
}

// WithdrawComment is EraseComment with an undo, which lasts until EraseWithdrawn.
func (s *Store) WithdrawComment(ctx context.Context, id int64, now time.Time) (blog.Comment, error) {
	reply, err := s.writeReplicated(ctx, withdrawCommentScript, []string{commentKey(id)}, formatTime(now)).Result()
	return decodeComment(fieldsOf(reply)), err
}

// RestoreComment undoes WithdrawComment.
func (s *Store) RestoreComment(ctx context.Context, id int64, now time.Time) (blog.Comment, error) {
	reply, err := s.writeReplicated(ctx, restoreCommentScript, []string{commentKey(id)}, formatTime(now)).Result()
	return decodeComment(fieldsOf(reply)), err
}

// EraseWithdrawn erases for good the words of comments that were withdrawn by the cutoff.
func (s *Store) EraseWithdrawn(ctx context.Context, cutoff time.Time) error {
	return s.write(ctx, eraseWithdrawnScript, []string{discardedKey}, timeScore(cutoff)).Err()
}
