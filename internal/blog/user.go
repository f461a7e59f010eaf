package blog

import "time"

// User is the author, or a reader who has liked or commented.
type User struct {
	ID           int64
	Name         string
	Email        string
	PasswordHash string // the author's alone
	Created      time.Time
}

// Traces is what the blog holds of a reader.
type Traces struct {
	Name     string
	HasEmail bool
	Comments int
	Likes    int
}

// Token describes an API token. The secret itself is stored only as a hash.
type Token struct {
	Name    string    `json:"name"`
	Scope   Role      `json:"scope"`
	Created time.Time `json:"created"`
}
