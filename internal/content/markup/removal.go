package markup

// RemovalKind says what sort of thing Sanitize took out.
type RemovalKind string

// The kinds of removal, each with an example of its Name.
const (
	RemovedElement   RemovalKind = "element"   // "script"
	RemovedAttribute RemovalKind = "attribute" // "onclick"
	RemovedURL       RemovalKind = "address"   // "javascript:"
	RemovedEmbed     RemovalKind = "embed"     // "evil.example"
	RemovedStyle     RemovalKind = "style"     // "color"
)

// Removal counts the things of one kind and name that Sanitize took out.
// Name comes from the input, so it must be escaped like any other text.
type Removal struct {
	Kind  RemovalKind
	Name  string
	Count int
}

// A person reads the report, so it stays short whatever the input.
const (
	maxRemovals    = 100
	maxRemovalName = 80
)

// removalLog gathers removals in order of first appearance.
type removalLog struct{ removals []Removal }

func (l *removalLog) add(kind RemovalKind, name string) {
	name = truncate(name, maxRemovalName)
	for i := range l.removals {
		if r := &l.removals[i]; r.Kind == kind && r.Name == name {
			r.Count++
			return
		}
	}
	if len(l.removals) < maxRemovals {
		l.removals = append(l.removals, Removal{Kind: kind, Name: name, Count: 1})
	}
}
