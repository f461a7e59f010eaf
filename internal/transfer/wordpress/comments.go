package wordpress

import (
	"cmp"
	"strconv"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/source"
)

// maxSkippedAncestors ends the search for a reply's parent in a thread that loops.
const maxSkippedAncestors = 100

func (r *reader) comments(it *item) ([]source.Comment, error) {
	var kept []source.Comment
	skipped := map[string]string{} // the parent of each
	for i, c := range it.Comments {
		key, parent := cmp.Or(string(c.ID), "n"+strconv.Itoa(i)), string(c.Parent)
		if parent == "0" {
			parent = ""
		}
		if why, skip := c.whySkipped(); skip {
			r.sink.Skip(c.label(it), why)
			skipped[key] = parent
			continue
		}
		created, err := r.clock.read(c.Date, c.DateGMT, it.line)
		if err != nil {
			return nil, err
		}
		kept = append(kept, source.Comment{
			Key: key, ParentKey: parent, Name: foreign.Plain(c.Author), Email: strings.TrimSpace(c.Email),
			Text: foreign.CommentText(c.Content), Status: c.status(), ByAuthor: r.authorIDs[c.UserID], Created: created,
		})
	}
	for i := range kept {
		for range maxSkippedAncestors {
			above, isSkipped := skipped[kept[i].ParentKey]
			if !isSkipped {
				break
			}
			kept[i].ParentKey = above
		}
	}
	return kept, nil
}

func (r *reader) skipComments(it *item) {
	for _, c := range it.Comments {
		r.sink.Skip(c.label(it), source.Say("wordpress.skipStrayComment"))
	}
}

func (c comment) label(it *item) string {
	return it.label() + " › " + cmp.Or(foreign.Plain(c.Author), "#"+string(c.ID))
}

func (c comment) whySkipped() (source.Note, bool) {
	switch {
	case c.Type == "pingback" || c.Type == "trackback":
		return source.Say("wordpress.skipPingback"), true
	case c.Type != "" && c.Type != "comment": // such as the editors' own notes
		return source.Say("wordpress.skipType", "Type", string(c.Type)), true
	case c.Approved == "trash":
		return source.Say("wordpress.skipTrashedComment"), true
	}
	return source.Note{}, false
}

func (c comment) status() blog.CommentStatus {
	switch c.Approved {
	case "1":
		return blog.Approved
	case "spam":
		return blog.Spam
	}
	return blog.Pending
}
