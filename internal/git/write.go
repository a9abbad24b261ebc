package git

import (
	"context"
	"errors"
	"os"
	"strings"
)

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

// Run runs git in dir. It is for the demo, which prepares a repository with ordinary commands.
func Run(ctx context.Context, dir string, env []string, args ...string) error {
	_, err := newRepo(dir, env).write(ctx, call{args: args})
	return err
}

// RenameBranch gives the checked-out branch another name.
func (r *Repo) RenameBranch(ctx context.Context, name string) error {
	_, err := r.write(ctx, call{args: []string{"branch", "--move", "--", name}})
	return err
}

// RemoveRemote forgets a remote, and what was fetched from it.
func (r *Repo) RemoveRemote(ctx context.Context, name string) error {
	_, err := r.write(ctx, call{args: []string{"remote", "remove", "--", name}})
	r.forgetConfig()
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
