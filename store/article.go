package store

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

// articleFields are those that a save writes. The id and the counters belong to the scripts.
func articleFields(a blog.Article) fields {
	f := fields{
		"type": a.Type(), "tags": asJSON(append([]string{}, a.Tags...)), "media": strings.Join(a.Media, " "),
		"cover": encodePicture(a.Cover), "lead": encodePicture(a.Lead),
	}
	f.encode(a.TaggedFields())
	return f
}

func decodeArticle(f fields) blog.Article {
	a := blog.Article{
		ID: f.number("id"), IsPage: f["type"] == "page", Tags: []string{}, Media: strings.Fields(f["media"]),
		ReadCount: f.number("readCount"), LikeCount: f.number("likeCount"), CommentCount: f.number("commentCount"),
	}
	f.decode(a.TaggedFields())
	a.Format, a.Access = cmp.Or(a.Format, blog.HTML), cmp.Or(a.Access, blog.ForEveryone)
	_ = json.Unmarshal([]byte(f["tags"]), &a.Tags) // like any malformed field, it reads as empty
	a.Cover, a.Lead = decodePicture(f["cover"]), decodePicture(f["lead"])
	return a
}

func encodePicture(picture blog.Cover) string {
	if picture.URL == "" {
		return ""
	}
	return asJSON(picture)
}

func decodePicture(field string) (picture blog.Cover) {
	if field != "" {
		_ = json.Unmarshal([]byte(field), &picture) // like any malformed field, it reads as empty
	}
	return picture
}

// Article returns one article of any status.
func (s *Store) Article(ctx context.Context, id int64) (blog.Article, error) {
	articles, err := s.Articles(ctx, []int64{id})
	if err != nil {
		return blog.Article{}, err
	}
	if len(articles) == 0 {
		return blog.Article{}, blog.ErrMissing
	}
	return articles[0], nil
}

// PublicArticle returns an article that readers may see. Any other is missing.
func (s *Store) PublicArticle(ctx context.Context, id int64) (blog.Article, error) {
	article, err := s.Article(ctx, id)
	if err == nil && !article.IsPublic() {
		return blog.Article{}, blog.ErrMissing
	}
	return article, err
}

// Articles returns those of the ids that exist, in the same order.
func (s *Store) Articles(ctx context.Context, ids []int64) ([]blog.Article, error) {
	return readHashes(ctx, s, ids, articleKey, decodeArticle)
}

func readHashes[T any](
	ctx context.Context, s *Store, ids []int64, key func(int64) string, decode func(fields) T,
) ([]T, error) {
	hashes := make([]*redis.MapStringStringCmd, len(ids))
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for i, id := range ids {
			hashes[i] = pipe.HGetAll(ctx, key(id))
		}
	})
	found := make([]T, 0, len(ids))
	for _, hash := range hashes {
		if len(hash.Val()) > 0 {
			found = append(found, decode(hash.Val()))
		}
	}
	return found, err
}

// Document is an article with the HTML that its author wrote.
type Document struct {
	blog.Article
	Content string
	Source  string // Markdown, if it is written in that
}

// Manuscript is the document as it was typed.
func (d Document) Manuscript() blog.Manuscript {
	if d.Format == blog.Markdown {
		return blog.Manuscript{Title: d.Title, Format: d.Format, Text: d.Source, Settings: d.Settings()}
	}
	return blog.Manuscript{Title: d.Title, Format: blog.HTML, Text: d.Content, Settings: d.Settings()}
}

var readDocumentScript = readScript("read_document")

// Documents returns those of the ids that exist, each with the body of that very version.
func (s *Store) Documents(ctx context.Context, ids []int64) ([]Document, error) {
	replies := make([]*redis.Cmd, len(ids))
	err := s.read(ctx, func(pipe redis.Pipeliner) {
		for i, id := range ids {
			replies[i] = readDocumentScript.EvalSha(ctx, pipe,
				[]string{articleKey(id), articleContentKey(id), articleSourceKey(id)})
		}
	})
	var documents []Document
	for _, reply := range replies {
		if parts, _ := reply.Slice(); len(parts) > 0 {
			content, _ := parts[1].(string)
			source, _ := parts[2].(string)
			documents = append(documents, Document{Article: decodeArticle(fieldsOf(parts[0])), Content: content, Source: source})
		}
	}
	return documents, err
}

// Document returns one article of any status with its body.
func (s *Store) Document(ctx context.Context, id int64) (Document, error) {
	documents, err := s.Documents(ctx, []int64{id})
	if err != nil {
		return Document{}, err
	}
	if len(documents) == 0 {
		return Document{}, blog.ErrMissing
	}
	return documents[0], nil
}
