// Package appendonly notices when history vanishes from the files that only grow:
// the decisions, the stamp log, the session logs and the list of folded handoffs.
// The usual cause is an editor that saves an old buffer.
//
// What such a file is expected to hold is HEAD's version with daybook's own writes
// since, so a deletion by close --forget is expected too. Those writes are kept as
// a copy of the file in the checkout's local state.
package appendonly

import (
	"bytes"
	"context"
	"maps"
	"os"
	"slices"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/wording"
)

// Covers reports whether files of a role only grow.
func Covers(role store.Role) bool {
	return slices.Contains([]store.Role{store.Decisions, store.StampLog, store.Folded, store.Sessions, store.Handoff}, role)
}

// copyRecord describes the copy of one file.
type copyRecord struct {
	// Base is the id of the version in HEAD on which the writes were made, or "".
	Base string   `json:"base"`
	Mark git.Mark `json:"mark"`
}

const recordsFile = "files.json"

// expectations is what one checkout's files should hold. Its user holds the write lock.
type expectations struct {
	s       *store.Store
	folder  store.Folder
	history *git.History
	head    *git.Tree
	records map[string]copyRecord
}

func open(ctx context.Context, s *store.Store) (*expectations, error) {
	head, err := s.Repo.Head(ctx)
	if err != nil {
		return nil, err
	}
	x := &expectations{s: s, folder: s.Local.Sub("written"), history: s.Repo.History(), records: map[string]copyRecord{}}
	maps.Copy(x.records, store.Load[map[string]copyRecord](x.folder, recordsFile))
	x.head, err = x.history.Tree(ctx, head.Commit)
	if err != nil {
		x.history.Close()
		return nil, err
	}
	return x, nil
}

// expected returns what a file should hold, given what it holds now.
func (x *expectations) expected(ctx context.Context, file string, now []byte) ([]byte, error) {
	committed := func() ([]byte, error) { return memory.InTree(ctx, x.head).Read(file) }
	if !x.hasCopy(ctx, file) {
		return committed()
	}
	written, err := os.ReadFile(x.folder.File(wording.Hash(file)))
	if err != nil {
		return committed()
	}
	if bytes.Equal(written, now) {
		return written, nil
	}
	// A file that is back at HEAD's version after git reset, stash or clean has
	// lost nothing by accident: the user chose to discard the writes.
	inHead, err := committed()
	putAway := sameLines(inHead, now) && (now == nil || !x.s.Repo.OnlyCommitsSince(x.records[file].Mark))
	if err != nil || putAway {
		return inHead, err
	}
	return written, nil
}

// hasCopy reports whether there are writes on top of HEAD's version of a file.
func (x *expectations) hasCopy(ctx context.Context, file string) bool {
	record, ok := x.records[file]
	inHead, err := x.head.Entry(ctx, file)
	return ok && err == nil && inHead.ID == record.Base
}

// expect records content as what a file should hold from now on.
func (x *expectations) expect(ctx context.Context, file string, content []byte) error {
	inHead, err := x.head.Entry(ctx, file)
	if err != nil {
		return err
	}
	x.records[file] = copyRecord{Base: inHead.ID, Mark: x.s.Repo.Mark()}
	return x.folder.Write(wording.Hash(file), content)
}

// save keeps the records, and drops the copies of files that have since been
// committed, or deleted before their first commit.
func (x *expectations) save(ctx context.Context) error {
	for file := range x.records {
		if !x.hasCopy(ctx, file) || x.records[file].Base == "" && !x.s.Has(file) {
			delete(x.records, file)
			_ = os.Remove(x.folder.File(wording.Hash(file))) // without its record it is not read
		}
	}
	return store.Save(x.folder, recordsFile, x.records)
}

func sameLines(a, b []byte) bool {
	return bytes.Equal(a, b) || bytes.Equal(bytes.ReplaceAll(a, []byte("\r"), nil), bytes.ReplaceAll(b, []byte("\r"), nil))
}

// NoteWritten adds a write to what the files are expected to hold. If that fails,
// they are still compared with HEAD.
func NoteWritten(ctx context.Context, s *store.Store, changes []store.Change) {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c store.Change) bool { return !Covers(s.Role(c.Path)) })
	if s.Repo == nil || len(changes) == 0 {
		return
	}
	x, err := open(ctx, s)
	if err != nil {
		return
	}
	defer x.history.Close()
	for _, c := range changes {
		before, err := x.expected(ctx, c.Path, c.Old)
		if err != nil {
			continue
		}
		after := c.New
		if loss := compare(s, c.Path, before, c.Old); len(loss.Entries) > 0 {
			after = loss.restoredIn(s, c.New)
		}
		_ = x.expect(ctx, c.Path, after)
	}
	_ = x.save(ctx)
}
