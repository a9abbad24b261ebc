package gitsync

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/merge"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/workspace"
)

// sides holds the versions of a file to merge. One that lacks the file is nil.
type sides struct{ base, ours, theirs []byte }

func (v sides) merge(ws *workspace.Workspace, file string) (merge.Result, error) {
	return memory.Merge(ws.Role(file), ws.Options(), v.base, v.ours, v.theirs)
}

// gather returns the versions of each file to merge, and the paths that git has as
// unmerged. It notes the files that need no merge, or that only a person can merge.
func (r *Resolved) gather(ctx context.Context, ws *workspace.Workspace) (versions map[string]sides, unmerged map[string]bool, err error) {
	conflicts, err := ws.Repo.Conflicts(ctx)
	if err != nil {
		return nil, nil, err
	}
	versions, unmerged = map[string]sides{}, map[string]bool{}
	for _, c := range conflicts {
		unmerged[c.Path] = true
		if !ws.Owns(c.Path) {
			r.Others = append(r.Others, c.Path)
			continue
		}
		v, err := staged(ctx, ws, c)
		if err != nil {
			return nil, nil, err
		}
		switch raw, _ := ws.Files().Read(c.Path); {
		case !editedByHand(ws, c.Path, raw, v):
			versions[c.Path] = v
		case hasMarkers(raw):
			r.fromMarkers(ws, c.Path, raw, versions)
		default:
			r.Resolved = append(r.Resolved, c.Path)
		}
	}
	for _, file := range append(ws.Owned(), ws.Stored().Logs()...) {
		if raw, _ := ws.Files().Read(file); !unmerged[file] && hasMarkers(raw) {
			r.fromMarkers(ws, file, raw, versions)
		}
	}
	return versions, unmerged, nil
}

func staged(ctx context.Context, ws *workspace.Workspace, c git.Conflict) (sides, error) {
	var blobs [3][]byte
	for i, id := range []string{c.Base, c.Ours, c.Theirs} {
		if id == "" {
			continue
		}
		var err error
		blobs[i], err = ws.Git().Blob(ctx, id, store.MaxFile)
		if err != nil {
			return sides{}, err
		}
	}
	return sides{blobs[0], blobs[1], blobs[2]}, nil
}

// fromMarkers takes a file's versions from between its conflict markers.
func (r *Resolved) fromMarkers(ws *workspace.Workspace, file string, raw []byte, versions map[string]sides) {
	parse := func(src []byte) entry.Document { return memory.Parse(ws.Role(file), src, ws.Options()) }
	if base, ours, theirs, ok := merge.Recover(parse, raw); ok {
		versions[file] = sides{base, ours, theirs}
	} else {
		r.Conflicts = append(r.Conflicts, file)
	}
}

// editedByHand reports whether someone has worked on an unmerged file since git left it.
func editedByHand(ws *workspace.Workspace, file string, raw []byte, v sides) bool {
	text, _, err := markdown.Decode(raw)
	if raw == nil || err != nil {
		return false
	}
	if !hasMarkers(text) {
		return !store.SameLines(raw, v.ours) && !store.SameLines(raw, v.theirs)
	}
	_, ours, theirs, ok := merge.Unmark(text)
	byDriver, _ := v.merge(ws, file)
	known := [][]byte{v.base, v.ours, v.theirs, byDriver.Text}
	for i := range known {
		known[i], _, _ = markdown.Decode(known[i]) // a version that cannot be read explains no line
	}
	return !ok || hasNewLine(ours, known...) || hasNewLine(theirs, known...)
}

// hasNewLine reports whether text has a line that none of the others has.
func hasNewLine(text []byte, others ...[]byte) bool {
	known := map[string]bool{"": true}
	for line := range bytes.Lines(bytes.Join(others, []byte("\n"))) {
		known[strings.TrimSpace(string(line))] = true
	}
	return slices.ContainsFunc(bytes.Split(text, []byte("\n")), func(line []byte) bool { return !known[strings.TrimSpace(string(line))] })
}

func hasMarkers(raw []byte) bool {
	return bytes.Contains(raw, []byte("<<<<<<<")) && markdown.FindConflict(raw) > 0
}
