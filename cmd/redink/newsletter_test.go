package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/redink/internal/platform/mail/mailtest"
)

func TestAMailingOutlivesAKill(t *testing.T) {
	t.Parallel()
	const subscribers, connections = 60, 4
	m, smtp := newMachine(t), mailtest.Start(t, mailtest.Plain)
	token := m.claim()
	var list strings.Builder
	for i := range subscribers {
		fmt.Fprintf(&list, "reader%d@example.test\n", i)
	}
	assert.Contains(t, m.start(list.String(), "subscribers", "import", "-").expect(0).stdout.String(), "Added: 60")

	var seen atomic.Int32
	killed := make(chan struct{})
	smtp.OnRecipient(func(string) error {
		if seen.Add(1) > 20 {
			<-killed
		}
		return nil
	})
	flags := []string{"--smtp", "smtp://" + smtp.Address, "--newsletter-delay", "0", "--mail-rate", "200/s"}
	server := m.serve(flags...)
	server.publish(token, "Rain")
	server.request(http.MethodPost, "/api/admin/settings", `{"newsletter": true}`, asAuthor(token))
	server.request(http.MethodPost, "/api/admin/article/1/send", "{}", asAuthor(token))
	server.eventually("have a message on each connection", func() bool { return seen.Load() == 20+connections })
	server.stop(os.Kill)
	close(killed)

	server = m.serve(flags...)
	server.eventually("finish the mailing", func() bool {
		_, reply := server.request(http.MethodGet, "/api/admin/article/1/mailing", "", asAuthor(token))
		return strings.Contains(reply, `"state":"sent","total":60,"sent":60,"failed":0`)
	})
	inbox, reached := smtp.Take(), map[string]bool{}
	for _, message := range inbox {
		reached[message.To[0]] = true
	}
	assert.Len(t, reached, subscribers)
	assert.LessOrEqual(t, len(inbox), subscribers+connections)

	file := filepath.Join(m.dir, "list.csv")
	assert.Contains(t, m.run("subscribers", "export", file), "Subscribers: 60.")
	exported, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Contains(t, string(exported), "reader59@example.test,,active")
	assert.Contains(t, m.start("", "--mail-rate", "fast").expect(exitMisused).stderr.String(), "such as 14/s")
}
