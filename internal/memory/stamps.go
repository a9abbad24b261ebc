package memory

import (
	"errors"
	"slices"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/state"
	"github.com/daybook/daybook/templates"
)

// flushStamps sets the stamp to the latest session's, unless a later one has
// overtaken it. The others go straight to the log. Any write to current.md also
// rolls what a merge has parked there.
func (m *Memory) flushStamps() error {
	current := m.texts[m.Layout.Path(store.Current)]
	if len(m.stamps) == 0 && (current == nil || slices.Equal(current.was, current.now)) {
		return nil
	}
	latest := m.table(store.Current).stamp.At
	stamps := m.stamps
	m.stamps = nil
	if len(stamps) == 0 && m.table(store.Current).parked {
		return m.RollStamps()
	}
	if len(stamps) == 0 {
		return nil
	}
	return m.rewritePair(func(current, log []byte) (_, _ []byte, err error) {
		if newest := stamps[len(stamps)-1]; !newest.overtaken && (!newest.late || !newest.At.Before(latest)) {
			stamps = stamps[:len(stamps)-1]
			if isBlank(current) {
				current = templates.Starter(string(store.Current))
			}
			current, log, err = state.Stamp(current, log, newest.options(m.Opts), newest.Entry.Text)
			if err != nil {
				return nil, nil, err
			}
		}
		older := make([]state.Entry, len(stamps))
		for i, op := range stamps {
			older[i] = state.Entry{At: op.At, Detail: op.Entry.Text}
		}
		log, err = state.LogStamps(log, m.Opts, older...)
		return current, log, err
	})
}

// RollStamps moves all but the newest stamp from current.md to its log.
func (m *Memory) RollStamps() error {
	return m.rewritePair(func(current, log []byte) ([]byte, []byte, error) { return state.Roll(current, log, m.Opts) })
}

// rewritePair edits current.md and its log together.
func (m *Memory) rewritePair(edit func(current, log []byte) ([]byte, []byte, error)) error {
	currentPath, logPath := m.Layout.Path(store.Current), m.Layout.Path(store.StampLog)
	current, log := m.load(currentPath), m.load(logPath)
	if err := errors.Join(current.err, log.err); err != nil {
		return err
	}
	newCurrent, newLog, err := edit(current.now, log.now)
	if err != nil && markdown.Parse(current.now, m.Opts).Writable() != nil {
		return cannotWrite(currentPath, err)
	} else if err != nil {
		return cannotWrite(logPath, err)
	}
	current.now, log.now = newCurrent, newLog
	return nil
}
