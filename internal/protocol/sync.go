package protocol

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/appendonly"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/markdown"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/secret"
	"github.com/daybook/daybook/internal/store"
)

// SyncRequest says how far memory is to travel.
type SyncRequest struct {
	// Push also publishes the user's own commits. NoPush publishes nothing.
	Push, NoPush bool
	DryRun       bool
	// Restore puts back history that has vanished. AcceptLoss goes on without it.
	Restore, AcceptLoss bool
}

// Sync commits the memory files and gets them level with the remote.
func Sync(ctx context.Context, s *store.Store, req SyncRequest) (Published, error) {
	if err := s.Writable(); err != nil {
		return Published{}, err
	}
	if !req.DryRun {
		if err := Finish(ctx, s); err != nil {
			return Published{}, err
		}
		RestoreDriver(ctx, s)
	}
	steps, err := settleLosses(ctx, s, req)
	if err != nil {
		return Published{}, err
	}
	r := publishAll(ctx, s, req, "sync memory", true)
	r.Checklist = append(steps, r.Checklist...)
	if !req.DryRun {
		r.Hint = strings.Join(proposeStranded(ctx, s), "; ")
	}
	return r, nil
}

// settleLosses restores vanished history, or accepts that it is gone, as asked.
func settleLosses(ctx context.Context, s *store.Store, req SyncRequest) ([]Step, error) {
	if s.Repo == nil || !req.Restore && !req.AcceptLoss {
		return nil, nil
	}
	var losses []appendonly.Loss
	_, err := Store(ctx, s, req.DryRun, func() ([]store.Change, error) {
		changed, err := s.Repo.StatusOf(ctx, s.Owned()...)
		if err != nil {
			return nil, err
		}
		var files []string
		for _, f := range changed {
			files = append(files, f.Path)
		}
		losses, err = appendonly.Losses(ctx, s, files)
		switch {
		case err != nil:
			return nil, err
		case req.Restore:
			return appendonly.Restore(s, losses)
		case req.DryRun:
			return nil, nil
		}
		return nil, appendonly.Accept(ctx, s, losses)
	})
	var steps []Step
	for _, loss := range losses {
		step := Step{"history", Done, page.Count(len(loss.Entries), "entry") + " given up in " + loss.File}
		if req.Restore {
			step.Detail = page.Count(len(loss.Entries), "entry") + " restored in " + loss.File
		}
		if req.DryRun {
			step.Status = Planned
		}
		steps = append(steps, step)
	}
	return steps, err
}

// publishAll publishes the project's memory, and then the personal store's.
func publishAll(ctx context.Context, s *store.Store, req SyncRequest, summary string, fastForward bool) Published {
	out := Report(publishOne(ctx, s, req, summary, fastForward), req.DryRun)
	notePush(ctx, s, req, out)
	personal, err := store.OpenPersonal(s.Env)
	if err != nil || s.Personal || personal.Repo == nil || req.DryRun {
		return out
	}
	if step, ok := personalStep(publishOne(ctx, personal, SyncRequest{NoPush: req.NoPush}, "save personal memory", true)); ok {
		out.Checklist = append(out.Checklist, step)
	}
	return out
}

func publishOne(ctx context.Context, s *store.Store, req SyncRequest, summary string, fastForward bool) publish.Result {
	o, err := Publishing(ctx, s)
	if err != nil {
		return publish.Result{Reason: publish.Failed, Message: err.Error(), Err: err}
	}
	o.Summary, o.FastForward = summary, fastForward
	switch {
	case req.NoPush:
		o.Policy, o.Retry = publish.Never, o.Retry+" --no-push"
	case req.Push:
		o.Policy, o.Retry = publish.Always, o.Retry+" --push"
	}
	if req.DryRun && (req.Restore || req.AcceptLoss) {
		o.Vanished = nil
	}
	run := publish.Sync
	if req.DryRun {
		run = publish.Plan
	}
	r := run(ctx, o)
	if !req.DryRun {
		noteDeleted(ctx, s, r, fastForward)
	}
	if s.Repo != nil && s.Settings.Workflow == store.PullRequest {
		r.Others = withLeftOut(ctx, s, o.Paths, r.Others)
	}
	return r
}

// withLeftOut adds to the user's uncommitted files the memory files that this
// branch does not commit: shared ones, and handoff files that are not its to change.
func withLeftOut(ctx context.Context, s *store.Store, paths, others []string) []string {
	changed, _ := s.Repo.StatusOf(ctx, s.Owned()...) // the commit has reported a failure
	others = slices.DeleteFunc(others, func(path string) bool { return path == s.Path(store.Sessions)+"/" })
	for _, f := range changed {
		if !f.Ignored && !slices.Contains(paths, f.Path) && !slices.Contains(others, f.Path) {
			others = append(others, f.Path)
		}
	}
	return others
}

