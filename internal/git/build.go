package git

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// onIndex makes a call work on a throwaway index that has nothing to do with
// the user's sparse checkout, shared index or file monitor.
func onIndex(file string, stdin []byte, args ...string) call {
	return call{
		access: writing,
		config: []string{"core.splitIndex=false", "core.sparseCheckout=false", "index.sparse=false", "core.fsmonitor=false"},
		args:   args,
		env:    []string{"GIT_INDEX_FILE=" + file},
		stdin:  stdin,
	}
}

// scratchDir makes a temporary folder, and clears away any that a killed process left.
func (r *Repo) scratchDir() (string, error) {
	const prefix = "daybook-tmp-"
	entries, _ := os.ReadDir(r.GitDir) // MkdirTemp reports a folder that is unusable
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.RemoveAll(filepath.Join(r.GitDir, entry.Name()))
		}
	}
	return os.MkdirTemp(r.GitDir, prefix)
}

// indexInfo is the input of update-index --index-info that applies edits.
func indexInfo(edits []Edit) []byte {
	var info bytes.Buffer
	for _, e := range edits {
		if e.New.Exists() {
			fmt.Fprintf(&info, "%o %s\t%s\x00", e.New.Mode, e.New.ID, e.Path)
		} else {
			fmt.Fprintf(&info, "0 %s\t%s\x00", e.Old.ID, e.Path)
		}
	}
	return info.Bytes()
}

// WriteBlobs stores contents exactly as given and returns their ids.
func (r *Repo) WriteBlobs(ctx context.Context, contents [][]byte) ([]string, error) {
	if len(contents) == 0 {
		return nil, nil
	}
	dir, err := r.scratchDir()
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	var list bytes.Buffer
	for i, content := range contents {
		file := filepath.Join(dir, fmt.Sprint(i))
		if err := os.WriteFile(file, content, 0o600); err != nil {
			return nil, err
		}
		list.WriteString(file + "\n")
	}
	out, err := r.write(ctx, call{args: []string{"hash-object", "-w", "--no-filters", "--stdin-paths"}, stdin: list.Bytes()})
	return strings.Fields(out), err
}

// WriteCommit stores a commit that is parent with the New side of edits
// applied, and returns its id. No ref, index or working file changes and no
// commit hook runs. It is signed if the user signs commits.
//
// The message, author and times come from like; zero values mean the user and
// now. The commit time is never before the parent's, since git stops a search
// by date at the first commit that is too old.
func (h *History) WriteCommit(ctx context.Context, parent string, edits []Edit, like Commit) (string, error) {
	base, err := h.Commit(ctx, parent)
	if err != nil {
		return "", err
	}
	config, err := h.repo.Config(ctx)
	if err != nil {
		return "", err
	}
	tree, err := h.repo.writeTree(ctx, parent, edits)
	if err != nil {
		return "", err
	}
	c := call{access: writing, args: []string{"commit-tree", "-p", parent, tree}, stdin: []byte(like.Message)}
	if config.Bool("commit.gpgSign") { // which commit-tree does not read
		c.access = attended
		c.args = append(c.args, "--gpg-sign")
	}
	if !like.Time.IsZero() {
		when := like.Time
		if when.Before(base.Time) {
			when = base.Time.In(when.Location())
		}
		c.env = []string{"GIT_AUTHOR_NAME=" + like.Author.Name, "GIT_AUTHOR_EMAIL=" + like.Author.Email,
			"GIT_AUTHOR_DATE=" + formatDate(like.AuthorTime), "GIT_COMMITTER_DATE=" + formatDate(when)}
	}
	out, err := h.repo.run(ctx, c)
	return strings.TrimSpace(out), err
}

func (r *Repo) writeTree(ctx context.Context, base string, edits []Edit) (string, error) {
	dir, err := r.scratchDir()
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	index := filepath.Join(dir, "index")
	if _, err := r.run(ctx, onIndex(index, nil, "read-tree", "--no-recurse-submodules", base)); err != nil {
		return "", err
	}
	if _, err := r.run(ctx, onIndex(index, indexInfo(edits), "update-index", "-z", "--index-info")); err != nil {
		return "", err
	}
	out, err := r.run(ctx, onIndex(index, nil, "write-tree", "--missing-ok"))
	return strings.TrimSpace(out), err
}
