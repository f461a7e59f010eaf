package importer

import (
	"html"
	"net/url"
	"slices"
	"strings"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/source"
)

func hostOf(rawURL string) string {
	parsed, err := url.Parse(rawURL)
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(strings.ToLower(parsed.Host), "www.")
}

// relink points a post at this blog: its uploads are brought in, and its links to the old blog's posts
// lose their host, so that they go through this blog's redirects. It returns a note for each upload that is missing.
func (r *run) relink(post *source.Post) (missing []source.Note, err error) {
	body := post.Text
	if post.Format == blog.Markdown {
		if body, err = markup.FromMarkdown(post.Text); err != nil {
			return nil, nil //nolint:nilerr // saving refuses it, in words
		}
	}
	urls := slices.Concat(markup.FindReferences(body).URLs, []string{post.Cover})
	var replacements []string
	for _, rawURL := range slices.Compact(slices.Sorted(slices.Values(urls))) {
		moved, why, err := r.newURL(rawURL, post.File)
		switch {
		case err != nil:
			return nil, err
		case why != nil:
			missing = append(missing, *why)
		case moved != "":
			replacements = append(replacements, spellings(rawURL, moved)...)
			if rawURL == post.Cover {
				post.Cover = moved
			}
		}
	}
	post.Text = strings.NewReplacer(replacements...).Replace(post.Text)
	return missing, nil
}

// newURL is empty for an address that stays as it is.
func (r *run) newURL(rawURL, postFile string) (moved string, missing *source.Note, err error) {
	parsed, err := url.Parse(rawURL)
	if err != nil || parsed.Path == "" || parsed.Opaque != "" {
		return "", nil, nil //nolint:nilerr // the sanitizer deals with it
	}
	isOurs := parsed.Host == "" || r.survey.hosts[hostOf(rawURL)]
	if isUpload(parsed.Path) && (isOurs || isInUploadFolder(parsed.Path) && r.Media != nil) {
		found, err := r.upload(parsed, postFile, isOurs)
		if err != nil || found.path == "" && !isOurs {
			return "", nil, err
		}
		if found.path == "" {
			return "", &found.missing, nil
		}
		return r.Base.Link(found.path), nil, nil
	}
	if isOurs && parsed.Host != "" && r.survey.oldPaths[blog.OldPath(rawURL)] {
		parsed.Scheme, parsed.Host = "", ""
		return r.Base.Link(strings.TrimPrefix(parsed.String(), r.Base.Prefix)), nil, nil
	}
	return "", nil, nil
}

// spellings are the pairs that replace an address wherever HTML or Markdown uses it as one, and nowhere else.
func spellings(rawURL, moved string) (pairs []string) {
	decoded, _ := url.PathUnescape(rawURL) // empty if it cannot be
	for _, typed := range slices.Compact([]string{rawURL, html.EscapeString(rawURL), decoded}) {
		if typed == "" {
			continue
		}
		for _, around := range [][2]string{
			{`="`, `"`}, {`='`, `'`}, {"=", ">"}, {"=", " "}, {"](", ")"}, {"](", " "}, {"](<", ">"}, {"]: ", "\n"},
			{"]: ", " "},
		} {
			pairs = append(pairs, around[0]+typed+around[1], around[0]+moved+around[1])
		}
	}
	return pairs
}
