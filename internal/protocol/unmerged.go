package protocol

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/markdown"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/merge"
	"github.com/daybook/daybook/internal/store"
)

// sides holds the versions of a file to merge. One that lacks the file is nil.
type sides struct{ base, ours, theirs []byte }

func (v sides) merge(s *store.Store, file string) (merge.Result, error) {
	return memory.Merge(s.Role(file), s.Options(), v.base, v.ours, v.theirs)
}

// gather returns the versions of each file to merge, and the paths that git has as
// unmerged. It notes the files that need no merge, or that only a person can merge.
func (r *Resolved) gather(ctx context.Context, s *store.Store) (versions map[string]sides, unmerged map[string]bool, err error) {
	conflicts, err := s.Repo.Conflicts(ctx)
	if err != nil {
		return nil, nil, err
	}
	versions, unmerged = map[string]sides{}, map[string]bool{}
	for _, c := range conflicts {
		if unmerged[c.Path] = true; !s.Owns(c.Path) {
			r.Others = append(r.Others, c.Path)
			continue
		}
		v, err := staged(ctx, s, c)
		if err != nil {
			return nil, nil, err
		}
		switch raw, _ := s.Read(c.Path); {
		case !editedByHand(s, c.Path, raw, v):
			versions[c.Path] = v
		case hasMarkers(s, raw):
			r.fromMarkers(s, c.Path, raw, versions)
		default:
			r.Resolved = append(r.Resolved, c.Path)
		}
	}
	for _, file := range append(s.Owned(), memory.Open(s.Layout, s, s.Options()).Logs()...) {
		if raw, _ := s.Read(file); !unmerged[file] && hasMarkers(s, raw) {
			r.fromMarkers(s, file, raw, versions)
		}
	}
	return versions, unmerged, nil
}

func staged(ctx context.Context, s *store.Store, c git.Conflict) (sides, error) {
	h := s.Repo.History()
	defer h.Close()
	var blobs [3][]byte
	for i, id := range []string{c.Base, c.Ours, c.Theirs} {
		if id == "" {
			continue
		}
		var err error
		if blobs[i], err = h.Blob(ctx, id, store.MaxFile); err != nil {
			return sides{}, err
		}
	}
	return sides{blobs[0], blobs[1], blobs[2]}, nil
}

// fromMarkers takes a file's versions from between its conflict markers.
func (r *Resolved) fromMarkers(s *store.Store, file string, raw []byte, versions map[string]sides) {
	parse := func(src []byte) entry.Document { return memory.Parse(s.Role(file), src, s.Options()) }
	if base, ours, theirs, ok := merge.Recover(parse, raw); ok {
		versions[file] = sides{base, ours, theirs}
	} else {
		r.Conflicts = append(r.Conflicts, file)
	}
}

// editedByHand reports whether someone has worked on an unmerged file since git left it.
func editedByHand(s *store.Store, file string, raw []byte, v sides) bool {
	text, _, err := markdown.Decode(raw)
	if raw == nil || err != nil {
		return false
	}
	if !hasMarkers(s, text) {
		return !bytes.Equal(withoutCR(raw), withoutCR(v.ours)) && !bytes.Equal(withoutCR(raw), withoutCR(v.theirs))
	}
	_, ours, theirs, ok := merge.Unmark(text)
	byDriver, _ := v.merge(s, file)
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

func hasMarkers(s *store.Store, raw []byte) bool {
	return bytes.Contains(raw, []byte("<<<<<<<")) && markdown.Parse(raw, s.Options()).ConflictLine() >= 0
}

func withoutCR(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
