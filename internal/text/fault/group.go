package fault

import (
	"sync"
	"sync/atomic"
)

// Group runs functions side by side. A panic in one is raised again by Wait,
// where it can be recovered: in a goroutine of its own it would end the process
// with exit code 2, which an agent takes from a hook as "block this".
type Group struct {
	running  sync.WaitGroup
	panicked atomic.Pointer[any]
}

// Go starts f.
func (g *Group) Go(f func()) {
	g.running.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				g.panicked.Store(&cause)
			}
		}()
		f()
	})
}

// Wait returns when all have finished, or then panics if one of them did.
func (g *Group) Wait() {
	g.running.Wait()
	if cause := g.panicked.Load(); cause != nil {
		panic(*cause)
	}
}
