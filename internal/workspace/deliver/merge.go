package deliver

import (
	"fmt"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/store"
)

// mergeTrees merges the files that two commits have changed differently.
func mergeTrees(layout store.Layout, opts entry.Options, base, ours, theirs memory.Files, paths []string) (publish.Files, error) {
	current, log := layout.Path(store.Current), layout.Path(store.StampLog)
	if slices.Contains(paths, current) && !slices.Contains(paths, log) {
		paths = append(paths, log)
	}
	merged := publish.Files{}
	for _, path := range paths {
		var versions [3][]byte
		for i, files := range []memory.Files{base, ours, theirs} {
			var err error
			versions[i], err = files.Read(path)
			if err != nil {
				return nil, err
			}
		}
		result, err := memory.Merge(layout.Role(path), opts, versions[0], versions[1], versions[2])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if result.Conflict || !layout.Owns(path) && !strings.HasSuffix(path, ".md") {
			return nil, fmt.Errorf("both sides changed the same lines of %s", path)
		}
		merged[path] = result.Text
	}
	if merged[current] == nil {
		return merged, nil
	}
	changes, err := RollStamps(memory.Open(layout, memory.Overlay{Under: theirs, Over: merged}, opts))
	for _, c := range changes {
		merged[c.Path] = c.New
	}
	return merged, err
}

// RollStamps moves the stamps that a merge has parked in current.md to the log.
func RollStamps(m *memory.Memory) ([]store.Change, error) {
	if err := m.RollStamps(); err != nil {
		return nil, err
	}
	return m.Changes()
}
