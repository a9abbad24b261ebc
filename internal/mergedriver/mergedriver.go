// Package mergedriver registers daybook as a merge driver in a clone. The project's
// .gitattributes names the driver, but git leaves its command behind when it clones.
package mergedriver

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/store"
)

const (
	// Attribute gives a file to the merge driver, in .gitattributes.
	Attribute = "merge=daybook"
	// Key is the driver's command, in git's configuration.
	Key = "merge.daybook.driver"
)

// shellCommand falls back on git's own merge where daybook cannot be found: a
// driver that merely fails leaves one side in the file, with no markers.
func shellCommand() string {
	const args = " merge-driver -- %O %A %B %P; "
	command := "command -v daybook >/dev/null && exec daybook" + args
	if self, err := os.Executable(); err == nil {
		quoted := "'" + strings.NewReplacer("'", `'\''`, "%", "%%").Replace(filepath.ToSlash(self)) + "'"
		command += "test -x " + quoted + " && exec " + quoted + args
	}
	return command + "exec git merge-file -L ours -L base -L theirs %A %O %B"
}

// Wanted reports whether the project's .gitattributes names the driver. repo may be nil.
func Wanted(repo *git.Repo) bool {
	return repo != nil && holds(filepath.Join(repo.Root, ".gitattributes"), Attribute)
}

// Defined reports whether this clone's configuration defines the driver.
func Defined(repo *git.Repo) bool {
	return holds(filepath.Join(repo.CommonDir, "config"), " merge-driver ")
}

func holds(path, text string) bool {
	content, _ := store.ReadLimited(path, path, store.MaxFile) // a file that cannot be read holds nothing
	return bytes.Contains(content, []byte(text))
}

// Restore defines the driver where it is wanted and missing. If that fails, git
// merges by line and doctor says so.
func Restore(ctx context.Context, repo *git.Repo) {
	if Wanted(repo) && !Defined(repo) {
		_ = repo.SetConfig(ctx, Key, shellCommand())
	}
}
