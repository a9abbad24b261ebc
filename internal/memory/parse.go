package memory

import (
	"strings"

	"github.com/daybook/daybook/decisions"
	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/sessionlog"
	"github.com/daybook/daybook/state"
)

// Parse reads UTF-8 text as a file of the role. A file without entries, such as
// identity.md, is one span of prose.
func Parse(role store.Role, src []byte, opts entry.Options) entry.Document {
	switch role {
	case store.Decisions:
		return decisions.Parse(src, opts)
	case store.Current, store.StampLog, store.Weekly, store.Blockers, store.Tasks, store.Notes, store.Skips, store.Assumptions:
		return state.Parse(state.File(role), src, opts)
	case store.Sessions, store.Handoff, store.NextSession:
		return sessionlog.Parse(src, opts)
	case store.Heartbeat:
		return sessionlog.ParseBeats(src, opts)
	case store.Folded:
		return parseFolded(src, opts)
	}
	return markdown.Parse(src, opts).Document(nil, entry.Unordered)
}

// parseFolded reads each line that names a handoff file as an entry.
func parseFolded(src []byte, opts entry.Options) entry.Document {
	d := markdown.Parse(src, opts)
	var items []*markdown.Item
	for i, line := range d.Lines {
		if name := strings.Trim(line[len(markdown.Marker(line)):], "` \t"); store.SessionRole(name) == store.Handoff {
			items = append(items, &markdown.Item{Entry: entry.Entry{Kind: entry.Session, Text: name}, Shape: entry.Record, Start: i, End: i + 1})
		}
	}
	return d.Document(items, entry.Unordered)
}
