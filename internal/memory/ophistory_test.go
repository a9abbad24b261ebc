package memory

import (
	"testing"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/store"
)

func TestLateReopeningFindsTheVersionThatWasKept(t *testing.T) {
	layout, _ := store.NewLayout(store.Defaults())
	m := View(layout, Overlay{Under: noFiles{}, Over: map[string][]byte{
		"state/current.md": []byte("## Recently Completed\n\n" +
			"- Retry with backoff *(created 2026-12-20, superseded 2026-12-24)* <!-- was 0123456789 -->\n" +
			"- Retry from a queue *(created 2026-12-20, completed 2026-12-21)* <!-- was 0123456789 -->\n"),
		"sessions/2026-12-22-1000-abcdef.md": []byte("## Update: 10:00\n\n### Open Threads\n\n- Retry with backoff *(reopened 2026-12-22)*\n\n" +
			"<!-- daybook id=abcdef time=2026-12-22T10:00:00Z -->\n"),
	}}, entry.Options{Now: time.Date(2026, 12, 25, 0, 0, 0, 0, time.UTC)})
	if open := m.OpenEntries(entry.Thread); len(open) != 1 || open[0].Text != "Retry from a queue" {
		t.Errorf("open: %+v", open)
	}
}
