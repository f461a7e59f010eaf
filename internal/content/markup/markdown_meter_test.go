package markup

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	goldhtml "github.com/yuin/goldmark/renderer/html"
)

// longMarkdown is what people really paste: an opening, and then one piece many times.
var longMarkdown = map[string][2]string{
	"starred list": {"", "* item\n"},
	"log":          {"", "[123] [INFO] text\n"},
	"snake case":   {"", "a_b = c_d * 2\n"},
	"emphasis":     {"", "*a* and **b**\n"},
	"links":        {"", "[a](/b) https://example.com/c\n"},
	"table":        {"| a | b |\n|---|---|\n", "| **one** | snake_case |\n"},
	"code":         {"```\n", ">>> *a_ [b](\n"},
}

func TestLongMarkdownIsNotTakenForTangled(t *testing.T) {
	for name, shape := range longMarkdown {
		_, err := FromMarkdown(shape[0] + strings.Repeat(shape[1], 21_000))
		assert.NoError(t, err, name)
	}
}

func TestMarkdownThatWouldTakeFarMoreThanItsSizeIsRefused(t *testing.T) {
	many := func(piece string) string { return strings.Repeat(piece, 30_000) }
	for name, c := range map[string]struct {
		source string
		want   error
	}{
		"quotes":            {many(">"), ErrTooDeep},
		"lists":             {many("- ") + "a", ErrTooDeep},
		"unpaired emphasis": {many("*a_ "), ErrTooTangled},
		"unclosed links":    {many("[a]("), ErrTooTangled},
		"footnotes":         {many("[^a]: b\n"), ErrTooTangled},
		"escaped pipes":     {"a|b\n-|-\n" + many("`\\|`\n"), ErrTooTangled},
		"filled-up rows":    {strings.Repeat("|a", 999) + "\n" + strings.Repeat("|-", 999) + "\n" + many("a\n"), ErrTooLong},
		"one long address":  {"[a]: /" + many("b") + "\n\n" + strings.Repeat("[a] ", 300), ErrTooLong},
	} {
		_, err := FromMarkdown(c.source)
		assert.ErrorIs(t, err, c.want, name)
	}
}

func TestMeteringChangesNothingThatCommonMarkDefines(t *testing.T) {
	plain := goldmark.New(goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	pieces := []string{
		"*", "**", "_", "__", "a", "b c", " ", "\n", "\n> ", "\n- ", "\n\t", "[", "]", "](/d)", "](/d 'e\nf')", "[b\nc]",
		"![", "`", "<i>", "<!--", "-->", `\`, ".",
	}
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // A fixed seed repeats a failure.
	for range 2000 {
		source := "[b c]: /g\n\n"
		for range 1 + random.IntN(14) {
			source += pieces[random.IntN(len(pieces))]
		}
		var want strings.Builder
		require.NoError(t, plain.Convert([]byte(source), &want))
		got, err := FromMarkdown(source)
		require.NoError(t, err)
		if !strings.Contains(got, "checkbox") && !strings.Contains(got, "<figure>") {
			require.Equal(t, want.String(), got, source)
		}
	}
}

// BenchmarkLongMarkdown shows time in proportion to size: each shape has about the same speed at both sizes.
func BenchmarkLongMarkdown(b *testing.B) {
	for name, shape := range longMarkdown {
		for _, size := range []int{200 << 10, 2 << 20} {
			source := shape[0] + strings.Repeat(shape[1], size/len(shape[1]))
			b.Run(fmt.Sprint(name, "/", size>>10, "KB"), func(b *testing.B) {
				b.SetBytes(int64(len(source)))
				for b.Loop() {
					_, err := FromMarkdown(source)
					require.NoError(b, err)
				}
			})
		}
	}
}
