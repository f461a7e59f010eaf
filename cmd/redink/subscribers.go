package main

import (
	"bytes"
	"context"
	"fmt"
	"os"

	"example.com/redink/internal/app"
	"example.com/redink/internal/platform/i18n"
	"example.com/redink/internal/transfer/subscribers"
)

type subscribersCommand struct {
	Import importSubscribersCommand `cmd:"" help:"Add the people in a file from Ghost, Substack or Mailchimp, or a list of addresses. Nobody is mailed."`
	Export exportSubscribersCommand `cmd:"" help:"Write the whole list."`
}

type importSubscribersCommand struct {
	File *os.File `arg:"" help:"A CSV file, or - for standard input."`
}

func (c *importSubscribersCommand) Run(ctx context.Context, cfg app.Config) error {
	defer c.File.Close()
	return withExistingApp(ctx, cfg, func(a *app.App) error {
		report, err := subscribers.Import(ctx, a.Store, c.File, cfg.Now())
		if err != nil {
			return err
		}
		english := i18n.For("en")
		fmt.Println(english.T("subscribers.report.rows", "Count", report.Rows))
		for _, line := range append(report.Summary(english), report.Details(english)...) {
			fmt.Println(line)
		}
		return nil
	})
}

type exportSubscribersCommand struct {
	File string `arg:"" type:"path" help:"The CSV file to write, or - for standard output."`
}

func (c *exportSubscribersCommand) Run(ctx context.Context, cfg app.Config) error {
	return withExistingApp(ctx, cfg, func(a *app.App) error {
		var whole bytes.Buffer // so that a failure leaves no part of a list
		count, err := subscribers.Export(ctx, a.Store, &whole)
		if err != nil {
			return err
		} else if c.File == "-" {
			_, err = whole.WriteTo(os.Stdout)
			return err
		}
		if err = os.WriteFile(c.File, whole.Bytes(), 0o600); err == nil {
			fmt.Printf("Exported to %s. Subscribers: %d.\n", c.File, count)
		}
		return err
	})
}
