package journeys

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/testkit/apptest"
	"example.com/redink/internal/testkit/browsertest"
)

// longArticle has 20,000 words, 50 pictures and 25 footnotes.
func longArticle(t testing.TB, b *apptest.Blog) string {
	t.Helper()
	prose, err := os.ReadFile("testdata/prose.txt")
	require.NoError(t, err)
	words := strings.Fields(string(prose))
	var source strings.Builder
	for part := range 250 {
		if part%10 == 0 {
			fmt.Fprintf(&source, "## Part %d\n\nSee **this**.[^%[1]d]\n\n[^%[1]d]: A note.\n\n", part)
		}
		if part%5 == 0 {
			fmt.Fprintf(&source, "![](%s)\n\n", b.Upload("a.jpg", apptest.Picture(700+part, 460)).Path())
		}
		from := part * 80 % (len(words) - 80)
		source.WriteString(strings.Join(words[from:from+80], " ") + "\n\n")
	}
	return b.PostMarkdown("Long", source.String()).Content
}

// timeKeys takes each key from its arrival to the end of the frame that shows it, less the wait for that frame.
const timeKeys = `window.keyTimes = [];
addEventListener("keydown", ({timeStamp}) => { window.pressed = timeStamp }, true);
new MutationObserver(() => {
	if (!window.pressed) return;
	const handled = performance.now() - pressed;
	window.pressed = 0;
	const {port1, port2} = new MessageChannel();
	port1.onmessage = ({data: began}) => keyTimes.push(handled + performance.now() - began);
	requestAnimationFrame(() => port2.postMessage(performance.now()));
}).observe(document.getElementById("rd-save-state"), {attributes: true})`

// BenchmarkEditor opens a short and a long article, and types in each. It reports the slowest opening, and the keys'
// 95th percentile.
func BenchmarkEditor(bench *testing.B) {
	b, tab := apptest.New(bench), browsertest.New(bench).NewTab()
	signIn(tab, b)
	for _, article := range [][2]string{{"short", "<p>A few words.</p>"}, {"long", longArticle(bench, b)}} {
		b.Settle()
		var openings, keys []float64
		for range bench.N {
			openEditor(tab, b, b.Draft("Timed", article[1]).ID)
			var opening float64
			var times []float64
			tab.Eval(`new Promise((drawn) => requestAnimationFrame(() => setTimeout(() => drawn(performance.now()))))`, &opening)
			tab.Eval(`document.querySelector("#rd-body > p:nth-of-type(140)")?.scrollIntoView({block: "center"})`, nil)
			tab.Click(editorBody + " > p:is(:only-child, :nth-of-type(140))")
			tab.Eval(timeKeys, nil)
			for _, key := range strings.Repeat("The tide comes in and the tide goes out again.\n", 3) {
				tab.Keys(string(key))
				time.Sleep(70 * time.Millisecond)
			}
			tab.Eval("keyTimes", &times)
			require.Greater(bench, len(times), 130)
			openings, keys = append(openings, opening), append(keys, times...)
			saveNow(tab)
		}
		slices.Sort(keys)
		bench.ReportMetric(slices.Max(openings), article[0]+"-open-ms")
		bench.ReportMetric(keys[len(keys)*95/100], article[0]+"-key-ms")
	}
	bench.ReportMetric(0, "ns/op")
}

func TestTheEditorsScriptIsLightAndLoadsTheRestOnDemand(t *testing.T) {
	t.Parallel()
	b, _, tab := startWriting(t)
	openEditor(tab, b, b.Draft("Tides", "<p>Words</p>").ID)
	var scripts []string
	tab.Eval(`performance.getEntriesByType("resource").map(({name}) => name)
		.filter((name) => name.endsWith(".js"))`, &scripts)
	total := 0
	for _, script := range scripts {
		total += wireBytes(t, script)
	}
	t.Logf("%d bytes in %d scripts", total, len(scripts))
	assert.Less(t, total, 250_000)
	assert.NotRegexp(t, "mermaid|surface|languages|emoji", strings.Join(scripts, " "))
}
