// Package pool lets the tests of a package reuse a process that is slow to start.
package pool

import (
	"sync"
	"testing"
)

// Pool lends each of its processes to one test at a time. They stop when no test holds any, so nothing outlives
// the last test and no package needs a TestMain.
type Pool[T any] struct {
	// Reset readies a process for the next test, or reports that it cannot.
	Reset func(T) bool
	Stop  func(T)

	mutex sync.Mutex
	idle  []T
	lent  int
}

// Lend returns an idle process, or one that start has made, until the test ends.
func (p *Pool[T]) Lend(t testing.TB, start func() T) T {
	t.Helper()
	process, found := p.take()
	t.Cleanup(func() { p.giveBack(process, found) })
	if !found {
		process, found = start(), true
	}
	return process
}

func (p *Pool[T]) take() (process T, found bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.lent++
	if found = len(p.idle) > 0; found {
		process, p.idle = p.idle[0], p.idle[1:]
	}
	return process, found
}

func (p *Pool[T]) giveBack(process T, hasStarted bool) {
	isReusable := hasStarted && p.Reset(process)
	if hasStarted && !isReusable {
		p.Stop(process)
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if isReusable {
		p.idle = append(p.idle, process)
	}
	if p.lent--; p.lent == 0 {
		for _, idle := range p.idle {
			p.Stop(idle)
		}
		p.idle = nil
	}
}
