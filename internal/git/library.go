package git

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"
)

const (
	// maxPackIndex is the size of pack indexes above which a process is quicker:
	// go-git decodes them all before its first packed read, at about 15 ms a megabyte.
	maxPackIndex = 256 << 10
	// maxWalk is how many commits go-git reads for one question before a
	// process would have been quicker.
	maxWalk = 48
)

// errUseGit hands a question on to the executable.
var errUseGit = errors.New("go-git cannot answer this quickly")

// library reads history in this process, through go-git's object storage alone.
// That needs no config, so extensions that go-git rejects do not matter, and
// the walks are ours because go-git's are unbounded. Commits, trees and refs are
// decoded here too: go-git's decoders cannot read a SHA-256 repository, and
// BenchmarkDecoders shows what they cost.
type library struct {
	repo    *Repo
	opening sync.Once
	storage *filesystem.ObjectStorage
}

// usable reports whether go-git suits the repository, given one of its ids.
func (l *library) usable(id string) bool {
	if len(id) != 2*len(plumbing.ZeroHash) {
		return false
	}
	l.opening.Do(func() {
		objects := filepath.Join(l.repo.CommonDir, "objects")
		// With alternates, go-git decodes the other repository's indexes for every object.
		if !exists(filepath.Join(objects, "info", "alternates")) && packIndexSize(objects) <= maxPackIndex {
			l.storage = filesystem.NewObjectStorageWithOptions(
				dotgit.New(osfs.New(l.repo.CommonDir)), cache.NewObjectLRU(4*cache.MiByte),
				filesystem.Options{KeepDescriptors: true, LargeObjectThreshold: 1 << 20})
		}
	})
	return l.storage != nil
}

func packIndexSize(objects string) (size int64) {
	entries, _ := os.ReadDir(filepath.Join(objects, "pack")) // absent means no packs
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".idx") {
			continue
		}
		if info, err := entry.Info(); err == nil {
			size += info.Size()
		}
	}
	return size
}

func (l *library) object(_ context.Context, id string, kind objectKind, limit int64) ([]byte, error) {
	if !l.usable(id) {
		return nil, errUseGit
	}
	object, err := l.storage.EncodedObject(plumbing.AnyObject, plumbing.NewHash(id))
	if err != nil || objectKind(object.Type().String()) != kind {
		return nil, errors.Join(fmt.Errorf("%s %s: %w", kind, id, ErrNotFound), err)
	}
	if object.Size() > limit {
		return nil, tooLarge(limit)
	}
	reader, err := object.Reader()
	if err != nil {
		return nil, err
	}
	defer func() { _ = reader.Close() }()
	data := make([]byte, object.Size())
	_, err = io.ReadFull(reader, data)
	return data, err
}

func (l *library) branches(ctx context.Context, h *History) ([]Branch, error) {
	if l.repo.reftable() {
		return nil, errUseGit
	}
	refs, err := l.repo.branchRefs(ctx)
	if err != nil || len(refs) == 0 {
		return nil, err
	}
	if len(refs) > maxWalk || !l.usable(refs[0].id) {
		return nil, errUseGit
	}
	branches := make([]Branch, len(refs))
	for i, ref := range refs {
		c, err := h.Commit(ctx, ref.id)
		if err != nil {
			return nil, err
		}
		branches[i] = newBranch(ref, c.Time)
	}
	return branches, nil
}

func (l *library) close() {
	if l.storage != nil {
		_ = l.storage.Close() // the files were only read
	}
}
