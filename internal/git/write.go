package git

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// lockPatience is how long a write waits for another git process. Editors and
// shell prompts hold the index for moments; longer means a stale lock or an
// open commit message.
const lockPatience = 3 * time.Second

// whileLocked repeats try for as long as it fails on a lock, up to lockPatience.
func whileLocked(ctx context.Context, try func() error) error {
	deadline := time.Now().Add(lockPatience)
	for pause := 5 * time.Millisecond; ; pause = min(2*pause, 200*time.Millisecond) {
		err := try()
		if !IsLocked(err) || time.Now().After(deadline) {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(pause + rand.N(pause)):
		}
	}
}

// AwaitIndex waits, for a few seconds at most, until no process holds the index.
func (r *Repo) AwaitIndex() { awaitRemoval(filepath.Join(r.GitDir, "index.lock")) }

func (r *Repo) write(ctx context.Context, c call) (out string, err error) {
	c.access = max(c.access, writing)
	err = whileLocked(ctx, func() error {
		out, err = r.run(ctx, c)
		return err
	})
	return out, err
}

// onPaths makes a call that reads its paths from standard input, so that there
// can be any number.
func onPaths(paths []string, args ...string) call {
	return call{args: append(args, "--pathspec-from-file=-", "--pathspec-file-nul"), stdin: joinZ(literal(paths))}
}

// Init makes dir, creating it if need be, a repository whose first branch is branch.
func Init(ctx context.Context, dir, branch string, env []string) (*Repo, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	if _, err := newRepo(dir, env).write(ctx, call{args: []string{"init", "--quiet", "--initial-branch=" + branch}}); err != nil {
		return nil, err
	}
	return Discover(dir, env)
}

// Run runs git in dir. It is for the demo, which sets a scene as a user would.
func Run(ctx context.Context, dir string, env []string, args ...string) error {
	_, err := newRepo(dir, env).write(ctx, call{args: args})
	return err
}

// Add stages paths as they are on disk, which marks a conflict as resolved.
func (r *Repo) Add(ctx context.Context, paths ...string) error {
	if len(paths) == 0 {
		return nil
	}
	_, err := r.write(ctx, onPaths(paths, "add", "--sparse"))
	return err
}

// CommitOnly commits the given files as they are on disk and leaves the rest of
// the index alone. The user's hooks and signing apply. On failure the index is
// as it was.
func (r *Repo) CommitOnly(ctx context.Context, message string, files []FileStatus) error {
	var paths, untracked []string
	for _, f := range files {
		paths = append(paths, f.Path)
		if f.Untracked {
			untracked = append(untracked, f.Path)
		}
	}
	if len(paths) == 0 {
		return errors.New("no files to commit")
	}
	if len(untracked) > 0 {
		if _, err := r.write(ctx, onPaths(untracked, "add", "--intent-to-add", "--sparse")); err != nil {
			return err
		}
	}
	commit := onPaths(paths, "commit", "--quiet", "--only", "--cleanup=whitespace", "--message="+message)
	commit.access, commit.config = attended, []string{"maintenance.auto=false"}
	out, err := r.write(ctx, commit)
	if exitCode(err) == 1 && strings.Contains(out, "On branch ") {
		// git prints the status when it finds nothing to commit: the files differed
		// only in what it converts, such as line endings. Adding them records that.
		return r.Add(ctx, paths...)
	}
	if err != nil && len(untracked) > 0 {
		// git has rolled back all but the intents to add.
		return errors.Join(err, r.ResetIndex(context.WithoutCancel(ctx), untracked...))
	}
	return err
}

// ResetIndex makes the index entries of paths equal to HEAD's.
func (r *Repo) ResetIndex(ctx context.Context, paths ...string) error {
	if len(paths) == 0 {
		return nil
	}
	_, err := r.write(ctx, onPaths(paths, "reset", "--quiet"))
	return err
}

// TryMessage shows a commit message to the hooks that would judge it, and returns
// their refusal. It commits nothing. A git older than 2.36 cannot ask them.
func (r *Repo) TryMessage(ctx context.Context, message string) error {
	if hooked, err := r.HasHook(ctx, "commit-msg"); err != nil || !hooked {
		return err
	}
	dir, err := r.scratchDir()
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	file := filepath.Join(dir, "COMMIT_EDITMSG")
	if err := os.WriteFile(file, []byte(message), 0o600); err != nil {
		return err
	}
	hook := func(args ...string) error {
		_, err := r.run(ctx, call{access: writing, args: append([]string{"hook", "run", "--ignore-missing"}, args...), env: []string{"GIT_EDITOR=:"}})
		return err
	}
	_ = hook("prepare-commit-msg", "--", file, "message") // it may add a ticket, or fail for want of a terminal
	if err := hook("commit-msg", "--", file); !said(err, "'hook' is not a git command") {
		return err
	}
	return nil
}
