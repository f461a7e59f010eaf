package markup

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/net/html"
)

func FuzzSanitize(f *testing.F) {
	for _, body := range cleanBodies {
		f.Add(body)
	}
	for _, c := range rewrites {
		f.Add(c.input)
	}
	f.Add(`<math><mtext><table><mglyph><style><img src=x onerror=a>`)
	f.Add(`<noscript><p title="</noscript><img src=x onerror=a>">`)
	f.Add(`<a href=a><table><a href=b>c</table><pre><!---->` + "\n\nx")
	f.Fuzz(func(t *testing.T, input string) {
		if err := checkSanitize(t, input); err != nil && (!errors.Is(err, ErrTooDeep) || strings.Count(input, "<") < 50) {
			t.Fatalf("%q: %v", input, err)
		}
	})
}

// TestTagSoup reaches the parser's mending rules far more often than random bytes do.
func TestTagSoup(t *testing.T) {
	tags := strings.Fields(`a b i p li ul dd h1 h2 div pre code table tr td caption col svg math mtext
		foreignObject noscript template
		select option button form object ruby rt rtc span font nobr iframe img br input video textarea xmp
			plaintext frameset body x-y`)
	attrs := []string{
		"", "", "", " href=#main", " id=main", " href=javascript:a", " src=a", " class=language-go", " onload=a", " /",
		` style="font-weight:bold;float:left"`, " src=//youtube.com/embed/a", ` srcset="a, ,b 2x,data:c"`, " type=checkbox",
	}
	texts := []string{"x", "\n", "\n\n", " ", "\x00", "&#13;", "&amp;", "<", "<!---->", "猫"}
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // A fixed seed repeats a failure.
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	for range 3000 {
		var soup strings.Builder
		for range 1 + random.IntN(24) {
			soup.WriteString(pick([]string{"<" + pick(tags) + pick(attrs) + ">", "<" + pick(tags) + ">", "</" + pick(tags) + ">",
				pick(texts)}))
		}
		if err := checkSanitize(t, soup.String()); err != nil {
			t.Fatalf("%q: %v", soup.String(), err)
		}
	}
}

// checkSanitize returns the error of a refusal, and fails the test if a result breaks a promise.
func checkSanitize(t *testing.T, input string) error {
	t.Helper()
	clean, _, err := Sanitize(input)
	if err != nil {
		return err
	}
	if again, removed, err := Sanitize(clean); again != clean || removed != nil || err != nil {
		t.Fatalf("%q\nonce  %q\ntwice %q, %v, %v", input, clean, again, removed, err)
	}
	rendered := mustRender(t, clean).HTML
	for _, output := range []string{clean, rendered} {
		if fault := imbalance(output) + hazard(t, output); fault != "" {
			t.Fatalf("%q\nbecame %q: %s", input, output, fault)
		}
	}
	if Text(rendered) != Text(clean) {
		t.Fatalf("rendering changed the text of %q: %q", clean, rendered)
	}
	return nil
}

func imbalance(output string) string {
	var open []string
	tokens := html.NewTokenizer(strings.NewReader(output))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		name := tokens.Token().Data
		switch {
		case kind == html.TextToken || slices.Contains(strings.Fields("br col hr img input source track wbr"), name):
		case kind == html.StartTagToken:
			open = append(open, name)
		case kind == html.EndTagToken && len(open) > 0 && open[len(open)-1] == name:
			open = open[:len(open)-1]
		default:
			return "stray " + name
		}
	}
	return strings.Join(open, " unclosed ")
}

// These judge the output without the package's own lists.
var (
	activeElement = regexp.MustCompile(
		`^(script|style|svg|math|object|embed|form|button|base|link|meta|template|noscript|textarea|select|frame|frameset)$`)
	activeAttr    = regexp.MustCompile(`^(on|hx-|style$|srcdoc$|form|name$|data-(hx|x))`)
	activeAddress = regexp.MustCompile(`^(javascript|vbscript|file|blob|data):`)
	rasterAddress = regexp.MustCompile(`^data:image/(png|jpe?g|gif|webp);`)
	pageID        = regexp.MustCompile(`^(rd-|comment-|comments$|main$)`)
)

func hazard(t *testing.T, output string) string {
	t.Helper()
	if strings.ContainsFunc(output, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
		return "control character"
	}
	page, err := html.Parse(strings.NewReader("<!DOCTYPE html><body>" + output))
	if err != nil {
		t.Fatal(err)
	}
	for n := range page.Descendants() {
		if n.Type == html.ElementNode && activeElement.MatchString(n.Data) {
			return n.Data
		}
		for _, a := range n.Attr {
			if isHazard(n.Data, a) {
				return a.Key
			}
		}
		if isElement(n, "iframe") && !slices.ContainsFunc(EmbedHosts(),
			func(host string) bool { return strings.HasPrefix(attr(n, "src"), "https://"+host+"/") }) {
			return "frame"
		}
	}
	return ""
}

func isHazard(element string, a html.Attribute) bool {
	switch a.Key {
	case "href", "src", "srcset", "cite", "poster":
		rawURL := strings.ToLower(strings.TrimLeft(strings.NewReplacer("\n", "", "\t", "").Replace(a.Val), " "))
		return activeAddress.MatchString(rawURL) && (element != "img" || !rasterAddress.MatchString(rawURL))
	case "id":
		return pageID.MatchString(a.Val)
	}
	return activeAttr.MatchString(a.Key)
}
