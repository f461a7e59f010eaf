package library

import (
	"context"
	"maps"
	"slices"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/media"
)

// Loss is an upload of which something is described, but not stored.
type Loss struct {
	File  blog.Media
	Names []string // of copies, or of the file itself
}

// IsOfCopies reports whether the file itself is there, from which the rest can be made again.
func (l Loss) IsOfCopies() bool { return !slices.Contains(l.Names, l.File.Name) }

// Losses compares the uploads with what is stored, and also returns how many there are. It is safe while the blog is
// in use.
func (s *Service) Losses(ctx context.Context) (losses []Loss, uploads int, err error) {
	names, err := s.Store.AllMediaNames(ctx)
	if err != nil || len(names) == 0 {
		return nil, 0, err
	}
	// A file is stored before it is described, and forgotten before it is removed. So what is described both before and
	// after the listing must be in it.
	before, err := s.described(ctx, names)
	if err != nil {
		return nil, 0, err
	}
	stored := map[string]bool{}
	for object, err := range s.Media.List(ctx, "") {
		if err != nil {
			return nil, 0, media.Explain(err)
		}
		stored[object.Name] = true
	}
	after, err := s.described(ctx, names)
	if err != nil {
		return nil, 0, err
	}
	for _, name := range names {
		file, isKept := after[name]
		if !isKept || !file.Created.Equal(before[name].Created) {
			continue
		}
		wanted := append([]string{name}, before[name].CopyNames()...)
		if lost := slices.DeleteFunc(wanted, func(name string) bool { return stored[name] }); len(lost) > 0 {
			losses = append(losses, Loss{File: file, Names: lost})
		}
	}
	return losses, len(after), nil
}

func (s *Service) described(ctx context.Context, names []string) (map[string]blog.Media, error) {
	all := make(map[string]blog.Media, len(names))
	for batch := range slices.Chunk(names, scanBatch) {
		files, err := s.Store.MediaFiles(ctx, batch)
		if err != nil {
			return nil, err
		}
		maps.Copy(all, files)
	}
	return all, nil
}

// QueueLostCopies has jobs make again every copy that is lost.
func (s *Service) QueueLostCopies(ctx context.Context) error {
	losses, _, err := s.Losses(ctx)
	for _, loss := range losses {
		if err == nil && loss.IsOfCopies() {
			err = s.queueFinishing(ctx, loss.File.Name)
		}
	}
	return err
}
