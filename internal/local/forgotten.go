package local

import (
	"context"
	"maps"
	"time"

	"github.com/daybook/daybook/internal/store"
)

const forgottenFile = "forgotten.json"

// Forgotten returns when close --forget has lately deleted each entry, by id.
func Forgotten(s *store.Store) map[string]time.Time {
	return store.Load[map[string]time.Time](s.Shared, forgottenFile)
}

// NoteForgotten records that entries were deleted on purpose.
func NoteForgotten(ctx context.Context, s *store.Store, at time.Time, ids ...string) error {
	return store.Modify(ctx, s.Shared, forgottenFile, func(forgotten *map[string]time.Time) {
		if *forgotten == nil {
			*forgotten = map[string]time.Time{}
		}
		maps.DeleteFunc(*forgotten, func(_ string, then time.Time) bool { return at.Sub(then) > keepDays*24*time.Hour })
		for _, id := range ids {
			(*forgotten)[id] = at
		}
	})
}
