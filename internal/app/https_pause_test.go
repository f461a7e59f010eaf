package app

import (
	"crypto/tls"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestHandshakesDoNotRepeatAFailedOrderForHalfAnHour(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var pause orderPause
		var orderedAt []time.Duration
		began, refusal := time.Now(), errors.New("the challenge failed")
		order := func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
			orderedAt = append(orderedAt, time.Since(began))
			return nil, refusal
		}
		for range 70 {
			_, err := pause.try(order, nil)
			assert.ErrorIs(t, err, refusal)
			time.Sleep(time.Minute)
		}
		assert.Equal(t, []time.Duration{0, 30 * time.Minute, time.Hour}, orderedAt)
	})
}
