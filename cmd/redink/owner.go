package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"example.com/redink/internal/app"
	"example.com/redink/internal/auth"
)

type ownerCommand struct {
	Name          string `help:"The author's name. Optional for a reset."`
	Email         string `help:"The address to sign in with. Optional for a reset."`
	PasswordStdin bool   `help:"Read the password from standard input instead of asking for it."`
}

func (c *ownerCommand) Run(ctx context.Context, cfg app.Config) error {
	password, err := c.readPassword()
	if err != nil {
		return err
	}
	return withApp(ctx, cfg, func(a *app.App) error {
		claimed, err := a.Auth.SetOwner(ctx, auth.Owner{Name: c.Name, Email: c.Email, Password: password})
		if err != nil {
			return err
		}
		if claimed {
			fmt.Println("The blog is yours. Sign in at /login.")
		} else {
			fmt.Println("The password is reset, and every device is signed out.")
		}
		return nil
	})
}

func (c *ownerCommand) readPassword() (string, error) {
	if c.PasswordStdin {
		lines := bufio.NewScanner(os.Stdin)
		lines.Scan()
		return lines.Text(), lines.Err()
	}
	input := int(os.Stdin.Fd())
	if !term.IsTerminal(input) {
		return "", errors.New("there is no terminal to ask for the password: pipe it in with --password-stdin")
	}
	fmt.Fprint(os.Stderr, "Password: ")
	defer fmt.Fprintln(os.Stderr)
	password, err := term.ReadPassword(input)
	return string(password), err
}
