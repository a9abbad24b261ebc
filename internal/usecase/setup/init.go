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
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/mergedriver"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/local"
	"github.com/daybook/daybook/templates"
)

// InitRequest says how to set a project up.
type InitRequest struct {
	// Workflow and Dir are left as they are, or chosen, if "".
	Workflow         store.Workflow
	Dir              string
	NoCommit, DryRun bool
}

// Init writes the memory files that are missing, the skills and the hooks, and
// commits what belongs to the team. It overwrites nothing.
func Init(ctx context.Context, ws *workspace.Workspace, req InitRequest) (Result, error) {
	r := newResult(req.DryRun)
	chosen, err := r.choose(ws, req)
	if err != nil {
		return r, err
	}
	plan, err := config.Install(surveyed(ctx, ws), config.Options{Skills: true, BlockingStop: ws.Settings.StopRecall == store.RecallBlock}, loadReceipt(ws.Shared))
	if err != nil {
		return r, err
	}
	waiting := leftUncommitted(ws)
	dirty := slices.DeleteFunc(uncommitted(ctx, ws, plan), func(file string) bool { return slices.Contains(waiting, file) })
	w, err := ws.Transact(ctx, req.DryRun, func() ([]store.Change, error) { return projectFiles(ws, chosen) })
	if err != nil {
		return r, err
	}
	r.Diff, r.Files = w.Diff, w.Files
	if created := slices.DeleteFunc(slices.Clone(w.Files), func(file string) bool { return !ws.Owns(file) }); len(created) > 0 {
		r.step("memory", strings.Join(created, ", "))
	}
	if config := slices.DeleteFunc(slices.Clone(w.Files), ws.Owns); len(config) > 0 {
		r.step("settings", strings.Join(config, ", "))
	}
	if err := r.apply(ctx, ws, ws.Shared, plan); err != nil {
		return r, err
	}
	shared := slices.Concat(w.Files, sharedFiles(ws, plan), waiting)
	// Settings written by hand before init say where the memory is, so they go with it.
	if len(shared) > 0 && !slices.Contains(shared, store.SettingsFile) && !slices.Contains(dirty, store.SettingsFile) {
		shared = append(shared, store.SettingsFile)
	}
	r.Notes = append(r.Notes, formatterAdvice(ws)...)
	if !req.DryRun {
		local.NoteProject(ws.Store)
		mergedriver.Restore(ctx, ws.Repo)
		r.commit(ctx, ws, shared, dirty, req.NoCommit)
	}
	r.sayUncommitted(ctx, ws, plan)
	r.sayWhere(ctx, ws)
	return r, nil
}

// choices are the settings that init changes. One that is "" stays as it is.
type choices struct {
	dir      string
	workflow store.Workflow
}

// choose settles the memory root and the workflow, and has ws use them.
func (r *Result) choose(ws *workspace.Workspace, req InitRequest) (choices, error) {
	var chosen choices
	if req.Workflow != "" && req.Workflow != store.Direct && req.Workflow != store.PullRequest {
		return chosen, fault.Misuse("it is direct or pull-request", "%q is not a workflow", req.Workflow)
	}
	settings := ws.Settings
	if req.Workflow != settings.Workflow {
		chosen.workflow = req.Workflow
	}
	newDir := req.Dir != "" && req.Dir != settings.Dir
	switch taken := ws.Taken(); {
	case newDir && ws.Exists():
		return chosen, fault.New("move the files with git mv, then set dir in "+store.SettingsFile, "this project keeps its memory elsewhere already")
	case newDir:
		chosen.dir = req.Dir
	case taken != "":
		chosen.dir = "docs/memory"
		r.Notes = append(r.Notes, taken+"/ holds other things, so memory goes in docs/memory")
	}
	settings.Dir, settings.Workflow = cmp.Or(chosen.dir, settings.Dir), cmp.Or(chosen.workflow, settings.Workflow)
	return chosen, ws.Use(settings)
}

// writeTo puts the choices in a settings file, with the format if that is missing.
func (c choices) writeTo(f *textFile) {
	if at, _ := f.findKey("format"); at < 0 {
		f.setKey("format", strconv.Itoa(store.Format))
	}
	if c.dir != "" {
		f.setKey("dir", strconv.Quote(c.dir))
	}
	switch c.workflow {
	case store.PullRequest:
		f.setKey("workflow", strconv.Quote(string(c.workflow)))
	case store.Direct: // the default
		f.unsetKey("workflow")
	}
}

// projectFiles returns the starter files that are missing, and the project's
// settings and attributes with what they lack.
func projectFiles(ws *workspace.Workspace, chosen choices) ([]store.Change, error) {
	var changes []store.Change
	for _, role := range []store.Role{store.Current, store.StampLog, store.Decisions, store.Weekly, store.Blockers, store.Heartbeat} {
		old, err := ws.Read(ws.Path(role))
		if err != nil {
			return nil, err
		}
		if old == nil {
			changes = append(changes, store.Change{Path: ws.Path(role), New: templates.Starter(string(role))})
		}
	}
	settings, err := edited(ws.Files(), store.SettingsFile, chosen.writeTo)
	if err != nil || ws.Repo == nil {
		return append(changes, settings...), err
	}
	attrs, err := edited(ws.Files(), ".gitattributes", func(f *textFile) { f.add(attributes(ws.Layout)) })
	return slices.Concat(changes, settings, attrs), err
}

// edited returns the change that edit makes to a file, if it makes one.
func edited(files memory.Files, path string, edit func(*textFile)) ([]store.Change, error) {
	old, err := files.Read(path)
	text, encoding, decodeErr := markdown.Decode(old)
	if err := cmp.Or(err, decodeErr); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f := parseTextFile(text)
	edit(f)
	now, err := encoding.Encode(f.bytes())
	if err != nil || bytes.Equal(now, old) {
		return nil, err
	}
	return []store.Change{{Path: path, Old: old, New: now}}, nil
}

// attributes gives each of daybook's files to its merge driver.
func attributes(layout store.Layout) []string {
	var lines []string
	for _, file := range layout.Owned() {
		pattern := "/" + strings.NewReplacer(" ", "[[:space:]]", "*", `\*`, "?", `\?`, "[", `\[`).Replace(file)
		if file == layout.Path(store.Sessions) {
			pattern += "/????-??-??.md"
		}
		lines = append(lines, pattern+" "+mergedriver.Attribute)
	}
	return lines
}
