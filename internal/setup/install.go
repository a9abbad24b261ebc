package setup

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/agent/config"
	"github.com/daybook/daybook/internal/fault"
	"github.com/daybook/daybook/internal/markdown"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/protocol"
	"github.com/daybook/daybook/internal/store"
)

// Result is what init, install or uninstall did.
type Result struct {
	Files     []string        `json:"files"`
	Committed bool            `json:"committed"`
	Checklist []protocol.Step `json:"checklist"`
	// Remote is where memory will be pushed.
	Remote  string   `json:"remote,omitempty"`
	Notes   []string `json:"notes"`
	GitSaid string   `json:"git_said,omitempty"`
	Next    string   `json:"next,omitempty"`
	DryRun  bool     `json:"dry_run"`
	Diff    string   `json:"diff,omitempty"`
}

func newResult(dryRun bool) Result {
	return Result{Files: []string{}, Checklist: []protocol.Step{}, Notes: []string{}, DryRun: dryRun}
}

// step adds to the checklist, on the line above if that is about the same thing.
func (r *Result) step(name, detail string) {
	status := protocol.Done
	if r.DryRun {
		status = protocol.Planned
	}
	if n := len(r.Checklist); n > 0 && r.Checklist[n-1].Step == name {
		r.Checklist[n-1].Detail += ", " + detail
	} else {
		r.Checklist = append(r.Checklist, protocol.Step{Step: name, Status: status, Detail: detail})
	}
}

// Print implements page.Result.
func (r Result) Print(p *page.Page) {
	if p.Diff(r.Diff); len(r.Checklist) == 0 {
		p.Linef("nothing to change")
	}
	protocol.Published{Checklist: r.Checklist, GitSaid: r.GitSaid}.Print(p)
	for _, note := range r.Notes {
		p.Put(page.Dim, "note: ").Put(page.Plain, note).End()
	}
	protocol.Published{Next: r.Next}.Print(p)
}

// NeedsPerson implements page.Failing.
func (r Result) NeedsPerson() bool { return protocol.Published{Checklist: r.Checklist}.NeedsPerson() }

// Places returns where a store's agent settings are.
func Places(s *store.Store) config.Places {
	return config.Places{Home: s.UserHome(), Root: s.Root, Main: s.Main(), Getenv: s.Getenv}
}

const receiptFile = "receipt.json"

func loadReceipt(f store.Folder) config.Receipt { return store.Load[config.Receipt](f, receiptFile) }

func receiptFolder(s *store.Store, opts config.Options) store.Folder {
	if opts.User {
		return s.Machine()
	}
	return s.Shared
}

// Install connects an agent to daybook, in this clone or for the user.
func Install(ctx context.Context, s *store.Store, opts config.Options, dryRun bool) (Result, error) {
	r := newResult(dryRun)
	opts.BlockingStop = s.Settings.StopRecall == "block"
	at := Places(s)
	if !opts.User {
		at = surveyed(ctx, s)
	}
	plan, err := config.Install(at, opts, loadReceipt(receiptFolder(s, opts)))
	if err != nil {
		return r, err
	}
	if !opts.User && protocol.WantsDriver(s) && !protocol.HasDriver(s) {
		if r.step("merge driver", "in this clone's git config"); !dryRun {
			protocol.RestoreDriver(ctx, s)
		}
	}
	if !opts.User && !s.Exists() {
		r.Notes = append(r.Notes, "this project has no memory yet, so the hooks stay silent until daybook init")
	}
	if err := r.apply(ctx, s, receiptFolder(s, opts), plan); err != nil {
		return r, err
	}
	r.sayUncommitted(ctx, s, plan)
	return r, nil
}

// Uninstall removes what init and install added, and keeps all memory.
func Uninstall(ctx context.Context, s *store.Store, opts config.Options, dryRun bool) (Result, error) {
	r := newResult(dryRun)
	plan, err := config.Uninstall(Places(s), opts, loadReceipt(receiptFolder(s, opts)))
	if err != nil {
		return r, err
	}
	whole := !opts.User && opts.Agent == "" && s.Repo != nil
	if whole {
		plan.Changes = slices.Concat(plan.Changes,
			withoutLines(filepath.Join(s.Root, ".gitattributes"), attributes(s), "merge driver", true),
			withoutLines(excludeFile(s), store.Load[[]string](s.Shared, excludedFile), "ignore rule", false))
	}
	if err := r.apply(ctx, s, receiptFolder(s, opts), plan); err != nil {
		return r, err
	}
	if len(sharedFiles(s, plan)) > 0 {
		r.Notes = append(r.Notes, "the memory files stay; nothing was committed")
	}
	if whole && !dryRun && protocol.HasDriver(s) {
		return r, s.Repo.UnsetConfig(ctx, protocol.DriverKey)
	}
	return r, nil
}

