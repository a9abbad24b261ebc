package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/redact"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/page"
)

// Published is how far memory got, as read back from git.
type Published struct {
	Committed bool           `json:"committed"`
	Pushed    bool           `json:"pushed"`
	Commit    string         `json:"commit,omitempty"`
	Branch    string         `json:"branch,omitempty"`
	Remote    string         `json:"remote,omitempty"`
	Reason    publish.Reason `json:"reason"`
	// UserCommits counts the user's own commits that the remote lacked.
	UserCommits int `json:"user_commits"`
	// Unpushed lists the newest of them.
	Unpushed []Commit `json:"unpushed"`
	// SideBranch is set unless the default branch is checked out, or may be.
	SideBranch bool `json:"side_branch"`
	// Store is set if the memory is outside the project.
	Store     *store.Location `json:"store,omitempty"`
	Checklist Checklist       `json:"checklist"`
	// Others lists the user's uncommitted files, which were left alone.
	Others []string `json:"others"`
	// Vanished names the history whose loss has stopped the commit.
	Vanished []string `json:"vanished,omitempty"`
	// GitSaid holds the words of git, a hook or the remote, and Next what to do.
	GitSaid string `json:"git_said,omitempty"`
	Next    string `json:"next,omitempty"`
	Hint    string `json:"hint,omitempty"`
}

// Commit is one of the user's commits.
type Commit struct {
	ID      string `json:"id"`
	Subject string `json:"subject"`
}

// maxUnpushed is how many of the user's commits are named.
const maxUnpushed = 10

// PublishedFrom turns what git did into a checklist of two steps, commit and push.
func PublishedFrom(r publish.Result, dryRun bool) Published {
	out := Published{
		Committed: r.Committed, Pushed: r.Pushed, Commit: r.Commit, Branch: r.Branch, Remote: r.Remote, Reason: r.Reason,
		UserCommits: r.UserCommits, Others: append([]string{}, r.Others...), GitSaid: r.Detail, Next: r.Next, Vanished: r.Vanished,
	}
	out.Unpushed = []Commit{}
	for _, c := range r.Unpushed[:min(len(r.Unpushed), maxUnpushed)] {
		out.Unpushed = append(out.Unpushed, Commit{c.ID, page.Cut(redact.Line(c.Subject), 100)})
	}
	stopped := Skipped
	if r.NeedsPerson() {
		stopped = Failed
	}
	commit, push := Step{"commit", Done, "nothing new to commit"}, Step{"push", stopped, r.Message}
	if r.Commit != "" {
		commit.Detail = fmt.Sprintf("%.7s %s, %s", r.Commit, where(r), page.Count(len(r.Files), "file"))
	}
	switch {
	case dryRun && stopsCommit(r.Reason):
		commit, push = Step{"commit", Skipped, r.Message}, Step{"push", Skipped, "nothing would be committed"}
	case dryRun:
		commit, push.Status = Step{"commit", Planned, where(r)}, Skipped
		if r.Reason == publish.Done {
			push = Step{"push", Planned, "to " + target(r) + withYours(r)}
			if !r.Alone {
				push.Detail = fmt.Sprintf("to %s (%s)%s", target(r), r.URL, withYours(r))
			}
		}
	case !r.Committed && r.Reason != publish.Done:
		commit, push = Step{"commit", stopped, r.Message}, Step{"push", Skipped, "nothing was committed"}
	case r.Pushed:
		push = Step{"push", Done, pushed(r)}
	}
	if len(r.Ignored) > 0 && r.Reason != publish.Ignored {
		commit.Detail += "; not " + page.Some(r.Ignored, 3) + ", which git ignores"
	}
	if len(r.ChangedSince) > 0 {
		commit.Detail += "; a hook then wrote to " + page.Some(r.ChangedSince, 3) + ", which the next end commits"
	}
	out.Checklist = []Step{commit, push}
	return out
}

// where and target keep a store's branch and remote from being taken for the project's.
func where(r publish.Result) string {
	if r.Alone {
		return "in the store"
	}
	return "on " + r.Branch
}

func target(r publish.Result) string {
	if r.Alone {
		return "the branch " + r.Branch + " of " + r.URL
	}
	return r.Remote + "/" + r.Branch
}

func withYours(r publish.Result) string {
	if r.UserCommits == 0 {
		return ""
	}
	return ", with " + page.Count(r.UserCommits, "commit") + " of yours"
}

func pushed(r publish.Result) string {
	target := target(r)
	switch {
	case r.Reason == publish.Diverted:
		return r.Message
	case r.FastForwarded:
		return "nothing to send; took the new commits of " + target
	case r.Sent == 0 && r.Replayed:
		return "merged with " + target + ", which had it all already"
	case r.Sent == 0:
		return target + " is up to date"
	case r.Replayed:
		return "to " + target + ", on top of newer commits there"
	}
	return "to " + target + withYours(r)
}

// NeedsPerson implements page.Failing.
func (r Published) NeedsPerson() bool { return r.Checklist.NeedsPerson() }

// Print implements page.Result.
func (r Published) Print(p *page.Page) {
	if len(r.Others) > 0 {
		p.Heading("NOT COMMITTED", "  yours, left as they are: "+page.Some(r.Others, 8))
	}
	r.Checklist.Print(p)
	const most = 20
	for _, lost := range r.Vanished[:min(len(r.Vanished), most)] {
		p.Linef("    %s", lost)
	}
	if len(r.Vanished) > most {
		p.Linef("    and %d more", len(r.Vanished)-most)
	}
	p.Block("    ", r.GitSaid)
	PrintAdvice(p, "next", r.Next)
	PrintAdvice(p, "hint", r.Hint)
}

func stopsCommit(reason publish.Reason) bool {
	return slices.Contains([]publish.Reason{
		publish.NoRepository, publish.Ignored, publish.UnderWay, publish.Detached, publish.PartlyStaged,
		publish.Unmerged, publish.Secret, publish.Vanished, publish.Nested,
	}, reason)
}

// PersonalStep sums up what became of the personal store in one line. It reports
// false if there is nothing to say.
func PersonalStep(r publish.Result) (Step, bool) {
	switch {
	case r.NeedsPerson():
		parts := append([]string{r.Message}, r.Vanished[:min(len(r.Vanished), 3)]...)
		if r.Next != "" {
			parts = append(parts, r.Next)
		}
		return Step{"personal", Failed, strings.Join(parts, "; ")}, true
	case r.Sent > 0 || r.FastForwarded:
		return Step{"personal", Done, "synced with " + cmp.Or(r.URL, r.Remote)}, true
	}
	return Step{"personal", Done, fmt.Sprintf("committed %.7s", r.Commit)}, r.Commit != ""
}

// PrintUnpushed lists the user's commits that stand between the memory and the remote.
func (r Published) PrintUnpushed(p *page.Page) {
	if len(r.Unpushed) == 0 {
		return
	}
	where := "the default branch"
	if r.SideBranch {
		where = "a side branch"
	}
	p.Heading("YOUR UNPUSHED COMMITS", "  on "+r.Branch+", "+where)
	for _, c := range r.Unpushed {
		p.Put(page.Dim, fmt.Sprintf("  %.7s ", c.ID)).Put(page.Plain, c.Subject).End()
	}
	if more := r.UserCommits - len(r.Unpushed); more > 0 {
		p.Linef("  and %d more", more)
	}
}
