package git

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// ErrTimeout means that a remote did not answer in time. git and all that it
// started, such as ssh, have been stopped.
var ErrTimeout = errors.New("the remote did not answer in time")

// ErrRejected marks a push that reached the remote and was turned down.
var ErrRejected = errors.New("rejected")

// connect runs a call that talks to a remote, for timeout at most.
func (r *Repo) connect(ctx context.Context, timeout time.Duration, c call) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, ErrTimeout)
	defer cancel()
	c.access = connecting
	c.config = append(c.config, "credential.interactive=false")
	return r.run(ctx, c)
}

// fetchArgs leave tags, submodules, FETCH_HEAD and housekeeping alone. Pruning
// is off because a tracking ref is the evidence that a branch was deleted.
func fetchArgs(source string, refspecs ...string) []string {
	return append([]string{"fetch", "--quiet", "--no-tags", "--no-prune", "--no-recurse-submodules",
		"--no-write-fetch-head", "--no-auto-gc", "--", source}, refspecs...)
}

// Fetch updates the remote's tracking refs, for timeout at most. It never
// prompts: there is no terminal, and askpass programs are switched off.
// Credential helpers and the ssh agent still work.
func (r *Repo) Fetch(ctx context.Context, remote *Remote, timeout time.Duration) error {
	_, err := r.connect(ctx, timeout, call{
		args: fetchArgs(remote.target),
		env:  noAskpass(),
	})
	if said(err, "couldn't find remote ref") { // the one branch that it follows is not there yet
		return nil
	}
	return err
}

func noAskpass() []string {
	return []string{"GIT_ASKPASS=", "SSH_ASKPASS=", "SSH_ASKPASS_REQUIRE=never"}
}

// AskBranches returns the names of the branches at an address, and the one that its HEAD
// names, if any. With names given, it asks only about those. Like Fetch it never prompts.
func (r *Repo) AskBranches(ctx context.Context, address string, timeout time.Duration, names ...string) (branches []string, head string, err error) {
	args := []string{"ls-remote", "--symref", "--", address}
	for _, name := range names {
		args = append(args, headsPrefix+name)
	}
	out, err := r.connect(ctx, timeout, call{args: args, env: noAskpass()})
	for line := range strings.Lines(out) {
		value, name, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if target, ok := strings.CutPrefix(value, "ref: "+headsPrefix); ok && name == "HEAD" {
			head = target
		} else if branch, ok := strings.CutPrefix(name, headsPrefix); ok {
			branches = append(branches, branch)
		}
	}
	return branches, head, err
}

// FetchBranch updates the tracking ref of one branch and returns its commit,
// or "" if the remote has no such branch. Like the calls below it has no
// terminal, but it may use the user's askpass program.
func (r *Repo) FetchBranch(ctx context.Context, remote *Remote, branch string, timeout time.Duration) (string, error) {
	tracking := remote.TrackingRef(branch)
	err := whileLocked(ctx, func() error {
		_, err := r.connect(ctx, timeout, call{args: fetchArgs(remote.source, "+"+headsPrefix+branch+":"+tracking)})
		return err
	})
	if said(err, "couldn't find remote ref") {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	return r.Ref(ctx, tracking)
}

// LiveTips asks the remote for its branches: commit by short name. Those that
// this repository tracks and that have moved are fetched; any other commit
// may be missing here.
func (r *Repo) LiveTips(ctx context.Context, remote *Remote, timeout time.Duration) (map[string]string, error) {
	out, err := r.connect(ctx, timeout, call{args: []string{"ls-remote", "--heads", "--", remote.source}})
	if err != nil {
		return nil, err
	}
	tracked, err := r.TrackedTips(ctx, remote)
	if err != nil {
		return nil, err
	}
	tips := map[string]string{}
	var moved []string
	for line := range strings.Lines(out) {
		id, name, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if branch, ok := strings.CutPrefix(name, headsPrefix); ok && isID(id) {
			tips[branch] = id
			if known := tracked[branch]; known != "" && known != id {
				moved = append(moved, name)
			}
		}
	}
	if len(moved) == 0 {
		return tips, nil
	}
	return tips, whileLocked(ctx, func() error {
		_, err := r.connect(ctx, timeout, call{args: fetchArgs(remote.source, moved...)})
		return err
	})
}

// Push sets the remote's branch to commit, if that is a fast-forward. It sends
// no tags and no submodules. Success means that git reported the ref as set.
func (r *Repo) Push(ctx context.Context, remote *Remote, branch, commit string, timeout time.Duration) error {
	if err := checkIDs(commit); err != nil {
		return err
	}
	refspec := commit + ":" + headsPrefix + branch
	var config []string
	if remote.target == remote.Name && !strings.Contains(remote.Name, "=") {
		config = []string{"remote." + remote.Name + ".mirror=false"} // git takes no refspec for a mirror
	}
	out, err := r.connect(ctx, timeout, call{
		config: config,
		args:   []string{"push", "--porcelain", "--no-follow-tags", "--recurse-submodules=no", "--", remote.target, refspec},
	})
	flag, summary, hookOutput := parsePush(out, refspec)
	if e, ok := errors.AsType[*Error](err); ok {
		e.Output = tidy(hookOutput + e.Output + "\n" + summary)
		if flag == rejected {
			return fmt.Errorf("%w: %w", ErrRejected, e)
		}
	}
	if err == nil && !slices.Contains([]pushFlag{fastForwarded, created, upToDate}, flag) {
		return errors.New("git push did not report on " + branch)
	}
	return err
}

// pushFlag is the character with which push --porcelain says what became of a ref.
type pushFlag string

const (
	fastForwarded pushFlag = " "
	created       pushFlag = "*"
	upToDate      pushFlag = "="
	rejected      pushFlag = "!"
)

// parsePush picks one ref's report out of push --porcelain. The rest of that
// output, bar git's first and last line, is the pre-push hook's.
func parsePush(out, refspec string) (flag pushFlag, summary, rest string) {
	var hook strings.Builder
	for line := range strings.Lines(out) {
		if fields := strings.Split(line, "\t"); len(fields) == 3 && fields[1] == refspec {
			flag, summary = pushFlag(fields[0]), fields[2]
		} else if line != "Done\n" && !strings.HasPrefix(line, "To ") {
			hook.WriteString(line)
		}
	}
	return flag, summary, hook.String()
}
