package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"time"
)

// The measured article has this number and 20 comments; the measured search finds every 20th post.
const (
	measuredPost = 500
	searchWord   = "quasar"
	postBytes    = 7900
)

type post struct {
	Slug     string
	Title    string
	Date     string
	Tags     []string
	HTML     string
	Comments []comment
}

type comment struct{ Author, Text string }

// loadCorpus reads a JSON array of posts, so that other engines can be measured on the same text.
func loadCorpus(path string) ([]post, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var posts []post
	return posts, json.Unmarshal(text, &posts)
}

// writer makes up prose whose words are as unevenly common as a language's, so that it compresses and indexes like one.
type writer struct {
	random     *rand.Rand
	zipf       *rand.Zipf
	vocabulary []string
}

func (w writer) words(count int) string {
	words := make([]string, count)
	for i := range words {
		words[i] = w.vocabulary[w.zipf.Uint64()]
	}
	return strings.Join(words, " ")
}

func (w writer) paragraph() string {
	return w.words(12) + ", " + w.words(9) + ". " + w.words(14+w.random.IntN(20)) + "."
}

func makeCorpus(count int) []post {
	random := rand.New(rand.NewPCG(1, 2))
	w := writer{random: random, vocabulary: make([]string, 5000)}
	w.zipf = rand.NewZipf(random, 1.01, 2, uint64(len(w.vocabulary)-1))
	for i := range w.vocabulary {
		for range 1 + min(i/30, 1) + random.IntN(2) {
			w.vocabulary[i] += string([]byte{"bdghklmnprstw"[random.IntN(13)], "aeiou"[random.IntN(5)]})
		}
	}
	posts := make([]post, count)
	for i := range posts {
		posts[i] = w.post(i + 1)
	}
	return posts
}

func (w writer) post(number int) post {
	body := fmt.Sprintf("<pre><code class=\"language-go\">func %s() int {\n\treturn %d\n}</code></pre>",
		w.words(1), number)
	for len(body) < postBytes {
		body = fmt.Sprintf("<p>%s</p><p>%s</p><p>%s</p><h2>%s</h2>", w.paragraph(), w.paragraph(), w.paragraph(),
			w.words(4)) + body
	}
	if number%20 == 0 {
		body += "<p>A " + searchWord + ".</p>"
	}
	made := post{
		Slug: fmt.Sprintf("post-%04d", number), Title: w.words(6), HTML: body,
		Date: time.Date(2020, 1, 1, 9+number, 0, 0, 0, time.UTC).Format(time.DateTime),
		Tags: []string{w.vocabulary[100+w.random.IntN(10)], w.vocabulary[110+w.random.IntN(10)]},
	}
	for i := 1; number == measuredPost && i <= 20; i++ {
		made.Comments = append(made.Comments, comment{Author: fmt.Sprint("Reader ", i), Text: w.words(25)})
	}
	return made
}
