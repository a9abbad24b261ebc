package protocol

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/fault"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/merge"
	"github.com/daybook/daybook/internal/store"
)

const (
	// DriverAttribute gives a file to the merge driver, in .gitattributes.
	DriverAttribute = "merge=daybook"
	// DriverKey is the driver's command, in git's configuration.
	DriverKey = "merge.daybook.driver"
)

// driverCommand falls back on git's own merge where daybook cannot be found: a
// driver that merely fails leaves one side in the file, with no markers.
func driverCommand() string {
	const args = " merge-driver -- %O %A %B %P; "
	command := "command -v daybook >/dev/null && exec daybook" + args
	if self, err := os.Executable(); err == nil {
		quoted := "'" + strings.NewReplacer("'", `'\''`, "%", "%%").Replace(filepath.ToSlash(self)) + "'"
		command += "test -x " + quoted + " && exec " + quoted + args
	}
	return command + "exec git merge-file -L ours -L base -L theirs %A %O %B"
}

// WantsDriver reports whether the project's .gitattributes names the merge driver.
func WantsDriver(s *store.Store) bool {
	attributes, _ := s.Read(".gitattributes")
	return s.Repo != nil && bytes.Contains(attributes, []byte(DriverAttribute))
}

// HasDriver reports whether this clone's configuration defines the merge driver.
func HasDriver(s *store.Store) bool {
	config, _ := os.ReadFile(filepath.Join(s.Repo.CommonDir, "config"))
	return bytes.Contains(config, []byte(" merge-driver "))
}

// RestoreDriver configures the merge driver in a new clone, where git has not
// brought it along. If that fails, git merges by line and doctor says so.
func RestoreDriver(ctx context.Context, s *store.Store) {
	if WantsDriver(s) && !HasDriver(s) {
		_ = s.Repo.SetConfig(ctx, DriverKey, driverCommand())
	}
}

// MergeDriver merges the three files that git gives a driver, into ours. name
// is the file's path in the repository. After a conflict, ours holds both sides.
func MergeDriver(env store.Env, base, ours, theirs, name string) error {
	var versions [3][]byte
	for i, file := range []string{base, ours, theirs} {
		var err error
		if versions[i], err = store.ReadLimited(env.Abs(file), file, 4*store.MaxFile); err != nil {
			return err
		}
	}
	role, opts := roleByName(name), entry.Options{Now: env.Now}
	// The settings can be in conflict themselves just now.
	if s, err := store.OpenNearest(env); err == nil {
		if opts = s.Options(); s.Role(name) != "" {
			role = s.Role(name)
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
