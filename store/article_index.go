package store

import "example.com/redink/internal/blog"

// pinnedPrefix, written before a time score, lifts it above every unpinned one.
const pinnedPrefix = "10"

const lowestPinnedScore = pinnedPrefix + "00000000000000"

// articleIndexes names each sorted set that lists the article, with its score there.
// Saving, purging and checking all follow from it.
func articleIndexes(a blog.Article) map[string]string {
	created, issued := timeScore(a.Created), timeScore(a.IssueTime)
	scores := map[string]string{allArticlesKey: created, articlesByStatusKey(a.Status): created}
	if a.Status == blog.Scheduled {
		scores[scheduleKey] = issued
	}
	for _, name := range a.Media {
		scores[mediaUsesKey(name)] = created
	}
	if a.IsPage {
		scores[pagesKey], scores[pageSlugKey(a.Slug)] = created, created
		if a.IsPublic() {
			scores[publicPagesKey] = issued
		}
	} else {
		scores[postsKey], scores[postsByStatusKey(a.Status)] = created, created
	}
	isListed := a.IsPublic() && !a.IsPage
	if isListed {
		scores[byDateKey], scores[frontListKey] = issued, issued
		if a.Pinned {
			scores[frontListKey] = pinnedPrefix + issued
		}
	}
	for _, tag := range a.Tags {
		slug := blog.TagSlug(tag)
		scores[taggedKey(slug)] = created
		if isListed {
			scores[taggedPublicKey(slug)] = issued
		}
	}
	return scores
}

// reindexing is the argument of the scripts' reindex function.
type reindexing struct {
	Leave   []string          `json:"leave"`
	Join    map[string]string `json:"join"`
	OldTags map[string]string `json:"oldTags"`
	NewTags map[string]string `json:"newTags"`
}

// reindex says how to move an article from where it was listed to where it belongs. Either state may be nil.
func reindex(before, after *blog.Article) reindexing {
	plan := reindexing{Leave: []string{}, Join: map[string]string{}, OldTags: tagsBySlug(before),
		NewTags: tagsBySlug(after)}
	if after != nil {
		plan.Join = articleIndexes(*after)
	}
	if before != nil {
		for key := range articleIndexes(*before) {
			if _, stays := plan.Join[key]; !stays {
				plan.Leave = append(plan.Leave, key)
			}
		}
	}
	return plan
}

func tagsBySlug(a *blog.Article) map[string]string {
	names := map[string]string{}
	if a != nil {
		for _, name := range a.Tags {
			names[blog.TagSlug(name)] = name
		}
	}
	return names
}
