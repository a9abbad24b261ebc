// Package setup sets daybook up in a project or for a user, and takes it out again.
package setup

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/daybook/daybook/internal/agent/config"
	"github.com/daybook/daybook/internal/fault"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/markdown"
	"github.com/daybook/daybook/internal/protocol"
	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/wording"
	"github.com/daybook/daybook/templates"
)

// InitRequest says how to set a project up.
type InitRequest struct {
	// Workflow and Dir are left as they are, or chosen, if "".
	Workflow, Dir    string
	NoCommit, DryRun bool
}

// Init writes the memory files that are missing, the skills and the hooks, and
// commits what belongs to the team. It overwrites nothing.
func Init(ctx context.Context, s *store.Store, req InitRequest) (Result, error) {
	r := newResult(req.DryRun)
	settings, err := r.choose(s, req)
	if err != nil {
		return r, err
	}
	plan, err := config.Install(surveyed(ctx, s), config.Options{Skills: true, BlockingStop: s.Settings.StopRecall == "block"}, loadReceipt(s.Shared))
	if err != nil {
		return r, err
	}
	waiting := leftUncommitted(s)
	dirty := slices.DeleteFunc(uncommitted(ctx, s, plan), func(file string) bool { return slices.Contains(waiting, file) })
	var created []string
	w, err := protocol.Store(ctx, s, req.DryRun, func() ([]store.Change, error) { return memoryFiles(s, settings, &created) })
	if err != nil {
		return r, err
	}
	r.Diff, r.Files = w.Diff, w.Files
	if len(created) > 0 {
		r.step("memory", strings.Join(created, ", "))
	}
	if config := slices.DeleteFunc(slices.Clone(w.Files), s.Owns); len(config) > 0 {
		r.step("settings", strings.Join(config, ", "))
	}
	if err := r.apply(ctx, s, s.Shared, plan); err != nil {
		return r, err
	}
	shared := slices.Concat(w.Files, sharedFiles(s, plan), waiting)
	// Settings written by hand before init say where the memory is, so they go with it.
	if len(shared) > 0 && !slices.Contains(shared, store.SettingsFile) && !slices.Contains(dirty, store.SettingsFile) {
		shared = append(shared, store.SettingsFile)
	}
	r.Notes = append(r.Notes, formatterAdvice(s)...)
	if !req.DryRun {
		local.NoteProject(s)
		protocol.RestoreDriver(ctx, s)
		r.commit(ctx, s, shared, dirty, req.NoCommit)
	}
	r.sayUncommitted(ctx, s, plan)
	r.sayWhere(ctx, s)
	return r, nil
}

// choose settles the memory root and the workflow, and returns the settings to write.
func (r *Result) choose(s *store.Store, req InitRequest) (map[string]string, error) {
	settings, set := s.Settings, map[string]string{}
	if req.Workflow != "" && req.Workflow != store.Direct && req.Workflow != store.PullRequest {
		return nil, fault.Misuse("it is direct or pull-request", "%q is not a workflow", req.Workflow)
	}
	if req.Workflow != "" && req.Workflow != settings.Workflow {
		settings.Workflow, set["workflow"] = req.Workflow, req.Workflow
	}
	switch taken := s.Taken(); {
	case req.Dir != "" && req.Dir != settings.Dir && s.Exists():
		return nil, fault.New("move the files with git mv, then set dir in "+store.SettingsFile, "this project keeps its memory elsewhere already")
	case req.Dir != "" && req.Dir != settings.Dir:
		settings.Dir, set["dir"] = req.Dir, req.Dir
	case taken != "":
		settings.Dir, set["dir"] = "docs/memory", "docs/memory"
		r.Notes = append(r.Notes, taken+"/ holds other things, so memory goes in docs/memory")
	}
	return set, s.Use(settings)
}

