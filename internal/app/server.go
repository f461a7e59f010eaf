package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"time"

	"example.com/redink/handlers"
	"example.com/redink/internal/audience/newsletter"
	"example.com/redink/internal/audience/notify"
	"example.com/redink/internal/audience/stats"
	"example.com/redink/internal/blog"
	"example.com/redink/internal/content/appearance"
	"example.com/redink/internal/content/letter"
	"example.com/redink/internal/content/linkcard"
	"example.com/redink/internal/content/search"
	"example.com/redink/internal/content/social"
	"example.com/redink/internal/content/theme"
	"example.com/redink/internal/platform/cache"
	"example.com/redink/internal/platform/i18n"
	"example.com/redink/internal/platform/jobs"
	"example.com/redink/internal/platform/mail"
	"example.com/redink/internal/platform/redisd"
	"example.com/redink/internal/transfer/backup"
	"example.com/redink/internal/transfer/importer"
	"example.com/redink/static"
)

// ServerConfig is what serving needs beyond Config.
type ServerConfig struct {
	Config
	Base            blog.BaseURL
	TrustedProxies  []*net.IPNet
	ReadersPerHour  int
	BackupsKept     int            // 0 makes no daily backups
	BackupRemote    *backup.Remote // nil keeps backups in the folder
	Mail            *mail.Sender   // nil leaves the mail server to the admin
	MailFrom        string
	DKIM            *mail.DKIM
	MailRate        blog.MailRate
	NewsletterDelay time.Duration
	ThemeDir        string // a theme that is being worked on
	FontIndexDir    string // empty draws social images without the system's fonts
	CacheBytes      int    // 0 turns the page cache off
}

// Server is the blog with its HTTP handlers, search index and background jobs.
type Server struct {
	*App
	HTTP       *handlers.Server
	Backups    *backup.Keeper
	Notify     *notify.Service
	Newsletter *newsletter.Service
	Cache      *cache.Cache
	Queue      *jobs.Queue
	Imports    *importer.Runner

	base  blog.BaseURL
	cards *linkcard.Service
	index *search.Index
	reads *stats.ReadCounter
	loops []jobs.Loop

	endLife context.CancelFunc
}

