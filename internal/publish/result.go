package publish

import (
	"errors"
	"fmt"

	"github.com/daybook/daybook/internal/git"
)

// Reason says why a run ended as it did. The values are stable, for JSON.
type Reason string

// Outcomes that need nobody.
const (
	Done          Reason = "done"
	NoRepository  Reason = "no-repository"
	Ignored       Reason = "ignored" // git ignores the files
	NoRemote      Reason = "no-remote"
	PushOff       Reason = "push-off"       // the policy is Never
	UserCommits   Reason = "user-commits"   // they would go out too
	BranchDeleted Reason = "branch-deleted" // the push would recreate it
	NoDestination Reason = "no-destination" // git push would not send it to a branch of the same name
	Diverted      Reason = "pull-request"   // the branch is protected, so they went to one of their own
	Nested        Reason = "nested"         // a git hook that daybook set off has called daybook
)

// Outcomes that need a person.
const (
	UnderWay     Reason = "operation-under-way"
	Detached     Reason = "detached"
	Switched     Reason = "branch-switched"
	PartlyStaged Reason = "partly-staged"
	Unmerged     Reason = "unmerged"
	Secret       Reason = "secret"
	Vanished     Reason = "history-vanished" // an append-only file has lost entries
	CommitFailed Reason = "commit-failed"    // a hook, signing, or no identity
	MixedCommit  Reason = "mixed-commit"     // a daybook commit holds other paths
	Unreachable  Reason = "unreachable"      // offline, hanging, or no access
	Rejected     Reason = "rejected"         // the remote turned the push down
	PushFailed   Reason = "push-failed"      // a pre-push hook, or no right to write
	Diverged     Reason = "diverged"         // replaying would rewrite the user's commits
	Blocked      Reason = "blocked"          // moving the branch would touch the user's files
	Conflict     Reason = "conflict"
	Rewound      Reason = "remote-rewound"
	Reset        Reason = "branch-reset"
	Rewritten    Reason = "branch-rewritten" // the user has rebased or amended what was pushed
	Busy         Reason = "busy"             // a lock stayed taken
	Failed       Reason = "failed"
)

// Result is what happened, as read back from git.
type Result struct {
	// Committed means that HEAD holds the files as they were saved, whether
	// this run committed them or an earlier or parallel one did.
	Committed bool
	// Commit is the commit that this run made, or "" if it needed none. After a
	// replay it is the branch's new tip.
	Commit string
	Files  []string // what that commit holds

	Pushed        bool // the remote's branch has every commit of the local one
	Sent          int  // commits that this run pushed
	FastForwarded bool // the branch took the remote's commits and had none of its own
	Replayed      bool // daybook's commits were put on top of the remote's
	UserCommits   int  // the user's commits that the remote lacked
	// Unpushed holds those, newest first.
	Unpushed []git.Commit

	Branch string
	Remote string
	URL    string // with credentials hidden
	Alone  bool   // as in Options

	Reason  Reason
	Message string   // one lower-case line
	Next    string   // what to do about it, or ""
	Detail  string   // the words of git, a hook or the remote; may have several lines
	Paths   []string // the files that Message is about, in full
	Err     error    // the cause, if a callback or git failed

	Vanished     []string // the history that the commit would have dropped
	ChangedSince []string // committed files that a hook has written to again
	Ignored      []string // files of daybook's that git ignores, left out of the commit
	Others       []string // the user's uncommitted files; an untracked folder ends in "/"
}

func (r *Result) noteUsers(p position) { r.UserCommits, r.Unpushed = len(p.users), p.users }

// NeedsPerson reports whether the command should exit with status 3.
func (r Result) NeedsPerson() bool {
	switch r.Reason {
	case Done, NoRepository, Ignored, NoRemote, PushOff, UserCommits, BranchDeleted, NoDestination, Diverted, Nested:
		return false
	}
	return true
}

// stop is an outcome that ends a run early.
type stop struct {
	reason        Reason
	message, next string
	retry         bool // next is followed by the command that goes on
	paths         []string
	cause         error
}

func (s *stop) Error() string { return s.message }

func (r *run) conclude(err error) Result {
	result := r.result
	result.Alone = r.Alone
	s, ok := errors.AsType[*stop](err)
	switch {
	case err == nil:
		s = &stop{reason: Done, message: result.success()}
	case !ok:
		s = failed(Failed, err)
	}
	result.Reason, result.Message, result.Next = s.reason, oneLine(s.message), oneLine(s.next)
	if s.retry {
		result.Next += ", then run `" + r.Retry + "`"
	}
	result.Paths, result.Err = s.paths, s.cause
	if e, ok := errors.AsType[*git.Error](s.cause); ok {
		result.Detail = e.Output
	}
	return result
}

func (r Result) success() string {
	target := r.Remote + "/" + r.Branch
	switch {
	case r.Sent > 0 && r.Replayed:
		return "merged with newer commits on " + target + " and pushed"
	case r.Sent > 0 && r.UserCommits > 0:
		return fmt.Sprintf("pushed to %s, with %s of yours", target, count(r.UserCommits, "commit"))
	case r.Sent > 0:
		return "pushed to " + target
	case r.FastForwarded, r.Replayed:
		return "brought up to date with " + target
	case r.Pushed:
		return "already on " + target
	case r.Commit != "":
		return fmt.Sprintf("committed %s as %s", count(len(r.Files), "file"), short(r.Commit))
	case r.Remote != "":
		return "nothing to push"
	}
	return "nothing to commit"
}
