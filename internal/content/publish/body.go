package publish

import (
	"context"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
)

// preparedBody is all that follows from an article's text, worked out once when it is saved.
type preparedBody struct {
	blog.Body
	format     blog.Format
	summary    string
	excerpt    string
	language   string
	firstImage string
	minutes    int
	removed    []markup.Removal
}

// describe gives an article the fields that follow from its text.
func (b *preparedBody) describe(a *blog.Article) {
	a.Summary, a.Excerpt, a.GuessedLang = b.summary, b.excerpt, b.language
	a.FirstImage, a.Minutes = b.firstImage, b.minutes
}

var errBodyTooLarge = &blog.Error{
	Kind: blog.TooLarge, Field: "content", Message: "invalid.tooLarge", Args: []any{"Megabytes", blog.MaxBodyBytes >> 20},
}

// Render returns a text in its stored forms, with what the sanitizer took out, and stores nothing.
func (s *Service) Render(ctx context.Context, manuscript blog.Manuscript) (blog.Body, []markup.Removal, error) {
	body, err := s.prepareBody(ctx, manuscript.Text, manuscript.Format)
	if err != nil {
		return blog.Body{}, nil, err
	}
	return body.Body, body.removed, nil
}

func (s *Service) prepareBody(ctx context.Context, typed string, format blog.Format) (*preparedBody, error) {
	body := &preparedBody{format: format}
	if err := body.clean(typed); err != nil {
		return nil, explainRefusal(err)
	}
	return body, s.render(ctx, body)
}

// render works out all that follows from the body's sanitized HTML.
func (s *Service) render(ctx context.Context, body *preparedBody) error {
	files, err := s.Store.MediaFiles(ctx, blog.MediaNames(body.Content))
	if err != nil {
		return err
	}
	rendering, err := markup.Render(body.Content, markup.RenderOptions{Image: func(src string) (markup.Image, bool) {
		image := describeImage(src, files)
		return markup.Image{Src: src, Srcset: image.Srcset, Width: image.Width, Height: image.Height}, image.Width > 0
	}})
	text := rendering.Text
	body.HTML, body.Renderer, body.language = rendering.HTML, markup.Version, blog.GuessLanguage(text)
	body.firstImage, body.minutes = rendering.FirstImage, blog.ReadingMinutes(text)
	body.Outline = outline(rendering.Headings, body.minutes)
	body.summary, body.excerpt = shortForms(rendering.Prose)
	return err
}

// An article gets a table of contents when it is this long, and has this many headings.
const (
	outlineMinutes  = 4
	outlineHeadings = 3
	outlineMost     = 40 // past this, only the main headings are listed
)

func outline(headings []markup.Heading, minutes int) []blog.Heading {
	var lines []blog.Heading
	for _, heading := range headings {
		if heading.Level <= 2 || heading.Level == 3 && len(headings) <= outlineMost {
			lines = append(lines, blog.Heading{Level: heading.Level, ID: heading.ID, Text: heading.Text})
		}
	}
	if minutes < outlineMinutes || len(lines) < outlineHeadings {
		return nil
	}
	return lines
}

func (b *preparedBody) clean(typed string) (err error) {
	if len(typed) > blog.MaxBodyBytes {
		return errBodyTooLarge
	}
	if b.format == blog.Markdown {
		b.Source = blog.CleanText(typed)
		if typed, err = markup.FromMarkdown(b.Source); err != nil {
			return err
		}
	}
	if b.Content, b.removed, err = markup.Sanitize(typed); err != nil {
		return err
	}
	return checkStoredSize(b.Content, b.format)
}

func (s *Service) prepareCover(ctx context.Context, typed string) (*blog.Cover, error) {
	rawURL, err := blog.ParseURL("cover", typed)
	if err != nil {
		return nil, err
	}
	files, err := s.Store.MediaFiles(ctx, blog.MediaNames(rawURL))
	return new(describeImage(rawURL, files)), err
}

// describeImage adds what is known of an uploaded image. Its copies are addressed the way that it is.
func describeImage(rawURL string, files map[string]blog.Media) blog.Cover {
	prefix, name, _ := strings.Cut(rawURL, "/media/")
	file := files[name]
	return blog.Cover{URL: rawURL, Srcset: file.Srcset(blog.BaseURL{Prefix: prefix}), Width: file.Width,
		Height: file.Height}
}