// NewServer builds a server. Nothing runs until Serve or Settle is called.
func NewServer(ctx context.Context, cfg ServerConfig) (*Server, error) {
	cfg.waitsForOlder = true
	go loadForFirstPage()
	a, err := open(ctx, cfg.Config, redisd.Own)
	if err != nil {
		return nil, err
	}
	s := &Server{App: a, base: cfg.Base, reads: stats.NewReadCounter(a.Store, cfg.Base, a.config.Now)}
	if err := s.build(ctx, cfg); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// loadForFirstPage uses the wait for Redis, which loads its data on one core.
func loadForFirstPage() {
	static.Path("")
	theme.BuiltIn()
	i18n.For(blog.DefaultSettings().Language).T("page.skip")
}

func (s *Server) build(ctx context.Context, cfg ServerConfig) (err error) {
	if err := s.awaitRedis(ctx); err != nil {
		return err
	}
	s.Publish.Base = cfg.Base
	if err := s.Store.SaveAddress(ctx, cfg.Base); err != nil { // a full Redis must still serve
		cfg.Log.Warn("the blog's address was not recorded, so an import may take its own links for others'", "error", err)
	}
	if cfg.RedisURL != "" {
		s.warnOfDataLoss(ctx)
	}
	if s.index, err = search.Open(filepath.Join(cfg.DataDir, "index"), cfg.Log); errors.Is(err, search.ErrInUse) {
		return fmt.Errorf("another Redink serves from %s: give each instance its own --data folder", cfg.DataDir)
	} else if err != nil {
		return err
	}
	// Uploads wait here, since the system's temporary folder is often memory. The index's lock makes it ours alone.
	uploadDir := filepath.Join(cfg.DataDir, "incoming")
	if err := os.RemoveAll(uploadDir); err != nil {
		return err
	}
	s.Auth.ReadersPerHour = cmp.Or(cfg.ReadersPerHour, s.Auth.ReadersPerHour)
	s.Notify = &notify.Service{
		Store: s.Store, Fixed: cfg.Mail, From: cfg.MailFrom, DKIM: cfg.DKIM, Base: cfg.Base, Now: cfg.Now,
		NewResetLink: s.Auth.NewResetLink, Rate: cfg.MailRate,
	}
	s.Notify.Life, s.endLife = context.WithCancel(context.WithoutCancel(ctx))
	looks := appearance.New(s.Store, cfg.Base)
	if cfg.ThemeDir != "" {
		if looks.Workshop, err = appearance.OpenWorkshop(cfg.ThemeDir); err != nil {
			return err
		}
		cfg.CacheBytes = 0 // no change of its files would outdate a page
	}
	letters := &letter.Composer{
		Store: s.Store, Base: cfg.Base, LookOf: looks.Look, CardsIn: s.Publish.CardsIn, Linked: s.Publish.Linked,
	}
	s.Newsletter = &newsletter.Service{
		Store: s.Store, Post: s.Notify, Compose: letters.Compose, Base: cfg.Base, Now: cfg.Now, Delay: cfg.NewsletterDelay,
		Rate: cfg.MailRate, AsksPerHour: asksPerReader * s.Auth.ReadersPerHour,
	}
	s.Cache = cache.New(s.Store, cfg.CacheBytes, cfg.Now)
	s.Backups = &backup.Keeper{
		Blog: s.Places(), Folder: cfg.BackupFolder(), Remote: cfg.BackupRemote, TellAuthor: s.Notify.BackupsFail,
		Kept: cfg.BackupsKept, Started: cfg.Now(), Now: cfg.Now, Log: cfg.Log, MendCopies: s.Library.QueueLostCopies,
	}
	s.Imports = &importer.Runner{Service: s.Importer, Base: cfg.Base, Outbound: s.Outbound}
	s.cards = &linkcard.Service{
		Store: s.Store, Outbound: s.Outbound, Files: s.Library.Files(), Base: cfg.Base, Now: cfg.Now,
		Log: cfg.Log, Rerender: s.Publish.Rerender,
	}
	s.Queue = &jobs.Queue{Storage: s.Store, Kinds: s.jobKinds(), Now: cfg.Now, Log: cfg.Log}
	s.loops = s.newLoops()
	s.HTTP, err = handlers.New(handlers.Config{
		Base: cfg.Base, TrustedProxies: cfg.TrustedProxies, Log: cfg.Log, Now: cfg.Now, Store: s.Store, Index: s.index,
		Cache: s.Cache, Auth: s.Auth, Publish: s.Publish, Comments: s.Comments, Library: s.Library, Notify: s.Notify,
		CountRead: s.reads.Count, Backups: s.Backups, Health: s.Health, UploadDir: uploadDir, Imports: s.Imports,
		Newsletter: s.Newsletter,
		Queue:      s.Queue, Appearance: looks, Painter: &social.Painter{IndexDir: cfg.FontIndexDir, Log: cfg.Log},
	})
	return err
}

// asksPerReader leaves each new reader room for a slip of the finger and a second mail.
const asksPerReader = 3

// redisPatience lets the blog and its Redis be started together, in either order.
const redisPatience = 10 * time.Second

func (s *Server) awaitRedis(ctx context.Context) error {
	patience, cancel := context.WithTimeout(ctx, redisPatience)
	defer cancel()
	for {
		err := s.prepare(ctx)
		if !blog.IsKind(err, blog.Unavailable) {
			return err
		}
		select {
		case <-patience.Done():
			return fmt.Errorf("cannot reach Redis, or cannot write to it: %w", blog.Explain(err).Cause)
		case <-time.After(100 * time.Millisecond):
		}
	}
}

func (s *Server) warnOfDataLoss(ctx context.Context) {
	log := s.config.Log
	durability, err := s.Store.Durability(ctx)
	if err != nil {
		log.Warn("cannot tell whether Redis keeps its data", "error", err)
		return
	}
	if !durability.AppendOnly {
		log.Warn("Redis persistence is off, so a crash loses recent writing: set appendonly yes")
	}
	if durability.Evicts() {
		log.Warn("Redis eviction is on, so a full Redis drops articles: set maxmemory-policy noeviction", "policy",
			durability.EvictionPolicy)
	}
}

func (s *Server) reloadSettings(ctx context.Context) error {
	_, err := s.Store.ReloadSettings(ctx)
	return err
}

// SetupLink returns a new address at which a browser can claim the blog, or "" if it has an author.
func (s *Server) SetupLink(ctx context.Context) (string, error) {
	settings, err := s.Store.Settings(ctx)
	if err != nil || settings.IsClaimed() {
		return "", err
	}
	secret, err := s.Auth.NewSetupLink(ctx)
	return s.base.Absolute("/setup?token=" + secret), err
}

// Close releases the index and Redis.
func (s *Server) Close() error {
	var err error
	if s.index != nil {
		err = s.index.Close()
	}
	return errors.Join(err, s.App.Close())
}
