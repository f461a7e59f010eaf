package foreign

import (
	"regexp"
	"slices"
	"strings"
)

// Editor replaces stretches of a text, from its start to its end.
type Editor struct {
	text string
	out  strings.Builder
	done int
}

// Edit starts on a text.
func Edit(text string) *Editor { return &Editor{text: text} }

// Replace does nothing to a stretch that starts within one that has been replaced.
func (e *Editor) Replace(from, to int, with string) {
	if from >= e.done {
		e.out.WriteString(e.text[e.done:from])
		e.out.WriteString(with)
		e.done = to
	}
}

func (e *Editor) String() string { return e.out.String() + e.text[e.done:] }

// ReplaceMasked replaces each match in the mask of a text, which hides its code. The groups are those of the text.
func ReplaceMasked(text, mask string, pattern *regexp.Regexp, replace func(groups []string) string) string {
	editor := Edit(text)
	for _, match := range pattern.FindAllStringSubmatchIndex(mask, -1) {
		groups := make([]string, len(match)/2)
		for i := range groups {
			if match[2*i] >= 0 {
				groups[i] = text[match[2*i]:match[2*i+1]]
			}
		}
		editor.Replace(match[0], match[1], replace(groups))
	}
	return editor.String()
}

// Size is how many bytes the tokens were written in.
func (ts Tokens) Size() (size int) {
	for _, t := range ts {
		size += len(t.Raw)
	}
	return size
}

// Rewrite offers each element to convert, outermost first. What is within one that it takes is not offered.
func (ts Tokens) Rewrite(convert func(element Tokens) (with string, isTaken bool)) string {
	var out strings.Builder
	for i := 0; i < len(ts); i++ {
		if ts[i].IsStart() {
			element := ts[i:].Element()
			if with, isTaken := convert(element); isTaken {
				out.WriteString(with)
				i += len(element) - 1
				continue
			}
		}
		out.WriteString(ts[i].Raw)
	}
	return out.String()
}

// HoldsAny reports whether one of the parts is in the text. On a long text it is far quicker than a pattern.
func HoldsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
