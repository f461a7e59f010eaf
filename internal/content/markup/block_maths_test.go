package markup

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// formulasIn gives the TeX of each formula, that of one set on its own after "display:".
func formulasIn(t *testing.T, source string) (formulas []string) {
	doc, err := parse(cleanMarkdown(t, source))
	require.NoError(t, err)
	for n := range doc.body.Descendants() {
		if (maths{}).matches(n) && isDisplay(n) {
			formulas = append(formulas, "display:"+rawText(n))
		} else if (maths{}).matches(n) {
			formulas = append(formulas, rawText(n))
		}
	}
	return formulas
}

func TestMarkdownNeverTouchesTeX(t *testing.T) {
	const awkward = `\bar{x}_{1} + \bar{y}_{2} \\ \{a*b*c\} <b> &amp; [a](b)`
	for source, want := range map[string][]string{
		"a $" + awkward + "$ b":              {awkward},
		"a $$" + awkward + "$$ b":            {awkward},
		`a \(` + awkward + `\) b`:            {awkward},
		"a $`" + awkward + "`$ b":            {awkward},
		"$$" + awkward + "$$":                {"display:" + awkward},
		`\[` + awkward + `\]`:                {"display:" + awkward},
		`so \[a^2\] holds`:                   {"display:a^2"},
		"```math\n" + awkward + "\n```":      {"display:" + awkward},
		"$$\na\n=\nb\n\n- c\n$$":             {"display:a\n=\nb\n\n- c"},
		"text\n$$\na\n$$\nmore":              {"display:a"},
		"text $$\na\n=\nb\n$$\n\n$$\nc\n$$":  {"display:a\n=\nb", "display:c"},
		"> $$\n> a\n> b\n> $$":               {"display:a\nb"},
		"- $$\n  a\n  $$":                    {"display:a"},
		"- $$\na_1\n+ b_1\n$$\n- $$c$$ d":    {"display:a_1\n+ b_1", "c"},
		"$$\na\n$$\n<br/>\nwhere $$b$$":      {"display:a", "b"},
		"\\begin{align}\na\n\\end{align}":    {"display:\\begin{align}\na\n\\end{align}"},
		"> the $a +\n> b$ c":                 {"a +\nb"},
		`$\text{if $x$}$`:                    {`\text{if $x$}`},
		"the $n$th, $a$, **$b$**, [$c$](/d)": {"n", "a", "b", "c"},
		"- a\n    - $$\n    \\begin{align}\n    a_1 = b_1\n    \\end{align}\n    $$": {
			"display:\\begin{align}\na_1 = b_1\n\\end{align}"},
		"式$a$1つ":                               {"a"},
		"平均は$x_i$です":                           {"x_i"},
		`$ \alpha $`:                           {`\alpha`},
		"| a | b |\n|-|-|\n| $|x|$ | $\\|y$ |": {"|x|", `\|y`},
	} {
		assert.Equal(t, want, formulasIn(t, source), source)
	}
}

func TestPricesAndShellVariablesStayText(t *testing.T) {
	for _, source := range []string{
		"It cost $5 and then $6.", "$5-$6, or $5/$6", "US$5 and A$ 6", "5$ or 6$", "$5から$6に", "$5-$6です",
		"$HOME/$USER and $PATH:$X",
		"`$a$` <code>$b$</code> <code>c $d$</code>", `\$a\$`, `\[1\] Smith, \(see above\)`, `\[1\]`, "$5 or `$x`",
		"- Cafe: $$\n- Bar: $$", "from $$ to $$$", "$$\n\nA stray mark.\n\nIt cost $$", "    $a$", "|a|b|\n|-|-|\n|$5|$6|",
	} {
		assert.Empty(t, formulasIn(t, source), source)
	}
}

func TestFormulasBecomeMathMLOrShowTheirSource(t *testing.T) {
	rendering := mustRender(t, cleanMarkdown(t,
		"## The $\\alpha_i$\n\nSo $x^2$ and $\\frac{a$.\n\n$$y$$\n\n$$\\def\\a{\\a\\a}\\a$$"))
	assert.Contains(t, rendering.HTML, `<span class="rd-inline-formula"><math>`)
	assert.Contains(t, rendering.HTML, `<div class="rd-formula" tabindex="0"><math display="block"`)
	assert.Contains(t, rendering.HTML, `<code class="rd-math">\frac{a</code>`)
	assert.Equal(t, `So x² and \frac{a.`, rendering.Prose)
	assert.Equal(t, "The α_i", rendering.Headings[0].Text)
	require.Len(t, rendering.Problems, 2)
	assert.Equal(t, Problem{"findings.badFormula", `\frac{a`, "Unexpected end of input in a macro argument, expected '}'"},
		rendering.Problems[0])
	assert.Equal(t, "findings.runawayFormula", rendering.Problems[1].Message)
}

func TestMathMLThatBringsItsTeXIsKept(t *testing.T) {
	clean, removed, err := Sanitize(`<math display="block"><semantics><mi>x</mi>` +
		`<annotation encoding="application/x-tex">x&lt;1</annotation></semantics></math>`)
	require.NoError(t, err)
	assert.Empty(t, removed)
	assert.Equal(t, `<code class="rd-math rd-display">x&lt;1</code>`, clean)
}

func TestUnclosedMarksAreChargedFor(t *testing.T) {
	for _, unit := range []string{`\( `, "\\[ a\n", "${ "} {
		_, err := FromMarkdown(strings.Repeat(unit, 200_000))
		assert.ErrorIs(t, err, ErrTooTangled, unit)
	}
}
