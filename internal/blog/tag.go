package blog

import "strings"

// SplitTags reads a typed list of tags, separated by commas or semicolons of any script.
func SplitTags(typed string) []string {
	return strings.FieldsFunc(typed, func(r rune) bool { return strings.ContainsRune(",，、､;；\n", r) })
}

// CleanTags tidies tag names and drops empty and repeated ones.
func CleanTags(names []string) ([]string, error) {
	tags := []string{}
	seen := map[string]bool{}
	for _, name := range names {
		name, err := OptionalLine("tags", name, MaxTag)
		if err != nil {
			return nil, err
		}
		if slug := TagSlug(name); name != "" && !seen[slug] {
			seen[slug] = true
			tags = append(tags, name)
		}
		if len(tags) > MaxTags {
			return nil, InvalidField("tags", "invalid.tooManyTags", "Limit", MaxTags)
		}
	}
	return tags, nil
}
