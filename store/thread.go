package store

import (
	"cmp"
	"context"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var threadPageScript = readScript("thread_page")

// CommentsBefore counts the approved comments before the place where a comment is, or was. Held ones come first.
func (s *Store) CommentsBefore(ctx context.Context, comment blog.Comment) (int, error) {
	if status := cmp.Or(comment.DeletedFrom, comment.Status); status == blog.Pending || status == blog.Spam {
		return 0, nil
	}
	var path *redis.StringCmd
	if err := s.read(ctx,
		func(pipe redis.Pipeliner) { path = pipe.HGet(ctx, commentKey(comment.ID), "path") }); err != nil {
		return 0, err
	}
	var before *redis.IntCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		before = pipe.ZLexCount(ctx, commentThreadKey(comment.ArticleID), "-", "("+path.Val())
	})
	return int(before.Val()), err
}

func queueThreadPage(
	ctx context.Context, pipe redis.Pipeliner, articleID int64, viewer blog.Viewer, paging blog.Paging,
) *redis.Cmd {
	keys := []string{commentThreadKey(articleID), likedCommentsKey(viewer.UserID), heldCommentsKey(articleID)}
	return threadPageScript.EvalSha(ctx, pipe, keys, paging.Offset(), paging.Size, viewer.UserID,
		formatFlag(viewer.Can(blog.Moderate)))
}

// decodeThreadPage gives a page whose total counts only approved comments.
func decodeThreadPage(reply *redis.Cmd, paging blog.Paging) blog.Page[blog.Comment] {
	parts, _ := reply.Slice()
	total, _ := parts[0].(int64)
	page := blog.Page[blog.Comment]{Position: blog.Position{Paging: paging, Total: int(total)}}
	for _, part := range parts[1:] {
		hash := fieldsOf(part)
		comment := decodeComment(hash).AsWriterSees()
		comment.Liked, comment.ParentName = hash.flag("liked"), hash["parentName"]
		comment.IsParentHeld, comment.IsRootHeld = hash.flag("parentHeld"), hash.flag("rootHeld")
		page.Items = append(page.Items, comment)
	}
	return page
}