// memoryFiles returns the starter files that are missing, and the project's
// settings and attributes with what they lack.
func memoryFiles(s *store.Store, settings map[string]string, created *[]string) ([]store.Change, error) {
	var changes []store.Change
	for _, role := range []store.Role{store.Current, store.StampLog, store.Decisions, store.Weekly, store.Blockers, store.Heartbeat} {
		if old, err := s.Read(s.Path(role)); err != nil {
			return nil, err
		} else if old == nil {
			changes, *created = append(changes, store.Change{Path: s.Path(role), New: templates.Starter(string(role))}), append(*created, s.Path(role))
		}
	}
	edits := map[string]func(*markdown.Doc) []byte{store.SettingsFile: func(d *markdown.Doc) []byte { return withSettings(d, settings) }}
	if s.Repo != nil {
		edits[".gitattributes"] = func(d *markdown.Doc) []byte { return withLines(d, attributes(s)) }
	}
	for _, file := range []string{store.SettingsFile, ".gitattributes"} {
		old, err := s.Read(file)
		text, encoding, decodeErr := markdown.Decode(old)
		if err = cmp.Or(err, decodeErr); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		if edit := edits[file]; edit != nil {
			if now, _ := encoding.Encode(edit(markdown.Parse(text, s.Options()))); now != nil && !bytes.Equal(now, old) {
				changes = append(changes, store.Change{Path: file, Old: old, New: now})
			}
		}
	}
	return changes, nil
}

// withSettings sets top-level keys of a settings file, and keeps its other lines.
func withSettings(d *markdown.Doc, settings map[string]string) []byte {
	top := slices.IndexFunc(d.Lines, func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "[") })
	if top < 0 {
		top = len(d.Lines)
	}
	var splices []markdown.Splice
	for _, key := range []string{"format", "dir", "workflow"} {
		value, given := strconv.Quote(settings[key]), settings[key] != ""
		at := slices.IndexFunc(d.Lines[:top], func(line string) bool {
			name, _, _ := strings.Cut(line, "=")
			return strings.Trim(name, " \t\"'") == key
		})
		if key == "format" {
			value, given = strconv.Itoa(store.Format), at < 0
		}
		s := markdown.Splice{From: d.Trim(-1, top), To: d.Trim(-1, top), Lines: []string{key + " = " + value}}
		if at >= 0 {
			s.From, s.To = at, at+1
		}
		if key == "workflow" && settings[key] == store.Direct {
			s.Lines = nil // the default
		}
		if given {
			splices = append(splices, s)
		}
	}
	return d.Apply(splices...)
}

// attributes gives each of daybook's files to its merge driver.
func attributes(s *store.Store) []string {
	var lines []string
	for _, file := range s.Owned() {
		pattern := "/" + strings.NewReplacer(" ", "[[:space:]]", "*", `\*`, "?", `\?`, "[", `\[`).Replace(file)
		if file == s.Path(store.Sessions) {
			pattern += "/????-??-??.md"
		}
		lines = append(lines, pattern+" "+protocol.DriverAttribute)
	}
	return lines
}

// withLines returns a file with those of the lines that it lacks at its end.
func withLines(d *markdown.Doc, lines []string) []byte {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(d.Lines, line) })
	if len(lines) == 0 {
		return d.Apply()
	}
	return d.Apply(d.Paragraph(len(d.Lines), lines))
}

// uncommitted returns the set-up files that hold changes of the user's already.
func uncommitted(ctx context.Context, s *store.Store, plan config.Plan) []string {
	if s.Repo == nil {
		return nil
	}
	changed, _ := s.Repo.StatusOf(ctx, append(sharedFiles(s, plan), store.SettingsFile, ".gitattributes")...) // the commit reports a failure
	var dirty []string
	for _, f := range changed {
		if !f.Ignored && (f.Path != store.SettingsFile || !f.Untracked) {
			dirty = append(dirty, f.Path)
		}
	}
	// Half a move would leave the team with two blocks or none.
	moving := together(s, plan)
	if slices.ContainsFunc(moving, func(file string) bool { return slices.Contains(dirty, file) }) {
		dirty = append(dirty, moving...)
	}
	return dirty
}

