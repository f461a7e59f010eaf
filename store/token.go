package store

import (
	"cmp"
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

// Token returns the API token that has the secret, or the zero value.
func (s *Store) Token(ctx context.Context, secret string) (token blog.Token, err error) {
	var stored *redis.StringCmd
	err = s.read(ctx, func(pipe redis.Pipeliner) { stored = pipe.HGet(ctx, tokensKey, blog.Digest(secret)) })
	if err != nil || stored.Val() == "" {
		return token, err
	}
	token.Scope = blog.AllScope // that of a token from before there were scopes
	err = json.Unmarshal([]byte(stored.Val()), &token)
	return token, err
}

// Tokens lists the API tokens by name.
func (s *Store) Tokens(ctx context.Context) ([]blog.Token, error) {
	byDigest, err := readJSONHash[blog.Token](ctx, s, tokensKey)
	tokens := make([]blog.Token, 0, len(byDigest))
	for _, token := range byDigest {
		token.Scope = cmp.Or(token.Scope, blog.AllScope)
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
