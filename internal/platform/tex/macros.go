package tex

import (
	"regexp"
	"strings"
)

var (
	newCommand   = regexp.MustCompile(`\\(?:re)?newcommand\*?\s*(?:\{\s*(\\[a-zA-Z]+)\s*\}|(\\[a-zA-Z]+))`)
	newOperator  = regexp.MustCompile(`\\DeclareMathOperator(\*?)\s*\{(\\[a-zA-Z]+)\}\s*\{((?:[^{}]|\{[^{}]*\})*)\}`)
	plainText    = regexp.MustCompile(`\\text(?:tt|bf|it|rm)?\{[^{}$]*\}`)
	textMark     = regexp.MustCompile(`\\?([_&])`)
	bareScript   = regexp.MustCompile(`([_^])(\\(?:max|min|inf|sup|log)\b|\\(?:vec|hat|bar|tilde)\{[^{}]*\})`)
	sizedBracket = regexp.MustCompile(`(\\[bB]igg?[lrm]?)\s*([()[\]])`)
	definition   = regexp.MustCompile(`\\(?:g?def\s*\\[a-zA-Z]+|renewcommand\{\\[a-zA-Z]+\})[^{]*\{`)
	oldAlignment = strings.NewReplacer(
		`\begin{eqnarray}`, `\begin{darray}{rcl}`, `\begin{eqnarray*}`, `\begin{darray}{rcl}`,
		`\end{eqnarray}`, `\end{darray}`, `\end{eqnarray*}`, `\end{darray}`)
)

// lenient rewrites what MathJax lets pass and Temml, like LaTeX, refuses: a command that is defined again, an
// underscore or an ampersand in text, and an index without its braces.
func lenient(source string) string {
	source = newCommand.ReplaceAllString(source, `\def$1$2{}\renewcommand{$1$2}`)
	source = newOperator.ReplaceAllString(source, `\def$2{\operatorname$1{$3}}`)
	source = plainText.ReplaceAllStringFunc(source, func(text string) string {
		return textMark.ReplaceAllString(text, `\$1`)
	})
	source = sizedBracket.ReplaceAllString(source, "$1{$2}") // Temml would pair it with one of the plain size.
	return oldAlignment.Replace(bareScript.ReplaceAllString(source, "$1{$2}"))
}

// definitionsIn returns the macro definitions of a formula, which later formulas may use.
func definitionsIn(source string) string {
	var found strings.Builder
	for at := definition.FindStringIndex(source); at != nil; at = definition.FindStringIndex(source) {
		end := at[1]
		for depth := 1; depth > 0 && end < len(source); end++ {
			switch source[end] {
			case '\\':
				end++
			case '{':
				depth++
			case '}':
				depth--
			}
		}
		end = min(end, len(source))
		found.WriteString(source[at[0]:end])
		source = source[end:]
	}
	return found.String()
}
