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

func hostOf(address string) string {
	parsed, err := url.Parse(address)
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
	addresses := slices.Concat(markup.FindReferences(body).Addresses, []string{post.Cover})
	var replacements []string
	for _, address := range slices.Compact(slices.Sorted(slices.Values(addresses))) {
		moved, why, err := r.newAddress(address, post.File)
		switch {
		case err != nil:
			return nil, err
		case why != nil:
			missing = append(missing, *why)
		case moved != "":
			replacements = append(replacements, spellings(address, moved)...)
			if address == post.Cover {
				post.Cover = moved
			}
		}
	}
	post.Text = strings.NewReplacer(replacements...).Replace(post.Text)
	return missing, nil
}

// newAddress is empty for an address that stays as it is.
func (r *run) newAddress(address, postFile string) (moved string, missing *source.Note, err error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Path == "" || parsed.Opaque != "" {
		return "", nil, nil //nolint:nilerr // the sanitizer deals with it
	}
	isOurs := parsed.Host == "" || r.survey.hosts[hostOf(address)]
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
	if isOurs && parsed.Host != "" && r.survey.oldPaths[blog.OldPath(address)] {
		parsed.Scheme, parsed.Host = "", ""
		return r.Base.Link(strings.TrimPrefix(parsed.String(), r.Base.Prefix)), nil, nil
	}
	return "", nil, nil
}

// spellings are the pairs that replace an address wherever HTML or Markdown uses it as one, and nowhere else.
func spellings(address, moved string) (pairs []string) {
	decoded, _ := url.PathUnescape(address) // empty if it cannot be
	for _, typed := range slices.Compact([]string{address, html.EscapeString(address), decoded}) {
		if typed == "" {
			continue
		}
		for _, around := range [][2]string{
			{`="`, `"`}, {`='`, `'`}, {"=", ">"}, {"=", " "}, {"](", ")"}, {"](", " "}, {"](<", ">"}, {"]: ", "\n"}, {"]: ", " "},
		} {
			pairs = append(pairs, around[0]+typed+around[1], around[0]+moved+around[1])
		}
	}
	return pairs
}
