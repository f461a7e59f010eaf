package markup

import "testing"

func TestText(t *testing.T) {
	for input, want := range map[string]string{
		"<h2>a</h2><p>b<br>c\n\n d</p>e":                            "a b c d e",
		"<p>un<b>broken</b> &amp; &lt;b&gt;&nbsp;x</p>":             "unbroken & <b> x",
		"<ruby>漢<rp>(</rp><rt>かん</rt><rp>)</rp></ruby>字":            "漢字",
		"<table><tr><td>a<td>b</table><script>c</script><!-- d -->": "a b",
	} {
		if got := Text(input); got != want {
			t.Errorf("Text(%q) = %q, want %q", input, got, want)
		}
	}
}

func TestIsBlank(t *testing.T) {
	for input, want := range map[string]bool{
		"": true, "<p><br></p>": true, "<p>&nbsp;\u3000\u200b</p>": true, "<ul><li></li></ul>": true,
		"<p>a</p>": false, "<p><img src=a></p>": false, "<hr>": false, "<table></table>": false,
		"<video></video>": false, "<audio></audio>": false, "<iframe></iframe>": false,
	} {
		if got := IsBlank(input); got != want {
			t.Errorf("IsBlank(%q) = %v", input, got)
		}
	}
}