// Plugin writes a Claude Code plugin, in a marketplace of its own, into dir.
func Plugin(ctx context.Context, s *store.Store, dir, version string, dryRun bool) (Result, error) {
	r := newResult(dryRun)
	plan, err := config.Plugin(s.Abs(dir), version)
	if err != nil {
		return r, err
	}
	return r, r.apply(ctx, s, "", plan)
}

func sharedFiles(s *store.Store, plan config.Plan) []string {
	var files []string
	for _, c := range plan.Changes {
		if rel := s.Relative(c.Path); c.Shared && rel != "" {
			files = append(files, rel)
		}
	}
	return files
}

// apply makes a plan's changes, and keeps its receipt in a folder.
func (r *Result) apply(ctx context.Context, s *store.Store, receipts store.Folder, plan config.Plan) error {
	r.Notes = append(r.Notes, plan.Notes...)
	for _, c := range plan.Changes {
		name := cmp.Or(s.Relative(c.Path), c.Path)
		if c.Remove {
			c.New = nil
		}
		if r.DryRun {
			r.Diff += protocol.Diff(store.Change{Path: name, Old: c.Old, New: c.New})
		} else if err := write(c, name); err != nil {
			return err
		}
		r.Files = append(r.Files, name)
		r.step(c.What, name)
	}
	if r.DryRun {
		return nil
	}
	if receipts != "" && len(plan.Changes) > 0 {
		if err := store.Save(receipts, receiptFile, plan.Receipt); err != nil {
			r.Notes = append(r.Notes, "no record was kept for uninstall: "+err.Error())
		}
	}
	return keepOutOfGit(ctx, s, plan.Local)
}

func write(c config.Change, name string) error {
	if now, _ := os.ReadFile(c.Path); !bytes.Equal(now, c.Old) {
		return fault.New("run this again", "%s changed while daybook was reading it", name)
	}
	if !c.Remove {
		return store.WriteFile(c.Path, c.New)
	}
	if err := os.Remove(c.Path); err != nil {
		return fault.New("check the folder's permissions", "cannot remove %s: %w", name, store.Cause(err))
	}
	for dir := filepath.Dir(c.Path); os.Remove(dir) == nil; { // it fails on the first that is not empty
		dir = filepath.Dir(dir)
	}
	return nil
}

const excludedFile = "excluded.json"

func excludeFile(s *store.Store) string { return filepath.Join(s.Repo.CommonDir, "info", "exclude") }

// keepOutOfGit lists files in the clone's own exclude file, unless git ignores them already.
func keepOutOfGit(ctx context.Context, s *store.Store, files []string) error {
	if s.Repo == nil {
		return nil
	}
	var lines []string
	for _, file := range files {
		if filepath.IsAbs(file) {
			file = cmp.Or(s.Relative(file), s.At(s.Main()).Relative(file))
		}
		if ignored, _ := s.Repo.Ignored(ctx, file); file != "" && len(ignored) == 0 {
			lines = append(lines, "/"+filepath.ToSlash(file))
		}
	}
	if len(lines) == 0 {
		return nil
	}
	old, _ := os.ReadFile(excludeFile(s))
	if err := store.WriteFile(excludeFile(s), withLines(markdown.Parse(old, s.Options()), lines)); err != nil {
		return err
	}
	return store.Modify(ctx, s.Shared, excludedFile, func(all *[]string) { *all = append(*all, lines...) })
}

// withoutLines returns the change that takes the lines out of a file, if it has any.
func withoutLines(path string, lines []string, what string, shared bool) []config.Change {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	old, _ := os.ReadFile(path)
	d := markdown.Parse(old, entry.Options{})
	var gone []*markdown.Item
	for i, line := range d.Lines {
		if slices.Contains(lines, line) {
			gone = append(gone, &markdown.Item{Start: i, End: i + 1})
		}
	}
	if len(gone) == 0 {
		return nil
	}
	now := d.Apply(d.Remove(gone)...)
	return []config.Change{{Path: path, Old: old, New: now, Remove: len(now) == 0, What: what, Shared: shared}}
}
