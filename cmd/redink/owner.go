package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"example.com/redink/internal/app"
	"example.com/redink/internal/audience/auth"
)

type ownerCommand struct {
	Name          string `help:"The author's name. Optional for a reset."`
	Email         string `help:"The address to sign in with. Optional for a reset."`
	PasswordStdin bool   `help:"Read the password from standard input instead of asking for it."`
	RevokeKeys    bool   `help:"On a reset, also delete every passkey and API token."`
}

func (c *ownerCommand) Run(ctx context.Context, cfg app.Config) error {
	password, err := c.readPassword(ctx)
	if err != nil {
		return err
	}
	return withApp(ctx, cfg, func(a *app.App) error {
		claimed, err := a.Auth.SetOwner(ctx,
			auth.Owner{Name: c.Name, Email: c.Email, Password: password, RevokeKeys: c.RevokeKeys})
		if err != nil {
			return err
		}
		switch {
		case claimed:
			fmt.Println("The blog is yours. Sign in at /login.")
		case c.RevokeKeys:
			fmt.Println("The password is reset, and every device is signed out. Every passkey and API token is deleted.")
		default:
			fmt.Println("The password is reset, and every device is signed out. Passkeys and API tokens still work; " +
				"--revoke-keys deletes them.")
		}
		return nil
	})
}

// readPassword reads in the background, so that Ctrl-C ends the wait.
func (c *ownerCommand) readPassword(ctx context.Context) (string, error) {
	read := firstLine
	if !c.PasswordStdin {
		input := int(os.Stdin.Fd())
		state, err := term.GetState(input)
		if err != nil {
			return "", errors.New("there is no terminal to ask for the password: pipe it in with --password-stdin")
		}
		fmt.Fprint(os.Stderr, "Password: ")
		defer fmt.Fprintln(os.Stderr)
		defer func() { _ = term.Restore(input, state) }()
		read = func() ([]byte, error) { return term.ReadPassword(input) }
	}
	var password []byte
	done := make(chan error, 1)
	go func() {
		var err error
		password, err = read()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return "", errors.New("interrupted: nothing was changed")
	case err := <-done:
		return string(password), err
	}
}

// firstLine drops the byte-order mark and the line ending that an editor may have saved with it.
func firstLine() ([]byte, error) {
	lines := bufio.NewScanner(os.Stdin)
	lines.Scan()
	return bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")), lines.Err()
}
