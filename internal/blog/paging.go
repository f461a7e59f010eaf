package blog

// Limits on paging.
const (
	MaxPageNo   = 1_000_000
	MaxPageSize = 50
)

// Paging selects one page of a list. No starts at 1.
type Paging struct {
	No   int
	Size int
}

// Offset is the position of the page's first item.
func (p Paging) Offset() int { return (p.No - 1) * p.Size }

// Position is a page's place in a list of Total items.
type Position struct {
	Paging
	Total int
}

// Pages is how many pages the list fills.
func (p Position) Pages() int { return (p.Total + p.Size - 1) / p.Size }

// HasNext reports whether another page follows.
func (p Position) HasNext() bool { return p.No < p.Pages() }

// IsPastEnd reports whether there is no such page. An empty list still has a first page.
func (p Position) IsPastEnd() bool { return p.No > max(1, p.Pages()) }

// Page is one page of a list.
type Page[T any] struct {
	Position
	Items []T
}
