package publish

import (
	"cmp"
	"context"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/store"
)

// This works out for many paths at once what the readers' routes and their fallback would answer.
// A test holds the two together.

// arrival is what a reader finds at a path. It has no fault if that is something to see.
type arrival struct {
	fault     blog.LinkFault
	articleID int64
}

// mostDetours ends a walk through redirects whatever is stored.
const mostDetours = 10

// HasPage reports whether a path within the blog, without percent escapes, leads a reader to something.
func (s *Service) HasPage(ctx context.Context, inner string) (bool, error) {
	inner = path.Clean("/" + inner)
	arrivals, err := s.arrivals(ctx, []string{inner}, mostDetours)
	return err == nil && arrivals[inner].fault == "", err
}

// plainPath spells an address within the blog as arrivals takes it.
func plainPath(inner string) string { return cmp.Or(blog.OldPath(inner), "/") }

// arrivals follows each path through standalone pages and redirects.
func (s *Service) arrivals(ctx context.Context, paths []string, detoursLeft int) (map[string]arrival, error) {
	found, err := s.directArrivals(ctx, paths)
	if err != nil || detoursLeft == 0 {
		return found, err
	}
	var lost []string
	for inner, arrival := range found {
		if arrival.fault != "" {
			lost = append(lost, inner)
		}
	}
	ways, err := s.waysOn(ctx, lost)
	if err != nil || len(ways) == 0 {
		return found, err
	}
	further, err := s.arrivals(ctx, slices.Concat(slices.Collect(maps.Values(ways))...), detoursLeft-1)
	for inner, onward := range ways {
		for _, way := range onward {
			// Of two faults, one that names an article tells the author more.
			now, next := found[inner], further[way]
			if next.fault == "" || now.fault != "" && now.articleID == 0 && next.articleID != 0 {
				found[inner] = next
			}
		}
	}
	return found, err
}

// belowList is a feed or a further page of a list, as this blog or an earlier engine spells it.
var belowList = regexp.MustCompile(
	`^(/.+?)/(?:feed/atom|(?:atom|feed|rss|index)\.xml|feed\.json|feed(?:/rss2?|/rdf)?|rss|page/\d+)$`)

// waysOn gives the paths that may answer for each of those at which nothing is.
func (s *Service) waysOn(ctx context.Context, lost []string) (map[string][]string, error) {
	owners := map[string]string{}
	for _, inner := range lost {
		if parts := belowList.FindStringSubmatch(inner); parts != nil {
			owners[inner] = parts[1]
		}
	}
	detours, err := s.Store.Detours(ctx, slices.AppendSeq(slices.Clone(lost), maps.Values(owners)))
	if err != nil {
		return nil, err
	}
	languages, err := s.Store.Languages(ctx)
	ways := map[string][]string{}
	for _, inner := range lost {
		if d := destinationOf(inner); d.place.Series != "" && slices.Contains(languages, d.language) {
			ways[inner] = []string{"/series/" + d.place.Series} // which may have been renamed
		}
		for _, target := range slices.Concat(detours[inner], detours[owners[inner]]) {
			ways[inner] = append(ways[inner], plainPath(target))
		}
		if alias := aliasOf(inner); alias != "" {
			ways[inner] = append(ways[inner], alias)
		}
	}
	return ways, err
}

// aliasOf is the path that one stands for without a redirect of its own, or "".
func aliasOf(inner string) string {
	if folder, isIndex := strings.CutSuffix(inner, "/index.html"); isIndex {
		return cmp.Or(folder, "/")
	}
	return blog.BelowOldBase(inner)
}

// destination is what a path names by the blog's own routes.
type destination struct {
	isRoute   bool
	articleID int64
	place     store.Place
	language  string // which must have a published post too
}

func destinationOf(inner string) (d destination) {
	first, rest, _ := strings.Cut(inner[1:], "/")
	name, below, _ := strings.Cut(rest, "/")
	switch first {
	case "article":
		digits, _, _ := strings.Cut(name, "-")
		d.articleID, _ = strconv.ParseInt(digits, 10, 64) // no article has the id 0
	case "tag":
		d.place.Tag = blog.TagSlug(name)
	case "series":
		d.place.Series = blog.TagSlug(name)
	case "media":
		for _, upload := range blog.MediaNames(inner) {
			d.place.Upload = upload
		}
	case "lang":
		if tag, err := blog.ParseLanguage("", name); err == nil && tag != "" {
			if d.isRoute = !strings.HasPrefix(below, "series/"); !d.isRoute {
				d = destinationOf("/" + below)
			}
			d.language = blog.LanguageKey(tag)
		}
	default:
		d.isRoute = first == "" || blog.IsRouteName(first) || inner == blog.PodcastPath
	}
	return d
}

// directArrivals takes no detour.
func (s *Service) directArrivals(ctx context.Context, paths []string) (map[string]arrival, error) {
	destinations, ids, places := map[string]destination{}, map[int64]bool{}, map[store.Place]bool{}
	for _, inner := range paths {
		if _, isKnown := destinations[inner]; !isKnown {
			d := destinationOf(inner)
			destinations[inner], ids[d.articleID], places[d.place] = d, true, true
		}
	}
	delete(ids, 0)
	delete(places, store.Place{})
	statuses, err := s.Store.Statuses(ctx, slices.Collect(maps.Keys(ids)))
	if err != nil {
		return nil, err
	}
	isOpen, err := s.Store.OpenPlaces(ctx, slices.Collect(maps.Keys(places)))
	if err != nil {
		return nil, err
	}
	languages, err := s.Store.Languages(ctx)
	found := make(map[string]arrival, len(destinations))
	for inner, d := range destinations {
		switch status, isArticle := statuses[d.articleID]; {
		case isArticle:
			found[inner] = arrival{faultOfStatus[status], d.articleID}
		case (d.isRoute || isOpen[d.place]) && (d.language == "" || slices.Contains(languages, d.language)):
			found[inner] = arrival{}
		case strings.HasPrefix(inner, "/media/"):
			found[inner] = arrival{fault: blog.MissingUpload}
		default:
			found[inner] = arrival{fault: blog.NoSuchPage}
		}
	}
	return found, err
}

var faultOfStatus = map[blog.Status]blog.LinkFault{
	blog.Draft: blog.NotPublished, blog.Scheduled: blog.NotPublished, blog.Trashed: blog.InTheTrash,
}
