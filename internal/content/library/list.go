package library

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/redink/internal/blog"
)

// scanBatch bounds what a search holds in memory, and how long it keeps Redis from others.
const scanBatch = 500

// List returns a page of the files that match, newest first.
func (s *Service) List(
	ctx context.Context, filter blog.MediaFilter, paging blog.Paging,
) (blog.Page[blog.MediaEntry], error) {
	page := blog.Page[blog.MediaEntry]{Position: blog.Position{Paging: paging}}
	names, err := s.Store.AllMediaNames(ctx)
	if err != nil {
		return page, err
	}
	other, err := s.loadOtherUses(ctx)
	if err != nil {
		return page, err
	}
	if filter.Query != "" || filter.Kind != "" {
		names, err = s.keepMatching(ctx, names, filter)
	}
	if err == nil && filter.Unused {
		names, err = s.keepUnused(ctx, names, other)
	}
	if err != nil {
		return page, err
	}
	page.Total = len(names)
	names = names[min(paging.Offset(), len(names)):]
	page.Items, err = s.entries(ctx, names[:min(paging.Size, len(names))], other)
	return page, err
}

// Entry returns one file with the places that use it.
func (s *Service) Entry(ctx context.Context, name string) (blog.MediaEntry, error) {
	other, err := s.loadOtherUses(ctx)
	if err != nil {
		return blog.MediaEntry{}, err
	}
	entries, err := s.entries(ctx, []string{name}, other)
	if err != nil {
		return blog.MediaEntry{}, err
	}
	if len(entries) == 0 {
		return blog.MediaEntry{}, blog.ErrMissing
	}
	return entries[0], nil
}

// otherUses are those that Redis does not index by file.
type otherUses struct {
	edits    map[string][]int64
	settings []string
	style    []string
}

func (s *Service) loadOtherUses(ctx context.Context) (otherUses, error) {
	// Not the cached settings: another instance may just have chosen the file as the icon.
	settings, err := s.Store.ReloadSettings(ctx)
	if err != nil {
		return otherUses{}, err
	}
	edits, err := s.Store.MediaInEdits(ctx)
	return otherUses{edits: edits, settings: settings.MediaNames(), style: blog.MediaNames(settings.CustomCSS)}, err
}

func fold(text string) string { return strings.ToLower(norm.NFKC.String(text)) }

func (s *Service) keepMatching(ctx context.Context, names []string, filter blog.MediaFilter) ([]string, error) {
	words, addressed := strings.Fields(fold(filter.Query)), blog.MediaNames(filter.Query)
	var kept []string
	for batch := range slices.Chunk(names, scanBatch) {
		files, err := s.Store.MediaFiles(ctx, batch)
		if err != nil {
			return nil, err
		}
		for _, name := range batch {
			title := fold(files[name].Title)
			lacksWord := slices.ContainsFunc(words, func(word string) bool {
				return !strings.Contains(title, word) && word != name
			})
			if (!lacksWord || slices.Contains(addressed, name)) && (filter.Kind == "" || filter.Kind == files[name].Kind()) {
				kept = append(kept, name)
			}
		}
	}
	return kept, nil
}

func (s *Service) keepUnused(ctx context.Context, names []string, other otherUses) ([]string, error) {
	var kept []string
	for batch := range slices.Chunk(names, scanBatch) {
		uses, err := s.Store.MediaUses(ctx, batch)
		if err != nil {
			return nil, err
		}
		for _, name := range batch {
			if len(uses[name]) == 0 && len(other.edits[name]) == 0 && !slices.Contains(other.settings, name) {
				kept = append(kept, name)
			}
		}
	}
	return kept, nil
}

func (s *Service) entries(ctx context.Context, names []string, other otherUses) ([]blog.MediaEntry, error) {
	files, err := s.Store.MediaFiles(ctx, names)
	if err != nil {
		return nil, err
	}
	uses, err := s.Store.MediaUses(ctx, names)
	if err != nil {
		return nil, err
	}
	var allIDs []int64
	for name, ids := range uses {
		uses[name] = distinct(append(ids, other.edits[name]...))
		allIDs = append(allIDs, uses[name]...)
	}
	articles, err := s.Store.Articles(ctx, distinct(allIDs))
	if err != nil {
		return nil, err
	}
	byID := map[int64]blog.Article{}
	for _, article := range articles {
		byID[article.ID] = article
	}
	var entries []blog.MediaEntry
	for _, name := range names {
		file, exists := files[name]
		if !exists {
			continue
		}
		entry := blog.MediaEntry{
			Media: file, InSettings: slices.Contains(other.settings, name), InStyle: slices.Contains(other.style, name),
		}
		for _, id := range slices.Backward(uses[name]) {
			if article, ok := byID[id]; ok {
				entry.Articles = append(entry.Articles, article)
			}
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

func distinct(ids []int64) []int64 {
	slices.Sort(ids)
	return slices.Compact(ids)
}
