package importer

import (
	"errors"
	"path"

	"example.com/redink/internal/transfer/source"
	"example.com/redink/internal/transfer/subscribers"
)

// subscribers brings in the list that came with the posts. A fault in it costs only the list.
func (r *run) subscribers(name string) error {
	defer r.advance(1)
	file, err := r.finder.Files.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	list, err := subscribers.Report{}, error(nil)
	if r.DryRun {
		list, err = subscribers.Check(file, r.Now())
	} else {
		list, err = subscribers.Import(r.ctx, r.Store, file, r.Now())
	}
	item := Item{Kind: OtherItem, Name: path.Base(name), Outcome: Imported, Notes: list.Notes}
	if problem, isBroken := errors.AsType[*source.Problem](err); isBroken {
		item.Outcome, item.Notes = Skipped, []source.Note{problem.Cause}
	} else if isAboutTheItem(err) {
		item.Outcome, item.Notes = Skipped, []source.Note{noteOf(err)}
	} else if err != nil {
		return err
	}
	if item.Outcome == Imported && list.Added+list.Inactive == 0 {
		item.Outcome = AlreadyThere
	}
	r.report.add(item)
	r.report.count(SubscriberItem, Imported, list.Added+list.Inactive)
	r.report.count(SubscriberItem, AlreadyThere, list.Known+list.StayOut+list.Repeated)
	r.report.count(SubscriberItem, Skipped, list.Invalid)
	return nil
}