func (r *Result) commit(ctx context.Context, s *store.Store, files, dirty []string, noCommit bool) {
	var held []string
	o, err := protocol.Publishing(ctx, s)
	o.Kind, o.Summary, o.Paths, o.Retry = publish.Setup, "set up memory", nil, "daybook init"
	for _, file := range files {
		if slices.Contains(dirty, file) {
			held = append(held, file)
		} else {
			o.Paths = append(o.Paths, file)
		}
	}
	if len(held) > 0 && !noCommit {
		r.Notes = append(r.Notes, strings.Join(held, ", ")+" had changes of yours already, so commit that yourself")
	}
	step := protocol.Step{Step: "commit", Status: protocol.Skipped, Detail: "left to you"}
	switch {
	case len(o.Paths) == 0:
		return
	case err != nil:
		step.Status, step.Detail = protocol.Failed, err.Error()
	case !noCommit:
		published := protocol.Report(publish.Commit(ctx, o), false)
		step, r.Committed, r.GitSaid, r.Next = published.Checklist[0], published.Committed, published.GitSaid, published.Next
		noteUncommitted(s, o.Paths, published.NeedsPerson())
	}
	r.Checklist = append(r.Checklist, step)
}

// waitingFile lists the files whose commit has failed, each with a hash of what init wrote.
const waitingFile = "init-waiting.json"

func noteUncommitted(s *store.Store, files []string, failed bool) {
	waiting := map[string]string{}
	for _, file := range files {
		if content, err := s.Read(file); failed && err == nil {
			waiting[file] = wording.Hash(string(content))
		}
	}
	_ = store.Save(s.Local, waitingFile, waiting) // then the next init leaves them to the user
}

// leftUncommitted returns the files that an earlier init wrote and could not commit.
// Nobody has changed them since, except for the settings, which the advice asks for.
func leftUncommitted(s *store.Store) []string {
	var files []string
	for file, hash := range store.Load[map[string]string](s.Local, waitingFile) {
		content, _ := s.Read(file)
		if wording.Hash(string(content)) == hash || file == store.SettingsFile || s.Owns(file) {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return files
}

// sayWhere tells the user where /end will push, before it first does.
func (r *Result) sayWhere(ctx context.Context, s *store.Store) {
	if s.Repo == nil {
		return
	}
	head, _ := s.Repo.Head(ctx)
	remote, _ := s.Repo.PushRemote(ctx, head.Branch)
	rule, _ := s.Repo.PushRule(ctx, head.Branch)
	switch {
	case remote == nil:
		r.Notes = append(r.Notes, "there is no remote, so /end only commits")
	case s.Settings.Push == "never":
		r.Notes = append(r.Notes, `push = "never", so /end commits and does not push; your own git push carries those commits`)
	case rule.Limit != git.NoLimit && rule.Limit != git.OnlyExisting:
		r.Notes = append(r.Notes, "a plain git push would not send this branch, so /end commits and does not push; your own push carries those commits")
	default:
		r.Remote = remote.URL
		r.Notes = append(r.Notes, fmt.Sprintf(`/end will push memory to %s (%s), where anyone who can read the code can read it; to keep it off the remote, add %s to .gitignore`,
			remote.Name, remote.URL, strings.Join(memoryPaths(s), "  ")))
	}
	if !r.DryRun && r.Next == "" {
		r.Next = "open Claude Code here and type /start"
	}
}

// formatterAdvice offers the lines that keep a formatter or linter off the
// memory files, where the project uses one and they are missing.
func formatterAdvice(s *store.Store) []string {
	names, _ := s.List(".")
	manifest, _ := s.Read("package.json")
	lines := memoryPaths(s)
	var advice []string
	for _, tool := range []string{"prettier", "markdownlint"} {
		used := bytes.Contains(manifest, []byte(`"`+tool)) || slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(strings.TrimPrefix(name, "."), tool) })
		if ignored, _ := s.Read("." + tool + "ignore"); used && !bytes.Contains(ignored, []byte(s.Path(store.Sessions))) {
			advice = append(advice, fmt.Sprintf("%s would reformat or flag memory files; these lines in .%signore prevent that: %s", tool, tool, strings.Join(lines, "  ")))
		}
	}
	return advice
}

// memoryPaths returns the lines for an ignore file that cover the memory.
func memoryPaths(s *store.Store) []string {
	return []string{s.Path(store.Sessions) + "/", strings.TrimSuffix(s.Path(store.Current), "current.md"), s.Path(store.NextSession)}
}
