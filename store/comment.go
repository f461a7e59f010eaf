package store

import (
	"context"
	"strings"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var (
	addCommentScript    = script("lib_id", "lib_comment", "add_comment")
	deleteCommentScript = script("lib_comment", "delete_comment")
	threadPageScript    = script("thread_page")
)

func decodeComment(f fields) blog.Comment {
	return blog.Comment{
		ID: f.number("id"), ArticleID: f.number("articleId"), ParentID: f.number("parentId"), UserID: f.number("userId"),
		UserName: f["userName"], Content: f["content"], Status: blog.CommentStatus(f["status"]),
		ByAuthor: f.flag("byAuthor"), Created: f.time("created"), LikeCount: f.number("likeCount"),
		Depth: strings.Count(f["path"], "."),
	}
}

// AddComment stores a comment on a public article that allows them, and remembers the writer's name and
// e-mail address, where given, for next time. A repeat with the same requestID returns the first comment.
func (s *Store) AddComment(ctx context.Context, c blog.Comment, email, requestID string) (blog.Comment, error) {
	hash := fields{
		"articleId": decimal(c.ArticleID), "parentId": decimal(c.ParentID), "userId": decimal(c.UserID),
		"userName": c.UserName, "content": c.Content, "status": string(c.Status), "byAuthor": formatFlag(c.ByAuthor),
		"created": formatTime(c.Created), "likeCount": "0",
	}
	keys := []string{articleKey(c.ArticleID), commentSequenceKey, requestKey("comment", requestID)}
	reply, err := s.write(ctx, addCommentScript, keys, asJSON(hash), email).Result()
	return decodeComment(fieldsOf(reply)), err
}

// DeleteComment hides a comment and erases its text. Replies to it stay.
func (s *Store) DeleteComment(ctx context.Context, id int64) error {
	return s.write(ctx, deleteCommentScript, []string{commentKey(id)}).Err()
}

// Comment returns one comment of any status.
func (s *Store) Comment(ctx context.Context, id int64) (blog.Comment, error) {
	comments, err := readHashes(ctx, s, []int64{id}, commentKey, decodeComment)
	if err != nil {
		return blog.Comment{}, err
	}
	if len(comments) == 0 {
		return blog.Comment{}, blog.ErrMissing
	}
	return comments[0], nil
}

// CommentsWithStatus lists the comments of one status across all articles, newest first.
func (s *Store) CommentsWithStatus(ctx context.Context, status blog.CommentStatus, paging blog.Paging) (blog.Page[blog.Comment], error) {
	ids, err := s.pageOfIDs(ctx, commentsByStatusKey(status), paging)
	if err != nil {
		return blog.Page[blog.Comment]{}, err
	}
	comments, err := readHashes(ctx, s, ids.Items, commentKey, decodeComment)
	return blog.Page[blog.Comment]{Position: ids.Position, Items: comments}, err
}

// CommentPageNo tells which page of its article's thread shows the comment.
func (s *Store) CommentPageNo(ctx context.Context, comment blog.Comment) (int, error) {
	var path *redis.StringCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { path = pipe.HGet(ctx, commentKey(comment.ID), "path") }); err != nil {
		return 0, err
	}
	var before *redis.IntCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		before = pipe.ZLexCount(ctx, commentThreadKey(comment.ArticleID), "-", "("+path.Val())
	})
	return int(before.Val())/blog.CommentsPerPage + 1, err
}

func queueThreadPage(ctx context.Context, pipe redis.Pipeliner, articleID int64, viewer blog.Viewer, paging blog.Paging) *redis.Cmd {
	keys := []string{commentThreadKey(articleID), likedCommentsKey(viewer.UserID)}
	return threadPageScript.EvalSha(ctx, pipe, keys, paging.Offset(), paging.Size)
}

func decodeThreadPage(reply *redis.Cmd, paging blog.Paging) blog.Page[blog.Comment] {
	parts, _ := reply.Slice()
	total, _ := parts[0].(int64)
	page := blog.Page[blog.Comment]{Position: blog.Position{Paging: paging, Total: int(total)}}
	for i := 1; i+1 < len(parts); i += 2 {
		comment := decodeComment(fieldsOf(parts[i]))
		comment.Liked = parts[i+1] == int64(1)
		page.Items = append(page.Items, comment)
	}
	return page
}
