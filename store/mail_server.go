package store

import (
	"context"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var saveMailServerScript = script("save_mail_server")

// SaveMailServer sets the server with its password, or with zero values takes both away.
func (s *Store) SaveMailServer(ctx context.Context, server blog.MailServer, password string) error {
	return s.changeSettings(ctx, saveMailServerScript, mailPasswordKey, asJSON(server), server.Login(), password)
}

// MailPassword returns the stored password if it is that of the server's login, and otherwise nothing.
func (s *Store) MailPassword(ctx context.Context, server blog.MailServer) (string, error) {
	var password *redis.StringCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { password = pipe.HGet(ctx, mailPasswordKey, server.Login()) })
	return password.Val(), err
}
