package projects

import (
	"context"

	"github.com/daybook/daybook/internal/protocol"
	"github.com/daybook/daybook/internal/recall"
	"github.com/daybook/daybook/internal/store"
)

// Recall searches every known project and the personal store as one, and labels
// each result with its project. s need not have memory.
func Recall(ctx context.Context, s *store.Store, req recall.Request) (recall.Recalled, error) {
	if err := protocol.Finish(ctx, s); err != nil {
		return recall.Recalled{}, err
	}
	known, warnings := Known(ctx, s.Env)
	var stores []*store.Store
	for _, p := range known {
		stores = append(stores, p.Store)
	}
	x := recall.Open(ctx, s, stores...)
	defer x.Close()
	for _, p := range known {
		x.Label(p.Store, p.Name)
	}
	r, err := x.Recall(ctx, req)
	r.Warnings = append(r.Warnings, warnings...)
	return r, err
}
