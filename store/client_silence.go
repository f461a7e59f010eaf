package store

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
)

// silencePatience is how long a command waits for a Redis that is known to be silent.
const silencePatience = 150 * time.Millisecond

var errSilent = fmt.Errorf("the server has stopped answering: %w", os.ErrDeadlineExceeded)

// silenceGuard spares requests the wait for a Redis that is frozen or cut off. Once a command has timed out,
// the others fail without being sent, until one ping that is kept waiting gets an answer.
type silenceGuard struct {
	pinger  *redis.Client                 // one without this hook
	silence atomic.Pointer[chan struct{}] // nil while Redis answers; closed when it does again
}

func (*silenceGuard) DialHook(next redis.DialHook) redis.DialHook { return next }

func (g *silenceGuard) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		if g.isSilent() {
			return errSilent
		}
		return g.observe(ctx, next(ctx, command))
	}
}

func (g *silenceGuard) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		if g.isSilent() {
			for _, command := range commands {
				command.SetErr(errSilent)
			}
			return errSilent
		}
		return g.observe(ctx, next(ctx, commands))
	}
}

func (g *silenceGuard) isSilent() bool {
	ended := g.silence.Load()
	if ended == nil {
		return false
	}
	select {
	case <-*ended:
		return false
	case <-time.After(silencePatience):
		return true
	}
}

func (g *silenceGuard) observe(ctx context.Context, err error) error {
	// A caller's own deadline says nothing of Redis.
	if isTimeout(err) && ctx.Err() == nil {
		if ended := make(chan struct{}); g.silence.CompareAndSwap(nil, &ended) {
			go g.awaitAnswer(ended)
		}
	}
	return err
}

// awaitAnswer takes a refusal for an answer too, since that keeps nobody waiting. Closing the store gives one.
func (g *silenceGuard) awaitAnswer(ended chan struct{}) {
	for isTimeout(g.pinger.Ping(context.Background()).Err()) {
		continue
	}
	g.silence.Store(nil)
	close(ended)
}

func isTimeout(err error) bool {
	netErr, ok := errors.AsType[net.Error](err)
	return ok && netErr.Timeout()
}
