package store

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/json"
	"io"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var addRevisionsScript = script("lib_revision", "add_revisions")

// Overwritten is a manuscript to keep as a revision.
type Overwritten struct {
	blog.Manuscript
	Characters int // that a reader would see
	At         time.Time
}

// packRevisions is the argument of the scripts' keep_revisions function.
func packRevisions(keep []Overwritten) string {
	packed := []fields{}
	for _, old := range keep {
		id := revisionID(old.Manuscript)
		about := blog.Revision{
			ID: id, Title: old.Title, Format: old.Format, Characters: old.Characters, Replaced: old.At,
			Settings: old.Settings,
		}
		packed = append(packed, fields{"id": id, "about": asJSON(about), "text": compress(old.Text)})
	}
	return asJSON(map[string]any{"revisions": packed, "most": blog.MaxRevisions, "mostBytes": blog.MaxRevisionBytes})
}

// revisionID is the same for the same manuscript, so that each is kept once. Stored ids fix the order of its settings.
func revisionID(m blog.Manuscript) string {
	var settings any
	if s := m.Settings; s != nil {
		settings = struct {
			Author      string   `json:"author"`
			Slug        string   `json:"slug"`
			Tags        []string `json:"tags"`
			Description string   `json:"description"`
			*blog.ArticleSettings
		}{s.Author, s.Slug, s.Tags, s.Description, s}
	}
	return blog.Digest(m.Title, string(m.Format), m.Text, asJSON(settings))[:16]
}

// compress gives gzip in base64, which keeps every value in Redis text.
func compress(text string) string {
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	_, _ = io.WriteString(writer, text) // writing to memory cannot fail
	_ = writer.Close()
	return base64.StdEncoding.EncodeToString(zipped.Bytes())
}

func decompress(stored string) (string, error) {
	reader, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(stored)))
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(reader)
	return string(text), err
}

// AddRevision keeps a manuscript among the article's revisions.
func (s *Store) AddRevision(ctx context.Context, articleID int64, old Overwritten) error {
	return s.write(ctx, addRevisionsScript, []string{articleKey(articleID)}, articleID, packRevisions([]Overwritten{old})).
		Err()
}

// Revisions describes an article's revisions, newest first.
func (s *Store) Revisions(ctx context.Context, articleID int64) ([]blog.Revision, error) {
	var list *redis.StringSliceCmd
	if err := s.read(ctx,
		func(pipe redis.Pipeliner) { list = pipe.LRange(ctx, revisionListKey(articleID), 0, -1) }); err != nil {
		return nil, err
	}
	revisions := make([]blog.Revision, len(list.Val()))
	for i, about := range list.Val() {
		if err := json.Unmarshal([]byte(about), &revisions[i]); err != nil {
			return nil, err
		}
	}
	return revisions, nil
}

// Revision returns the manuscript that a revision holds.
func (s *Store) Revision(ctx context.Context, articleID int64, id string) (blog.Manuscript, error) {
	revisions, err := s.Revisions(ctx, articleID)
	if err != nil {
		return blog.Manuscript{}, err
	}
	var stored *redis.StringCmd
	if err := s.read(ctx,
		func(pipe redis.Pipeliner) { stored = pipe.HGet(ctx, revisionTextsKey(articleID), id) }); err != nil {
		return blog.Manuscript{}, err
	}
	for _, revision := range revisions {
		if revision.ID == id && stored.Val() != "" {
			text, err := decompress(stored.Val())
			return blog.Manuscript{
				Title: revision.Title, Format: revision.Format, Text: text, Settings: revision.Settings,
			}, err
		}
	}
	return blog.Manuscript{}, blog.ErrMissing
}
