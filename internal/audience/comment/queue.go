package comment

import (
	"context"
	"maps"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
)

// Filter narrows the author's queue. Without a status it shows the pending comments, or the approved if none wait.
type Filter struct {
	Status blog.CommentStatus
	Query  string
}

// Queue is a page of the comments that pass a filter, newest first.
type Queue struct {
	blog.Page[blog.Comment]
	Filter
	Counts map[blog.CommentStatus]int // whatever the query
}

// Queue lists the comments of one status that hold every word of the query.
func (s *Service) Queue(ctx context.Context, filter Filter, paging blog.Paging) (Queue, error) {
	counts, err := s.Store.CommentCounts(ctx)
	if err != nil {
		return Queue{}, err
	}
	if filter.Status == "" {
		filter.Status = blog.Approved
		if counts[blog.Pending] > 0 {
			filter.Status = blog.Pending
		}
	}
	queue, words := Queue{Filter: filter, Counts: counts}, strings.Fields(Fold(filter.Query))
	if len(words) == 0 {
		queue.Page, err = s.Store.CommentsWithStatus(ctx, filter.Status, paging)
		return queue, err
	}
	queue.Page, err = s.Store.FindComments(ctx, filter.Status, paging, func(c blog.Comment) bool {
		text := Fold(c.Content + " " + c.UserName + " " + c.Email)
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	})
	return queue, err
}

// Action is something that the author does to a comment.
type Action string

// The actions.
const (
	Approve  Action = "approve"
	Hold     Action = "hold"
	MarkSpam Action = "spam"
	Remove   Action = "del"
	Block    Action = "block" // marks as spam, and with it whatever the writer sends from now on
)

// Actions gives the status to which each action leads.
var Actions = map[Action]blog.CommentStatus{
	Approve: blog.Approved, Hold: blog.Pending, MarkSpam: blog.Spam, Remove: blog.Deleted, Block: blog.Spam,
}

const mostInBulk = 1000

// Undo takes actions back. It lists comments under the status that each returns to, or under Unblock.
type Undo map[string][]int64

// Unblock is the part of an Undo that lifts blocks.
const Unblock = "unblock"

// UndoParts are the keys that an Undo may have.
var UndoParts = []string{string(blog.Pending), string(blog.Approved), string(blog.Spam), string(blog.Deleted), Unblock}

// Report tells what became of some comments.
type Report struct {
	Done    []blog.Comment
	Skipped map[int64]*blog.Error
	Undo    Undo
}

func newReport() Report { return Report{Skipped: map[int64]*blog.Error{}, Undo: Undo{}} }

// note records one comment's outcome. It returns only a failure that would befall the others too.
func (r *Report) note(id int64, after blog.Comment, err error) error {
	switch {
	case err == nil:
		r.Done = append(r.Done, after)
	case blog.IsKind(err, blog.Missing), blog.IsKind(err, blog.Refused):
		r.Skipped[id] = blog.Explain(err)
	default:
		return err
	}
	return nil
}

func checkBulk(ids []int64) error {
	switch {
	case len(ids) == 0:
		return blog.InvalidField("ids", "queue.noneSelected")
	case len(ids) > mostInBulk:
		return blog.InvalidField("ids", "queue.tooMany", "Limit", mostInBulk)
	}
	return nil
}

// Act applies an action to one comment.
func (s *Service) Act(ctx context.Context, action Action, id int64) (Report, error) {
	report := newReport()
	after, err := s.act(ctx, action, id, report.Undo)
	report.Done = []blog.Comment{after}
	return report, err
}

// ActOnAll applies an action to each comment that allows it. After a failure a repeat does the rest.
func (s *Service) ActOnAll(ctx context.Context, action Action, ids []int64) (Report, error) {
	report := newReport()
	if Actions[action] == "" {
		return report, blog.InvalidField("action", "queue.unknownAction")
	}
	if err := checkBulk(ids); err != nil {
		return report, err
	}
	for _, id := range ids {
		after, err := s.act(ctx, action, id, report.Undo)
		if err = report.note(id, after, err); err != nil {
			return report, err
		}
	}
	return report, nil
}

func (s *Service) act(ctx context.Context, action Action, id int64, undo Undo) (blog.Comment, error) {
	before, err := s.Store.Comment(ctx, id)
	if err != nil {
		return before, err
	}
	if action == Block && before.ByAuthor {
		return before, blog.Refusal("error.blockSelf")
	}
	after, err := s.Moderate(ctx, id, Actions[action])
	if err != nil {
		return after, err
	}
	if before.Status != after.Status {
		undo[string(before.Status)] = append(undo[string(before.Status)], id)
	}
	if action != Block {
		return after, nil
	}
	isNew, err := s.Store.Block(ctx, after)
	if isNew {
		undo[Unblock] = append(undo[Unblock], id)
	}
	return after, err
}

// Undo gives comments their former status, and lifts blocks.
func (s *Service) Undo(ctx context.Context, undo Undo) (Report, error) {
	report := newReport()
	for _, ids := range undo {
		if err := checkBulk(ids); err != nil {
			return report, err
		}
	}
	for _, part := range slices.Sorted(maps.Keys(undo)) {
		if part == Unblock {
			continue
		}
		for _, id := range undo[part] {
			after, err := s.Moderate(ctx, id, blog.CommentStatus(part))
			if err = report.note(id, after, err); err != nil {
				return report, err
			}
		}
	}
	return report, s.Store.Unblock(ctx, undo[Unblock]...)
}

// Reply answers a comment as the author. Answering a held one approves it.
func (s *Service) Reply(
	ctx context.Context, author blog.Viewer, parentID int64, content, requestID string,
) (Report, error) {
	report := newReport()
	parent, err := s.Store.Comment(ctx, parentID)
	if err != nil {
		return report, err
	}
	in, err := s.Prepare(ctx, author, Input{ArticleID: parent.ArticleID, Content: content, RequestID: requestID})
	if err == nil && parent.Status == blog.Pending {
		_, err = s.act(ctx, Approve, parentID, report.Undo)
	}
	if err != nil {
		return report, err
	}
	in.ParentID = parentID
	reply, err := s.Add(ctx, author, in)
	report.Done, report.Undo[string(blog.Deleted)] = []blog.Comment{reply}, []int64{reply.ID}
	return report, err
}
