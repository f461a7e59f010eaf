// Package linkcard makes, in the background, the cards of the pages that articles link to.
package linkcard

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/markup"
	"example.com/redink/internal/content/media"
	"example.com/redink/internal/platform/jobs"
	"example.com/redink/internal/platform/outbound"
	"example.com/redink/store"
)

// Both jobs have an article's id as their payload.
const (
	makeJob    = "cards"        // makes the cards that the article lacks
	refreshJob = "card_refresh" // renders again the articles that have a card of it
)

const (
	mostAttempts = 3
	// fetchesPerJob lets other work have its turn during an article of many links.
	fetchesPerJob = 10
)

// Service makes cards.
type Service struct {
	Store    *store.Store
	Outbound *outbound.Client
	Files    media.Files
	Base     blog.BaseURL
	Now      func() time.Time
	Log      *slog.Logger
	Rerender func(ctx context.Context, articleID int64) error
}

// JobsFor gives each event a job of its own, since one that is running may have read the article already.
func (s *Service) JobsFor(event blog.Event) []jobs.Job {
	job := jobs.Job{Kind: refreshJob, ID: event.ID, Payload: strconv.FormatInt(event.SubjectID, 10)}
	switch event.Type {
	case blog.LinksAdded:
		job.Kind = makeJob
	case blog.ArticleUpdated, blog.ArticleWithdrawn:
	case blog.ArticlePublished:
		if event.Imported {
			return nil
		}
	default:
		return nil
	}
	return []jobs.Job{job}
}

// JobKinds makes a refresh urgent, so that no card goes on showing an article that was withdrawn.
func (s *Service) JobKinds() []jobs.Kind {
	kind := func(name string, priority jobs.Priority, run func(context.Context, jobs.Job, int64) error) jobs.Kind {
		return jobs.Kind{
			Name: name, Priority: priority, MaxAttempts: mostAttempts, FirstBackoff: time.Minute, MaxBackoff: time.Hour,
			Run: func(ctx context.Context, job jobs.Job) error {
				id, err := strconv.ParseInt(job.Payload, 10, 64)
				if err != nil {
					return jobs.Permanent(err)
				}
				return run(ctx, job, id)
			},
		}
	}
	return []jobs.Kind{kind(makeJob, jobs.Normal, s.makeCards), kind(refreshJob, jobs.Urgent, s.refresh)}
}

func (s *Service) refresh(ctx context.Context, _ jobs.Job, id int64) error {
	uses, err := s.Store.CardUses(ctx, id)
	for i := 0; err == nil && i < len(uses); i++ {
		err = s.Rerender(ctx, uses[i])
	}
	return err
}

func (s *Service) makeCards(ctx context.Context, job jobs.Job, id int64) error {
	edited, err := s.Store.EditedArticle(ctx, id)
	if blog.IsKind(err, blog.Missing) {
		return nil
	} else if err != nil {
		return err
	}
	settings, err := s.Store.ReloadSettings(ctx)
	if err != nil {
		return err
	}
	// The editor shows the cards of unpublished edits too.
	cards, err := s.Store.Cards(ctx, append(markup.CardURLs(edited.Live.Content), markup.CardURLs(edited.Content)...))
	if err != nil {
		return err
	}
	var failures error
	fetches := 0
	for rawURL, card := range cards {
		switch _, isOwn := s.Base.Within(rawURL); {
		case isOwn:
			err = s.saveOwn(ctx, rawURL, settings.Title, id)
		case !settings.LinkCards || !card.IsDue(s.Now()):
		case fetches == fetchesPerJob:
			if failures == nil { // or else the next attempt goes on
				err = s.Store.EnqueueJob(ctx, jobs.Job{Kind: makeJob, ID: blog.Digest(job.ID), Payload: job.Payload}, s.Now())
			}
		default:
			fetches++
			err = s.saveFetched(ctx, rawURL, job.Attempts == mostAttempts)
		}
		failures, err = errors.Join(failures, err), nil
	}
	return errors.Join(failures, s.Rerender(ctx, id))
}

// saveFetched settles for a plain link, unless the site may answer another attempt.
func (s *Service) saveFetched(ctx context.Context, rawURL string, isLastAttempt bool) error {
	card, err := s.fetch(ctx, rawURL)
	status, hasAnswered := errors.AsType[outbound.StatusError](err)
	isFinal := hasAnswered && status < http.StatusInternalServerError && status != http.StatusTooManyRequests ||
		errors.Is(err, outbound.ErrPrivate) || errors.Is(err, errNoPage)
	if err != nil && (!isFinal && !isLastAttempt || ctx.Err() != nil) {
		return err
	} else if err != nil {
		s.Log.Info("a link stays without a card", "url", rawURL, "error", err)
	}
	card.Fetched = s.Now().UTC().Truncate(time.Second)
	return s.Store.SaveCard(ctx, rawURL, card, 0)
}

// saveOwn makes the card of one of the blog's own addresses, which need not be an article's.
func (s *Service) saveOwn(ctx context.Context, rawURL, site string, shownBy int64) error {
	card := blog.Card{Site: site}
	if key := s.Base.LinkKey(rawURL); key != "" {
		targets, err := s.Store.LinkTargets(ctx, shownBy, []string{key})
		if err != nil {
			return err
		}
		card.ArticleID = targets[key].ID
	}
	return s.Store.SaveCard(ctx, rawURL, card, shownBy)
}
