package deliver

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/publish"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/sessionlog"
)

// diversion turns commits that a protected branch has refused into one handoff file,
// which no other pull request can conflict with.
type diversion struct {
	ctx context.Context
	ws  *workspace.Workspace

	branch, file string
	blocks       []sessionlog.Block
	// edited holds the remote's files with what people had edited by hand in the commits.
	edited publish.Files
}

// plan is a publish.DivertFunc.
func (d *diversion) plan(_ context.Context, h *git.History, refused []git.Commit, tip string) (string, publish.Files, error) {
	remote, err := d.filesAt(h, tip)
	if err != nil {
		return "", nil, err
	}
	d.blocks, d.edited = nil, publish.Files{}
	for _, c := range refused {
		if err := d.take(h, c, remote); err != nil {
			return "", nil, err
		}
	}
	if len(d.blocks) == 0 {
		return "", nil, nil
	}
	slices.SortStableFunc(d.blocks, func(a, b sessionlog.Block) int { return a.At.Compare(b.At) })
	last := d.blocks[len(d.blocks)-1]
	d.file = d.ws.HandoffPath(d.blocks[0].At, wording.Hash(last.ID+strconv.Itoa(len(d.blocks))+fmt.Sprint(d.edited)))
	d.branch = workspace.HandoffBranches + strings.TrimSuffix(path.Base(d.file), ".md")
	m := d.ws.StoredIn(remote)
	for _, b := range d.blocks {
		if err := m.AppendHandoff(d.file, b); err != nil {
			return "", nil, err
		}
	}
	files := maps.Clone(d.edited)
	files[d.file], err = m.Text(d.file)
	return d.branch, files, err
}

func (d *diversion) filesAt(h *git.History, commit string) (memory.Files, error) {
	tree, err := h.Tree(d.ctx, commit)
	return memory.InTree(d.ctx, tree), err
}

// take gathers a commit's blocks. What it changes beyond their effects, or beyond those
// of its fold, was edited by hand.
func (d *diversion) take(h *git.History, c git.Commit, remote memory.Files) error {
	before, beforeErr := d.filesAt(h, c.Parent())
	after, afterErr := d.filesAt(h, c.ID)
	edits, err := h.Edits(d.ctx, c)
	if err := cmp.Or(beforeErr, afterErr, err); err != nil {
		return err
	}
	explained, err := d.takeBlocks(c, before, after, edits)
	if err != nil {
		return err
	}
	for _, e := range edits {
		expected, expectedErr := memory.Overlay{Under: before, Over: explained}.Read(e.Path)
		actual, actualErr := after.Read(e.Path)
		onRemote, remoteErr := memory.Overlay{Under: remote, Over: d.edited}.Read(e.Path)
		if err := cmp.Or(expectedErr, actualErr, remoteErr); err != nil {
			return err
		}
		if store.SameLines(expected, actual) {
			continue
		}
		merged, err := memory.Merge(d.ws.Role(e.Path), d.ws.Options(), expected, onRemote, actual)
		if err != nil || merged.Conflict {
			return fmt.Errorf("%s has edits by hand that cannot be set apart", e.Path)
		}
		if !store.SameLines(merged.Text, onRemote) {
			d.edited[e.Path] = merged.Text
		}
	}
	return nil
}

// takeBlocks returns the files as a commit's new blocks, or its fold, leave them.
func (d *diversion) takeBlocks(c git.Commit, before, after memory.Files, edits []git.Edit) (publish.Files, error) {
	was, now := d.ws.StoredIn(before), d.ws.StoredIn(after)
	if c.Trailer(git.FoldTrailer) != "" {
		files, _, err := foldAll(was)
		return files, err
	}
	explained := publish.Files{}
	var applied []sessionlog.Block
	for _, e := range edits {
		switch d.ws.Role(e.Path) {
		case store.Sessions:
			applied = append(applied, newBlocks(was, now, e.Path)...)
		case store.Handoff:
			d.blocks = append(d.blocks, newBlocks(was, now, e.Path)...)
			explained[e.Path], _ = after.Read(e.Path) // take reports it
		case store.Heartbeat:
			d.takeBeats(was, now, c)
			explained[e.Path], _ = after.Read(e.Path)
		}
	}
	if len(applied) == 0 {
		return explained, nil
	}
	d.blocks = append(d.blocks, applied...)
	changes, err := was.Adopt(applied)
	for _, change := range changes {
		explained[change.Path] = change.New
	}
	return explained, err
}

// newBlocks returns daybook's blocks that a log has gained.
func newBlocks(was, now *memory.Memory, file string) []sessionlog.Block {
	var blocks []sessionlog.Block
	for _, b := range now.Blocks(file) {
		if b.ID != "" && !slices.ContainsFunc(was.Blocks(file), func(old memory.Block) bool { return old.ID == b.ID }) {
			blocks = append(blocks, b.Block)
		}
	}
	return blocks
}

// takeBeats gives a block to each new day of the heartbeat log, which the default branch writes without one.
func (d *diversion) takeBeats(was, now *memory.Memory, c git.Commit) {
	beats := func(m *memory.Memory) []entry.Entry {
		log, _ := m.Text(d.ws.Path(store.Heartbeat)) // take reports it
		return sessionlog.ParseBeats(log, m.Opts).Entries()
	}
	old := beats(was)
	for _, beat := range beats(now) {
		if slices.ContainsFunc(old, func(e entry.Entry) bool { return e.Date == beat.Date && e.Detail == beat.Detail }) {
			continue
		}
		b := sessionlog.Block{ID: wording.Hash(beat.Date + beat.Detail + c.Author.Email), Session: c.Session(), Author: c.Author.String(), At: c.AuthorTime}
		counts := strings.TrimPrefix(strings.ReplaceAll(beat.Detail, "\n- ", "\n"), "- ")
		workspace.AsChange(&b, []memory.Op{{Verb: memory.Record, Entry: entry.Entry{Kind: entry.Heartbeat, Text: beat.Date, Detail: counts}}})
		d.blocks = append(d.blocks, b)
	}
}

// keepCopies has the blocks offered again if their branch is deleted unmerged.
func (d *diversion) keepCopies() {
	head, _ := d.ws.Head(d.ctx) // the push has read it
	for _, b := range d.blocks {
		d.ws.KeepCopyOn(d.ctx, git.Head{Branch: d.branch, Commit: head.Commit}, b, d.file)
	}
}
