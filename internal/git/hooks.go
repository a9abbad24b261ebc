package git

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
)

// HasHook reports whether git would run the named hook.
func (r *Repo) HasHook(ctx context.Context, name string) (bool, error) {
	c, err := r.Config(ctx)
	if err != nil {
		return false, err
	}
	dir := cmp.Or(c.Get("core.hooksPath"), filepath.Join(r.CommonDir, "hooks"))
	if rest, ok := strings.CutPrefix(dir, "~/"); ok {
		dir = filepath.Join(getenv(r.env, "HOME"), rest)
	}
	return isExecutable(filepath.Join(under(r.Root, dir), name)), nil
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
