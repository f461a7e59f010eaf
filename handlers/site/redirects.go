package site

import (
	"context"
	"errors"
	"net/url"
	"regexp"
	"strings"

	"example.com/redink/internal/blog"
)

var (
	// belowList is a feed or a further page, as other engines put them below a tag or a category.
	belowList = regexp.MustCompile(
		`^(/.+?)/(feed/atom|atom\.xml|feed\.xml|feed(?:/rss2?|/rdf)?|rss|rss\.xml|index\.xml|page/\d+)$`)
	ownBelowList = regexp.MustCompile(`^(?:atom\.xml|rss\.xml|page/\d+)$`)
)

// follow tells where an old address leads: by its own redirect, or by that of the list which it belongs to.
func (h *Handler) follow(ctx context.Context, path string) (string, error) {
	target, err := h.redirect(ctx, path)
	if !errors.Is(err, blog.ErrMissing) {
		return target, err
	}
	if inner := blog.BelowOldBase(path); inner != "" {
		return inner, nil
	}
	if folder, isIndex := strings.CutSuffix(path, "/index.html"); isIndex && !strings.HasSuffix(folder, ".html") {
		return h.followIndex(ctx, folder)
	}
	parts := belowList.FindStringSubmatch(path)
	if parts == nil {
		return "", err
	}
	if owner, err := h.Store.Redirect(ctx, parts[1]); err == nil && strings.HasPrefix(owner, "/article/") {
		return owner, nil // the feed of a post's comments
	}
	list, err := h.followList(ctx, parts[1])
	switch below, folder := parts[2], strings.TrimSuffix(list, "/"); {
	case err != nil:
		return "", err
	case strings.HasPrefix(below, "page/") && strings.HasPrefix(path, "/tag/"): // ours, past its last page
		return "", blog.ErrMissing
	case blog.OldPath(list) == parts[1] && ownBelowList.MatchString(below): // ours, which answers for itself
		return "", blog.ErrMissing
	case strings.HasPrefix(below, "page/"):
		return list, nil
	case strings.Contains(below, "atom") || below == "feed.xml":
		return folder + "/atom.xml", nil
	default:
		return folder + "/rss.xml", nil
	}
}

// redirect reads one redirect. That of a renamed series ends when a series takes the old name, and never tells a name
// that is not published.
func (h *Handler) redirect(ctx context.Context, path string) (string, error) {
	target, err := h.Store.Redirect(ctx, path)
	if err != nil || !strings.HasPrefix(target, "/series/") {
		return target, err
	}
	isTakenAgain, err := h.isPublicSeries(ctx, path)
	if err != nil {
		return "", err
	}
	isPublic, err := h.isPublicSeries(ctx, blog.OldPath(target))
	if err == nil && (isTakenAgain || !isPublic) {
		err = blog.ErrMissing
	}
	return target, err
}

// isPublicSeries reports whether a path is, or lies under, that of a series with a published part.
func (h *Handler) isPublicSeries(ctx context.Context, path string) (bool, error) {
	rest, isSeries := strings.CutPrefix(path, "/series/")
	if !isSeries {
		return false, nil
	}
	slug, _, _ := strings.Cut(rest, "/")
	return h.Store.HasPublicSeries(ctx, slug)
}

// followIndex answers for the file by which a static site served a folder.
func (h *Handler) followIndex(ctx context.Context, folder string) (string, error) {
	target, err := h.follow(ctx, folder)
	if !errors.Is(err, blog.ErrMissing) {
		return target, err
	}
	slug := strings.TrimPrefix(folder, "/")
	first, _, _ := strings.Cut(slug, "/")
	if slug == "" || blog.IsRouteName(first) {
		return (&url.URL{Path: "/" + slug}).EscapedPath(), nil
	}
	return "", err
}

// followList finds the front page, or the list with public articles, that an address is or leads to.
func (h *Handler) followList(ctx context.Context, path string) (string, error) {
	slug, isTag := strings.CutPrefix(path, "/tag/")
	switch moved, err := h.redirect(ctx, path); {
	case err == nil && (moved == "/" || strings.HasPrefix(moved, "/series/") || strings.HasPrefix(moved, "/lang/")):
		return moved, nil
	case errors.Is(err, blog.ErrMissing) && !isTag:
		return h.ownList(ctx, path)
	case err == nil:
		slug, isTag = strings.CutPrefix(moved, "/tag/")
		slug, _ = url.PathUnescape(slug) // a malformed one names no tag
	case !errors.Is(err, blog.ErrMissing):
		return "", err
	}
	if !isTag {
		return "", blog.ErrMissing
	}
	isPublic, err := h.Store.HasPublicTag(ctx, slug)
	if err == nil && !isPublic {
		err = blog.ErrMissing
	}
	return blog.TagPath(slug), err
}

// ownList is for a series whose address stayed the same on moving in, while those of its feeds did not.
func (h *Handler) ownList(ctx context.Context, path string) (string, error) {
	isPublic, err := h.isPublicSeries(ctx, path)
	if err == nil && (!isPublic || strings.Count(path, "/") != 2) {
		err = blog.ErrMissing
	}
	return (&url.URL{Path: path}).EscapedPath(), err
}
