package blog

import "time"

// Card is what a page that an article links to says about itself. One without a title is shown as a plain link.
type Card struct {
	Title       string    `json:"title,omitempty"`
	Description string    `json:"description,omitempty"`
	Site        string    `json:"site,omitempty"`
	Picture     Cover     `json:"picture,omitzero"` // a copy that this blog serves
	Player      string    `json:"player,omitempty"` // the address of its player, if only the page could tell that
	Fetched     time.Time `json:"fetched"`
	ArticleID   int64     `json:"articleId,omitempty"` // if the page is one of this blog's
}

// IsDue reports whether the card should be made: it never was, or it came to nothing more than a day ago.
func (c Card) IsDue(now time.Time) bool {
	return c.Title == "" && c.Player == "" && now.Sub(c.Fetched) > 24*time.Hour
}

// Card is the article as another of the blog's articles shows it.
func (a Article) Card(site string) Card {
	if a.Title == "" {
		return Card{Title: a.Blurb(), Site: site, Picture: a.Picture()}
	}
	return Card{Title: a.Title, Description: a.Blurb(), Site: site, Picture: a.Picture()}
}
