package export

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

var (
	fenceOptions = regexp.MustCompile(`\{[^{}]*\}`)
	markedLines  = regexp.MustCompile(`^[\d ,-]+$`)
)

// withHugoFences respells the options of code fences that would stop Hugo's build. Redink reads both spellings alike.
func withHugoFences(markdown string) string {
	source, copied := []byte(markdown), 0
	var out strings.Builder
	document := goldmark.DefaultParser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(n ast.Node, isEntering bool) (ast.WalkStatus, error) { // The visitor never fails.
		if fence, isFence := n.(*ast.FencedCodeBlock); isFence && isEntering && fence.Info != nil {
			info := fence.Info.Segment
			out.WriteString(markdown[copied:info.Start])
			out.WriteString(fenceOptions.ReplaceAllStringFunc(markdown[info.Start:info.Stop], asHugoOptions))
			copied = info.Stop
		}
		return ast.WalkContinue, nil
	})
	return out.String() + markdown[copied:]
}

func asHugoOptions(options string) string {
	inner := options[1 : len(options)-1]
	if _, isReadable := parser.ParseAttributes(text.NewReader([]byte(options))); isReadable {
		return options
	}
	if markedLines.MatchString(inner) {
		return `{hl_lines="` + strings.Join(strings.Fields(strings.ReplaceAll(inner, ",", " ")), " ") + `"}`
	}
	return "(" + inner + ")"
}
