package store

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"example.com/redink/internal/blog"
)

var addTokenScript = script("add_token")

// AddToken stores an API token under the hash of its secret. Names are unique.
func (s *Store) AddToken(ctx context.Context, token blog.Token, secret string) error {
	added, err := s.write(ctx, addTokenScript, []string{tokensKey}, blog.Digest(secret), asJSON(token), token.Name).Bool()
	if err == nil && !added {
		return blog.InvalidField("name", "invalid.tokenTaken", "Name", token.Name)
	}
	return err
}

// IsToken reports whether the secret is that of an API token.
func (s *Store) IsToken(ctx context.Context, secret string) (bool, error) {
	var found *redis.BoolCmd
	err := s.read(ctx, func(pipe redis.Pipeliner) { found = pipe.HExists(ctx, tokensKey, blog.Digest(secret)) })
	return found.Val(), err
}

// Tokens lists the API tokens by name.
func (s *Store) Tokens(ctx context.Context) ([]blog.Token, error) {
	byDigest, err := readJSONHash[blog.Token](ctx, s, tokensKey)
	tokens := make([]blog.Token, 0, len(byDigest))
	for _, token := range byDigest {
		tokens = append(tokens, token)
	}
	slices.SortFunc(tokens, func(a, b blog.Token) int { return strings.Compare(a.Name, b.Name) })
	return tokens, err
}

// RevokeToken deletes the API token of that name.
func (s *Store) RevokeToken(ctx context.Context, name string) error {
	byDigest, err := readJSONHash[blog.Token](ctx, s, tokensKey)
	if err != nil {
		return err
	}
	for digest, token := range byDigest {
		if token.Name == name {
			return s.transact(ctx, func(pipe redis.Pipeliner) { pipe.HDel(ctx, tokensKey, digest) })
		}
	}
	return &blog.Error{Kind: blog.Missing, Message: "error.noSuchToken", Args: []any{"Name", name}}
}

// readJSONHash reads a hash whose values are JSON.
func readJSONHash[T any](ctx context.Context, s *Store, key string) (map[string]T, error) {
	var hash *redis.MapStringStringCmd
	if err := s.read(ctx, func(pipe redis.Pipeliner) { hash = pipe.HGetAll(ctx, key) }); err != nil {
		return nil, err
	}
	values := map[string]T{}
	for field, encoded := range hash.Val() {
		var value T
		if err := json.Unmarshal([]byte(encoded), &value); err != nil {
			return nil, err
		}
		values[field] = value
	}
	return values, nil
}
