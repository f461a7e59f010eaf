package tex

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var (
	// separators stand between the parts of an element when it is written on one line.
	separators = map[string]string{
		"msub": "_", "munder": "_", "msup": "^", "msubsup": "_^", "munderover": "_^", "mfrac": "/",
	}
	// scripts are the raised and lowered characters that ordinary fonts have, each after its plain form.
	scripts = map[byte]*strings.Replacer{
		'^': strings.NewReplacer(strings.Split("0⁰1¹2²3³4⁴5⁵6⁶7⁷8⁸9⁹+⁺−⁻nⁿ", "")...),
		'_': strings.NewReplacer(strings.Split("0₀1₁2₂3₃4₄5₅6₆7₇8₈9₉", "")...),
	}
	accents = strings.NewReplacer("‾", "\u0304", "¯", "\u0304", "^", "\u0302", "ˆ", "\u0302", "~", "\u0303", "˜", "\u0303",
		"˙", "\u0307", "→", "\u20d7")
)

// Text writes MathML on one line for a summary, as in α_i² or (a+b)/2.
func Text(n *html.Node) string {
	if n.Type == html.TextNode {
		return strings.Trim(n.Data, "\u2061\u2062") // These operators are invisible.
	}
	var out strings.Builder
	for i, child := range slices.Collect(n.ChildNodes()) {
		part, marks := Text(child), separators[n.Data]
		if n.Data == "mover" && i == 1 && child.Data == "mo" {
			part = accents.Replace(part)
		}
		if i > 0 && i <= len(marks) {
			if raised, exists := asScript(marks[i-1], part); exists {
				out.WriteString(raised)
				continue
			}
			out.WriteByte(marks[i-1])
		}
		if isGroup := child.Data == "mrow" && len([]rune(part)) > 1; isGroup && marks != "" && (i > 0 || marks == "/") {
			part = "(" + part + ")"
		}
		out.WriteString(part)
	}
	if n.Data == "msqrt" {
		return "√(" + out.String() + ")"
	}
	return out.String()
}

func asScript(mark byte, text string) (string, bool) {
	if scripts[mark] == nil {
		return "", false
	}
	script := scripts[mark].Replace(text)
	return script, strings.Trim(script, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ′″₀₁₂₃₄₅₆₇₈₉") == ""
}
