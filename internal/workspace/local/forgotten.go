package local

import (
	"context"
	"maps"
	"time"

	"github.com/daybook/daybook/internal/store"
)

const forgottenFile = "forgotten.json"

// Forgotten returns when close --forget has lately deleted each entry, by id.
func Forgotten(shared store.Folder) map[string]time.Time {
	return store.Load[map[string]time.Time](shared, forgottenFile)
}

// NoteForgotten records that entries were deleted on purpose.
func NoteForgotten(ctx context.Context, shared store.Folder, at time.Time, ids ...string) error {
	return store.Modify(ctx, shared, forgottenFile, func(forgotten *map[string]time.Time) {
		if *forgotten == nil {
			*forgotten = map[string]time.Time{}
		}
		maps.DeleteFunc(*forgotten, func(_ string, then time.Time) bool { return at.Sub(then) > keepDays*24*time.Hour })
		for _, id := range ids {
			(*forgotten)[id] = at
		}
	})
}
