package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"example.com/redink/internal/app"
	"example.com/redink/internal/blog"
)

type tokenCommand struct {
	Create createTokenCommand `cmd:"" help:"Print a new API token."`
	List   listTokensCommand  `cmd:"" help:"List the API tokens."`
	Revoke revokeTokenCommand `cmd:"" help:"Revoke an API token."`
}

type createTokenCommand struct {
	Name  string `arg:"" help:"What the token is for."`
	Scope string `placeholder:"SCOPE" help:"read changes nothing; write covers articles, media and comments; all (the default) covers the rest too."`
}

func (c *createTokenCommand) Run(ctx context.Context, cfg app.Config) error {
	return withExistingApp(ctx, cfg, func(a *app.App) error {
		settings, err := a.Store.Settings(ctx)
		if err != nil {
			return err
		}
		if !settings.IsClaimed() {
			return errors.New("this blog has no author yet: run redink owner first, or check --data and --redis")
		}
		secret, err := a.Auth.CreateToken(ctx, c.Name, c.Scope)
		if err != nil {
			return err
		}
		fmt.Println(secret)
		if scope, _ := blog.ParseScope(c.Scope); scope == blog.AllScope {
			fmt.Fprintln(os.Stderr, "This token can also download a backup, which holds your password's hash and the "+
				"blog's signing secret.\nFor a program that only publishes, make one with --scope write instead.")
		}
		return nil
	})
}

type listTokensCommand struct{}

func (*listTokensCommand) Run(ctx context.Context, cfg app.Config) error {
	return withExistingApp(ctx, cfg, func(a *app.App) error {
		tokens, err := a.Store.Tokens(ctx)
		for _, token := range tokens {
			line := token.Name + "\t" + token.Created.Format(time.RFC3339)
			if token.Scope != blog.AllScope { // Scripts that know no scopes read two columns.
				line += "\t" + string(token.Scope)
			}
			fmt.Println(line)
		}
		return err
	})
}

type revokeTokenCommand struct {
	Name string `arg:"" help:"The name that it was created with."`
}

func (c *revokeTokenCommand) Run(ctx context.Context, cfg app.Config) error {
	return withExistingApp(ctx, cfg, func(a *app.App) error { return a.Store.RevokeToken(ctx, c.Name) })
}
