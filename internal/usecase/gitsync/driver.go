package gitsync

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/merge"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
)

// MergeDriver merges the three files that git gives a driver, into ours. name
// is the file's path in the repository. After a conflict, ours holds both sides.
func MergeDriver(env store.Env, base, ours, theirs, name string) error {
	var versions [3][]byte
	for i, file := range []string{base, ours, theirs} {
		var err error
		versions[i], err = store.ReadLimited(env.Abs(file), file, 4*store.MaxFile)
		if err != nil {
			return err
		}
	}
	role, opts := roleByName(name), entry.Options{Now: env.Now}
	// The settings can be in conflict themselves just now.
	if ws, err := store.OpenNearest(env.In(filepath.Dir(env.Abs(name)))); err == nil && !ws.Outside() {
		opts = ws.Options()
		if ws.Role(name) != "" {
			role = ws.Role(name)
		}
	}
	result, err := memory.Merge(role, opts, versions[0], versions[1], versions[2])
	if err != nil {
		both := merge.Markers(versions[1], versions[2])
		return cmp.Or(store.WriteFile(env.Abs(ours), both), fault.New("both versions are in it, between markers", "cannot merge %s: %w", name, err))
	}
	if err := store.WriteFile(env.Abs(ours), result.Text); err != nil || !result.Conflict {
		return err
	}
	return fault.New("edit the lines between the markers; the entries are merged already", "both sides changed the same prose in %s", name)
}

func roleByName(file string) store.Role {
	for _, role := range store.Roles() {
		if strings.EqualFold(path.Base(role.DefaultPath()), path.Base(file)) {
			return role
		}
	}
	return store.SessionRole(path.Base(file))
}
