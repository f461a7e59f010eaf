package library

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/gabriel-vasile/mimetype"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/platform/outbound"
)

var pictureLimits = outbound.Limits{Bytes: blog.MaxPictureBytes, Time: 25 * time.Second}

// Fetch adds the picture at a public address.
func (s *Service) Fetch(ctx context.Context, rawURL string) (blog.Media, error) {
	address, err := url.Parse(rawURL)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return blog.Media{}, blog.InvalidField("url", "media.fetch.invalid")
	}
	content, err := s.download(ctx, rawURL)
	switch {
	case errors.Is(err, outbound.ErrTooLarge):
		return blog.Media{}, blog.FileTooLarge(pictureLimits.Bytes)
	case errors.Is(err, outbound.ErrPrivate):
		return blog.Media{}, blog.InvalidField("url", "media.fetch.private", "Host", address.Host)
	case err != nil:
		return blog.Media{}, &blog.Error{
			Kind: blog.Invalid, Field: "url", Message: "media.fetch.failed", Args: []any{"Host", address.Host}, Cause: err,
		}
	case !strings.HasPrefix(mimetype.Detect(content).String(), "image/"): // such as a page that asks to sign in
		return blog.Media{}, blog.InvalidField("url", "media.fetch.notPicture", "Host", address.Host)
	}
	title := path.Base(address.Path)
	if path.Ext(title) == "" {
		title = address.Host
	}
	return s.Add(ctx, title, bytes.NewReader(content))
}

func (s *Service) download(ctx context.Context, rawURL string) ([]byte, error) {
	response, err := s.Outbound.Get(ctx, rawURL, pictureLimits)
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(response.Body)
	return content, errors.Join(err, response.Body.Close())
}
