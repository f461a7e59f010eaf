package importer

import (
	"context"

	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/transfer/foreign"
	"example.com/redink/internal/transfer/linked"
	"example.com/redink/internal/transfer/source"
)

// readAhead is how many items may wait to be saved. Each can be a large post.
const readAhead = 4

// relay lets one core read the next posts while another saves the last, in their order.
type relay struct {
	run   *run
	ctx   context.Context
	steps chan func() error
}

func (r *run) importAll(read func(context.Context, source.Sink) error) error {
	ctx, stop := context.WithCancel(r.ctx)
	defer stop()
	sink := relay{r, ctx, make(chan func() error, readAhead)}
	var readErr, saveErr error
	go func() {
		defer close(sink.steps)
		readErr = read(ctx, sink)
	}()
	for step := range sink.steps {
		if saveErr == nil {
			if saveErr = step(); saveErr != nil {
				stop()
			}
		}
	}
	if saveErr != nil {
		return saveErr
	}
	return readErr
}

func (s relay) pass(step func() error) error {
	s.steps <- step
	return s.ctx.Err()
}

// tell passes on something that cannot fail.
func (s relay) tell(step func()) {
	s.steps <- func() error {
		step()
		return nil
	}
}

// incoming is a post with what could be worked out of it alone.
type incoming struct {
	source.Post
	references markup.References
}

func (s relay) Post(post source.Post) error {
	next := incoming{foreign.WithholdDoubtful(post), linked.References(post)}
	return s.pass(func() error { return s.run.post(next) })
}

func (s relay) File(rawURL string) error {
	return s.pass(func() error { return s.run.file(rawURL) })
}

func (s relay) Subscribers(name string) error {
	return s.pass(func() error { return s.run.subscribers(name) })
}

func (s relay) Skip(what string, why source.Note) { s.tell(func() { s.run.skip(what, why) }) }

// The survey has heard these.
func (relay) Site(source.Site)     {}
func (relay) Redirect(_, _ string) {}
func (relay) Warn(source.Note)     {}
