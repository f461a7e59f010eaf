package tex

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"
)

// typeset gives each formula as markup and as text.
func typeset(t *testing.T, sources ...string) (markup, texts []string) {
	var document Document
	var formulas []*html.Node
	for _, source := range sources {
		formula, err := document.Add(source, true)
		require.NoError(t, err, source)
		formulas = append(formulas, formula)
	}
	document.Finish()
	for _, formula := range formulas {
		var out strings.Builder
		require.NoError(t, html.Render(&out, formula))
		markup, texts = append(markup, out.String()), append(texts, Text(formula))
	}
	return markup, texts
}

func TestEquationsAreNumberedThroughTheDocumentAndCanBeReferredTo(t *testing.T) {
	markup, texts := typeset(t, `\eqref{b}\ref{c}\ref{none}`, `\begin{equation}a\end{equation}`,
		`\begin{align}b\label{b}\\x\nonumber\\c\tag{*}\label{c}\end{align}`, `\begin{equation}a\end{equation}`)
	assert.Equal(t, []string{"(2)*??", "a(1)", "b(2)xc(*)", "a(3)"}, texts)
	assert.Contains(t, markup[0], `<a href="#equation-b">(2)</a>`)
	assert.Contains(t, markup[2], `id="equation-b"`)
}

func TestMacrosHoldForTheRestOfTheDocumentAlone(t *testing.T) {
	_, texts := typeset(t, `\newcommand{\R}{r} \def\twice#1{#1\{#1} \DeclareMathOperator*{\best}{top} \R`,
		`\twice{\R}\best`, `\renewcommand\R{s}`, `\R`)
	assert.Equal(t, []string{"r", "r{rtop", "", "s"}, texts)
	_, err := new(Document).Add(`\twice{a}`, false)
	assert.EqualError(t, err, `Unsupported function name: \twice`)
}

func TestWhatMathJaxLetsPassIsRead(t *testing.T) {
	_, texts := typeset(t, `\text{a_b&c}`, `t_\max`, `\mathbbm{1}\mbox{a}`, `\begin{eqnarray}a&=&b\end{eqnarray}`,
		`\frac{a+b}{2}\sqrt{c}`)
	assert.Equal(t, []string{"a_b&c", "t_(max)", "𝟙a", "a=b", "(a+b)/2√(c)"}, texts)
}

func TestASizedBracketNeedsNoPartner(t *testing.T) {
	markup, texts := typeset(t, `F\big(\mathbf{x}^l)`, `(a\Bigr]`)
	assert.Equal(t, []string{"F(𝐱^l)", "(a]"}, texts)
	assert.Contains(t, markup[0], `minsize="1.2em"`)
}

func TestTextReadsAsItIsPrinted(t *testing.T) {
	_, texts := typeset(t, `O(n^2)`, `f'`, `x_1^{-1}`, `x_i`, `\bar{x}\hat{y}`)
	assert.Equal(t, []string{"O(n²)", "f′", "x₁⁻¹", "x_i", "x\u0304y\u0302"}, texts)
}

func TestEveryStyleBecomesAClassThatHasARule(t *testing.T) {
	sheet, err := os.ReadFile("../../../static/css/optional/maths.css")
	require.NoError(t, err)
	markup, _ := typeset(t, `\begin{array}{|l:c||r|}\hline a&b&c\\\hdashline d&e&f\\\hline\hline\end{array}`,
		`\begin{cases}a&b\end{cases}\begin{smallmatrix}a&b\end{smallmatrix}`, `\begin{multline}a\\b\end{multline}`,
		`\color{red}{a}\!\boxed{b}\colorbox{blue}{c}\fcolorbox{red}{blue}{d}\hat{e}\pmb{f}\kern-3em\raisebox{1em}{g}`,
		`\mathclap{a}\mathllap{b}\cancelto{0}{x}\reflectbox{y}\xrightarrow{z}\textit{\"o}\mathbf{12}a\\b`, `x\tag{1}`)
	all := strings.Join(markup, "")
	assert.NotContains(t, all, " style=")
	assert.Contains(t, all, `mathcolor="#ff0000"`)
	classes := regexp.MustCompile(`\btex-[\w-]+`).FindAllString(all, -1)
	require.Greater(t, len(classes), 50)
	for _, class := range classes {
		assert.True(t, strings.Contains(string(sheet), "."+class+" {"), "%s has no rule", class)
	}
}

func TestAFormulaCannotLinkStyleOrHoldMarkup(t *testing.T) {
	for _, source := range []string{`\href{javascript:a}{b}`, `\style{color:red}{a}`, `\class{a}{b}`, `\id{main}{a}`} {
		_, err := new(Document).Add(source, false)
		assert.Error(t, err, source)
	}
	markup, _ := typeset(t, `\text{</math><img src=a onerror=b>}\ref{'><img>}`)
	assert.NotContains(t, markup[0], "<img")
}

func TestARunawayFormulaIsStoppedAndTheNextStillWorks(t *testing.T) {
	sources := []string{`\def\a{\a\a}\a`, strings.Repeat("{", 5000) + strings.Repeat("}", 5000),
		strings.Repeat("a", MaxBytes+1)}
	if !testing.Short() {
		sources = append(sources, `\def\a#1{\a{#1#1}}\a{x}`)
	}
	for _, source := range sources {
		_, err := new(Document).Add(source, false)
		assert.ErrorIs(t, err, ErrRunaway, "%.30s", source)
	}
	shared.release()
	_, texts := typeset(t, "x_i^2")
	assert.Equal(t, []string{"x_i²"}, texts)
}
