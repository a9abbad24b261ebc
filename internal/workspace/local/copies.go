package local

import (
	"context"
	"time"

	"github.com/daybook/daybook/internal/store"
)

// Copy is a block that was written on a side branch, kept in case the branch
// never brings it to the default one.
type Copy struct {
	ID      string `json:"id"`
	File    string `json:"file"`
	Session string `json:"session"`
	// Branch is "" for a detached HEAD, and Base the commit that was checked out.
	Branch string    `json:"branch"`
	Base   string    `json:"base"`
	At     time.Time `json:"at"`
	// Text is the block as it was logged.
	Text string `json:"text"`
}

// Copies is what this machine knows about the handoffs on its side branches.
type Copies struct {
	Blocks []Copy `json:"blocks"`
	// Gone holds the tip, by name, of each local or remote-tracking branch that
	// the remote was seen to have deleted.
	Gone map[string]string `json:"gone,omitempty"`
}

const copiesFile = "copies.json"

// LoadCopies returns the copies, oldest first.
func LoadCopies(shared store.Folder) Copies { return store.Load[Copies](shared, copiesFile) }

// ModifyCopies changes the copies.
func ModifyCopies(ctx context.Context, shared store.Folder, change func(*Copies)) error {
	return store.Modify(ctx, shared, copiesFile, func(c *Copies) {
		if c.Gone == nil {
			c.Gone = map[string]string{}
		}
		change(c)
	})
}
