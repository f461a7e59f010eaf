package blog

// VisibleChanges is what a cache must know of a span of the blog's life.
type VisibleChanges struct {
	Clock        int64   // where the span ends
	Everything   bool    // any page may have changed
	Reacted      []int64 // articles whose likes or comments changed
	Withdrawn    []int64 // articles that left public view
	LostComments []int64 // articles one of whose comments did
}
