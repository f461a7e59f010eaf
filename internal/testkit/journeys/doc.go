// Package journeys holds the tests that use the whole blog in a real browser, as its author and readers do.
package journeys
