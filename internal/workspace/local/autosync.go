package local

import (
	"context"
	"time"

	"github.com/daybook/daybook/internal/store"
)

// AutoSync is what a checkout remembers for the auto_sync setting.
type AutoSync struct {
	// Declined holds, by branch, the last commit that the user chose not to push.
	Declined map[string]string `json:"declined,omitempty"`
	// Failure says why the last run failed, and At when.
	Failure string    `json:"failure,omitempty"`
	At      time.Time `json:"time,omitzero"`
}

const autoSyncFile = "auto-sync.json"

// LoadAutoSync reads the record in a checkout's own folder.
func LoadAutoSync(own store.Folder) AutoSync { return store.Load[AutoSync](own, autoSyncFile) }

// ModifyAutoSync changes the record.
func ModifyAutoSync(ctx context.Context, own store.Folder, change func(*AutoSync)) error {
	return store.Modify(ctx, own, autoSyncFile, func(state *AutoSync) {
		if state.Declined == nil {
			state.Declined = map[string]string{}
		}
		change(state)
	})
}
