package main

import (
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/protocol"
	"github.com/daybook/daybook/internal/store"
)

// open opens the project's store or, with --personal, the user's.
func (c *call) open() (*store.Store, error) {
	if c.on("personal") {
		return store.OpenPersonal(c.env)
	}
	if c.command.setsUp {
		return store.OpenNearest(c.env)
	}
	s, err := store.Open(c.env)
	if err == nil && c.flags.IsSet("session") {
		protocol.ExpandSession(s)
	}
	return s, err
}

// inStore makes a command's run from a use case that needs the store.
func inStore[R page.Result](use func(*call, *store.Store) (R, error)) func(*call) (page.Result, error) {
	return func(c *call) (page.Result, error) {
		s, err := c.open()
		if err != nil {
			return nil, err
		}
		return use(c, s)
	}
}