// Publishing returns the options with which a store's files are committed and pushed.
func Publishing(ctx context.Context, s *store.Store) (publish.Options, error) {
	o := publish.Options{
		Repo: s.Repo, StateDir: string(s.Shared), Session: local.SessionID(s), Paths: s.Owned(),
		Policy: map[string]publish.Policy{"always": publish.Always, "never": publish.Never}[s.Settings.Push],
		Owns:   s.Owns, OwnsSetup: isSetup, Scan: scanner(s),
		Core: []string{s.Path(store.Current), s.Path(store.Decisions)}, Retry: "daybook sync", Lend: s.Lend,
		Word: func(ctx context.Context, summary, trailers string) string {
			return CommitStyle(ctx, s).Message(summary, trailers)
		},
		Vanished: func(ctx context.Context, changed []string) ([]string, error) {
			losses, err := appendonly.Losses(ctx, s, changed)
			return appendonly.Describe(losses), err
		},
		Lock: func(ctx context.Context) (func(), error) { return Lock(ctx, s) },
		Merge: func(ctx context.Context, base, ours, theirs *git.Tree, paths []string) (publish.Files, error) {
			return mergeTrees(s, memory.InTree(ctx, base), memory.InTree(ctx, ours), memory.InTree(ctx, theirs), paths)
		},
		Fold: func(ctx context.Context, tree *git.Tree) (publish.Files, string, error) {
			return foldTree(ctx, s, tree)
		},
	}
	if s.Personal {
		o.Retry += " --personal"
	}
	at, err := locate(ctx, s)
	if err != nil || s.Repo == nil {
		return o, err
	}
	m := memory.Open(s.Layout, s, s.Options())
	if s.Settings.Workflow != store.PullRequest && len(m.Pending()) == 0 {
		return o, nil
	}
	// A handoff file is committed once, by the branch that it was written on.
	open, err := openHandoffs(ctx, s, at.head, m)
	if o.Paths = open; !at.aside {
		o.Paths = slices.Concat(open, slices.DeleteFunc(s.Owned(), func(p string) bool { return p == s.Path(store.Sessions) }), uncommittedLogs(ctx, s))
	}
	return o, err
}

func uncommittedLogs(ctx context.Context, s *store.Store) []string {
	changed, _ := s.Repo.StatusOf(ctx, s.Path(store.Sessions)) // the commit runs status again, and reports a failure
	var logs []string
	for _, f := range changed {
		if s.Role(f.Path) == store.Sessions {
			logs = append(logs, f.Path)
		}
	}
	return logs
}

// isSetup reports whether init writes the file.
func isSetup(path string) bool {
	name, isSkill := strings.CutPrefix(path, ".claude/skills/")
	return slices.Contains([]string{store.SettingsFile, ".gitattributes", "CLAUDE.md", ".claude/CLAUDE.md", ".claude/rules/daybook.md", "AGENTS.md"}, path) ||
		isSkill && slices.Contains([]string{"start/SKILL.md", "update/SKILL.md", "end/SKILL.md", "today/SKILL.md"}, name)
}

// scanner returns the check that keeps secrets out of commits.
func scanner(s *store.Store) func(string, []byte) error {
	return func(path string, content []byte) error {
		text, _, err := markdown.Decode(content)
		if err != nil {
			text = content
		}
		if found := secret.Scan(text); len(found) > 0 && s.Owns(path) {
			if found[0].Rule == secret.RulePrivate {
				return fmt.Errorf("%s:%d holds a <private> span", path, found[0].Line)
			}
			return fmt.Errorf("%s:%d holds what looks like a secret (%s)", path, found[0].Line, found[0].Rule)
		}
		return nil
	}
}

// mergeTrees merges the files that two commits have changed differently.
func mergeTrees(s *store.Store, base, ours, theirs memory.Files, paths []string) (publish.Files, error) {
	current, log := s.Path(store.Current), s.Path(store.StampLog)
	if slices.Contains(paths, current) && !slices.Contains(paths, log) {
		paths = append(paths, log)
	}
	merged := publish.Files{}
	for _, path := range paths {
		var versions [3][]byte
		for i, files := range []memory.Files{base, ours, theirs} {
			var err error
			if versions[i], err = files.Read(path); err != nil {
				return nil, err
			}
		}
		result, err := memory.Merge(s.Role(path), s.Options(), versions[0], versions[1], versions[2])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if result.Conflict || !s.Owns(path) && !strings.HasSuffix(path, ".md") {
			return nil, fmt.Errorf("both sides changed the same lines of %s", path)
		}
		merged[path] = result.Text
	}
	if merged[current] == nil {
		return merged, nil
	}
	changes, err := rollStamps(s, memory.Overlay{Under: theirs, Over: merged})
	for _, c := range changes {
		merged[c.Path] = c.New
	}
	return merged, err
}

// rollStamps moves the stamps that a merge has parked in current.md to the log.
func rollStamps(s *store.Store, files memory.Files) ([]store.Change, error) {
	m := memory.Open(s.Layout, files, s.Options())
	if err := m.RollStamps(); err != nil {
		return nil, err
	}
	return m.Changes()
}
