package admin

import (
	"context"

	"example.com/redink/internal/i18n"
	"example.com/redink/internal/markup"
)

var removalMessages = map[markup.RemovalKind]string{
	markup.RemovedElement: "removed.element", markup.RemovedAttribute: "removed.attribute",
	markup.RemovedAddress: "removed.address", markup.RemovedEmbed: "removed.embed", markup.RemovedStyle: "removed.style",
}

// DescribeRemovals tells the author what the sanitizer took out, a sentence for each kind of thing.
func DescribeRemovals(ctx context.Context, removals []markup.Removal) []string {
	var sentences []string
	for _, removal := range removals {
		sentences = append(sentences, i18n.T(ctx, removalMessages[removal.Kind], "Name", removal.Name, "Count", removal.Count))
	}
	return sentences
}
