package site

import (
	"context"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/views/ui"
)

// thing holds the schema.org properties that the blog's pages use.
type thing struct {
	Type        string    `json:"@type"`
	Name        string    `json:"name,omitempty"`
	Headline    string    `json:"headline,omitempty"`
	Description string    `json:"description,omitempty"`
	URL         string    `json:"url,omitempty"`
	Page        string    `json:"mainEntityOfPage,omitempty"`
	Image       string    `json:"image,omitempty"`
	Language    string    `json:"inLanguage,omitempty"`
	Published   time.Time `json:"datePublished,omitzero"`
	Modified    time.Time `json:"dateModified,omitzero"`
	Keywords    []string  `json:"keywords,omitempty"`
	Author      *thing    `json:"author,omitempty"`
	IsFree      *bool     `json:"isAccessibleForFree,omitempty"`
	Position    int       `json:"position,omitempty"`
	Item        string    `json:"item,omitempty"`
	Elements    []thing   `json:"itemListElement,omitempty"`
}

type graph struct {
	Context string  `json:"@context"`
	Things  []thing `json:"@graph"`
}

func structuredData(ctx context.Context, m meta) graph {
	env := ui.EnvOf(ctx)
	rawURL := env.Base.Absolute(m.Path)
	page := thing{Type: "CollectionPage", Name: m.Title, Description: m.Description, URL: rawURL,
		Language: m.language(env)}
	picture, _ := m.image(ctx)
	page.Image = picture.URL
	if m.Path == "/" {
		page.Type, page.Name = "WebSite", env.Settings.Title
		return graph{Context: "https://schema.org", Things: []thing{page}}
	}
	if article := m.Article; article != nil {
		page.Type, page.Published, page.Modified, page.Keywords = "WebPage", article.IssueTime, article.Updated(),
			article.Tags
		page.Author = &thing{Type: "Person", Name: article.Byline(env.Settings)}
		if page.Author.Name == env.Settings.AuthorName {
			page.Author.URL = env.Base.Absolute("/")
		}
		if article.Access.IsRestricted() {
			page.IsFree = new(false)
		}
		if !article.IsPage {
			page.Type, page.Name, page.Headline, page.Page = "BlogPosting", "", m.Title, rawURL
		}
	}
	trail := thing{Type: "BreadcrumbList"}
	for _, step := range []crumb{{env.Settings.Title, blog.HomePath(1)}, m.Parent, {m.Title, m.Path}} {
		if step.path != "" {
			trail.Elements = append(trail.Elements, thing{
				Type: "ListItem", Position: len(trail.Elements) + 1, Name: step.name, Item: env.Base.Absolute(step.path),
			})
		}
	}
	return graph{Context: "https://schema.org", Things: []thing{page, trail}}
}
