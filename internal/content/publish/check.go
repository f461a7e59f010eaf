package publish

import (
	"cmp"
	"context"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
)

// mostLinksChecked keeps the check quick on a page that is all links.
const mostLinksChecked = 1000

// Findings are what an author may want to mend before publishing. None of them stops it.
type Findings struct {
	DeadLinks        []string
	ImagesWithoutAlt []string
	Removed          []markup.Removal
	Problems         []markup.Problem
}

// Check looks over a text and its cover. It contacts no other site.
func (s *Service) Check(
	ctx context.Context, base blog.BaseURL, manuscript blog.Manuscript, cover string,
) (Findings, error) {
	body, err := s.prepareBody(ctx, manuscript.Text, manuscript.Format)
	if err != nil {
		return Findings{}, err
	}
	references := markup.FindReferences(body.Content)
	references.IDs = markup.FindReferences(body.HTML).IDs // those of the headings too
	findings := Findings{Removed: body.removed, Problems: body.problems}
	if findings.ImagesWithoutAlt, err = s.imageTitles(ctx, references.ImagesWithoutAlt); err != nil {
		return Findings{}, err
	}
	urls := slices.Compact(slices.Sorted(slices.Values(append(references.URLs, cover))))
	for _, rawURL := range urls[:min(len(urls), mostLinksChecked)] {
		alive, err := s.isAlive(ctx, base, rawURL, references.IDs)
		if err != nil {
			return Findings{}, err
		}
		if !alive {
			findings.DeadLinks = append(findings.DeadLinks, rawURL)
		}
	}
	return findings, nil
}

// imageTitles names images as the author knows them: an upload by its title in the library.
func (s *Service) imageTitles(ctx context.Context, urls []string) ([]string, error) {
	files, err := s.Store.MediaFiles(ctx, blog.MediaNames(urls...))
	var titles []string
	for _, rawURL := range urls {
		title := path.Base(rawURL)
		for _, name := range blog.MediaNames(rawURL) {
			title = cmp.Or(files[name].Title, title)
		}
		titles = append(titles, blog.Truncate(title, 60))
	}
	return titles, err
}

// isAlive reports whether a reader who follows the address from an article arrives. Other sites are taken on trust.
func (s *Service) isAlive(ctx context.Context, base blog.BaseURL, rawURL string, ids map[string]bool) (bool, error) {
	from, _ := url.Parse(base.Absolute("/article/")) // the base URL was parsed at start
	target, err := from.Parse(rawURL)
	switch {
	case err != nil:
		return false, nil //nolint:nilerr // an address that cannot be parsed is a finding, not a failure
	case rawURL == "" || strings.HasPrefix(rawURL, "#"):
		return target.Fragment == "" || target.Fragment == "comments" || ids[target.Fragment], nil
	case target.Host != from.Host || !strings.HasPrefix(target.EscapedPath()+"/", base.Link("/")):
		return true, nil
	}
	return s.HasPage(ctx, strings.TrimPrefix(target.Path, strings.TrimSuffix(from.Path, "/article/")))
}

// HasPage reports whether a path within the blog leads a reader to something.
func (s *Service) HasPage(ctx context.Context, inner string) (bool, error) {
	inner = path.Clean("/" + inner)
	exists, err := s.exists(ctx, inner)
	if err == nil && !exists {
		_, err = s.Store.Redirect(ctx, inner)
		exists = err == nil
	}
	if blog.IsKind(err, blog.Missing) || blog.IsKind(err, blog.Gone) {
		return false, nil
	}
	return exists, err
}

func (s *Service) exists(ctx context.Context, inner string) (bool, error) {
	first, rest, _ := strings.Cut(inner[1:], "/")
	var id int64
	switch first {
	case "tag":
		slug, _, _ := strings.Cut(rest, "/")
		return s.Store.HasPublicTag(ctx, slug)
	case "media":
		files, err := s.Store.MediaFiles(ctx, blog.MediaNames(inner))
		return len(files) > 0, err
	case "article":
		digits, _, _ := strings.Cut(strings.Split(rest, "/")[0], "-")
		id, _ = strconv.ParseInt(digits, 10, 64) // no article has the id 0
	default:
		if first == "" || blog.IsRouteName(first) {
			return true, nil
		}
		var err error
		if id, err = s.Store.PageID(ctx, inner[1:]); err != nil {
			return false, err
		}
	}
	articles, err := s.Store.Articles(ctx, []int64{id})
	return len(articles) == 1 && articles[0].IsPublic(), err
}
