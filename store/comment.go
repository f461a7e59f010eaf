package store

import (
	"context"
	"strings"
	"time"

	"example.com/redink/internal/blog"
)

var (
	addCommentScript    = script("lib_id", "lib_comment", "lib_comment_email", "lib_insert_comment", "add_comment")
	changeCommentScript = script("lib_comment", "change_comment")
)

// lastRootPart, less the id of a conversation's first comment, starts the path of each comment in it.
const lastRootPart = 9_999_999_999

func decodeComment(f fields) blog.Comment {
	root, _, _ := strings.Cut(f["path"], ".")
	return blog.Comment{
		ID: f.number("id"), ArticleID: f.number("articleId"), ParentID: f.number("parentId"), UserID: f.number("userId"),
		UserName: f["userName"], Content: f["content"], Status: blog.CommentStatus(f["status"]),
		ByAuthor: f.flag("byAuthor"), Created: f.time("created"), LikeCount: f.number("likeCount"),
		Depth: strings.Count(f["path"], "."), RootID: lastRootPart - parseID(root), Edited: f.time("edited"),
		Reason: blog.HoldReason(f["reason"]), IPHash: f["address"], Email: f["email"], WantsReplies: f.flag("notify"),
		WasAsked:    f["askedByMail"] != "",
		DeletedFrom: blog.CommentStatus(f["deletedFrom"]), IsWithdrawn: f["withdrawn"] != "",
	}
}

func commentFields(c blog.Comment) fields {
	hash := fields{
		"articleId": decimal(c.ArticleID), "parentId": decimal(c.ParentID), "userId": decimal(c.UserID),
		"userName": c.UserName, "content": c.Content, "status": string(c.Status), "byAuthor": formatFlag(c.ByAuthor),
		"created": formatTime(c.Created), "likeCount": "0",
	}
	for name, value := range map[string]string{"reason": string(c.Reason), "address": c.IPHash, "email": c.Email} {
		if value != "" {
			hash[name] = value
		}
	}
	if c.WantsReplies {
		hash["notify"] = "1"
	}
	return hash
}

// AddComment stores a comment on a public article that allows them, and remembers the writer's name and
// e-mail address, where given, for next time. A repeat with the same requestID returns the first comment,
// which takes the repeat's e-mail address and wish for replies.
// The textDigest, if any, lets a later comment be known as a copy of this one.
func (s *Store) AddComment(ctx context.Context, c blog.Comment, textDigest, requestID string) (blog.Comment, error) {
	keys := []string{articleKey(c.ArticleID), commentSequenceKey, requestKey("comment", requestID),
		seenTextKey(textDigest)}
	reply, err := s.writeReplicated(ctx, addCommentScript, keys, asJSON(commentFields(c)), blog.MaxPending).Result()
	return decodeComment(fieldsOf(reply)), err
}

// CommentChange is one step in a comment's life.
type CommentChange struct {
	Status blog.CommentStatus
	At     time.Time
	Edit   *CommentEdit
}

// CommentEdit is new text, judged when the comment had the status From.
type CommentEdit struct {
	From       blog.CommentStatus
	Content    string
	TextDigest string
	Reason     blog.HoldReason
}

// ChangeComment applies the change. An edit fails as stale if the author has moderated the comment meanwhile.
func (s *Store) ChangeComment(ctx context.Context, id int64, change CommentChange) (blog.Comment, error) {
	var edit CommentEdit
	hash := fields{}
	if change.Edit != nil {
		edit = *change.Edit
		hash = fields{"content": edit.Content, "reason": string(edit.Reason), "edited": formatTime(change.At)}
	}
	keys := []string{commentKey(id), seenTextKey(edit.TextDigest)}
	reply, err := s.writeReplicated(ctx, changeCommentScript, keys, string(change.Status), formatTime(change.At),
		string(edit.From), asJSON(hash)).Result()
	return decodeComment(fieldsOf(reply)), err
}

// EraseComment deletes a comment past undoing. Replies to it stay.
func (s *Store) EraseComment(ctx context.Context, id int64, now time.Time) error {
	_, err := s.ChangeComment(ctx, id, CommentChange{Status: "erased", At: now})
	return err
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
func (s *Store) CommentsWithStatus(
	ctx context.Context, status blog.CommentStatus, paging blog.Paging,
) (blog.Page[blog.Comment], error) {
	ids, err := s.pageOfIDs(ctx, commentsByStatusKey(status), paging)
	if err != nil {
		return blog.Page[blog.Comment]{}, err
	}
	comments, err := readHashes(ctx, s, ids.Items, commentKey, decodeComment)
	return blog.Page[blog.Comment]{Position: ids.Position, Items: comments}, err
}
