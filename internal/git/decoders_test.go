//go:build unix

package git

// These benchmarks set go-git's decoders beside this package's own:
//
//	go test ./internal/git -run '^$' -bench Decoders
//
// They leave out what importing plumbing/object adds to the start of every
// command, which GODEBUG=inittrace=1 shows.

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/plumbing/storer"
	"github.com/go-git/go-git/v5/storage/filesystem"

	"github.com/daybook/daybook/internal/testkit/gittest"
)

const (
	sampleLogs     = 350 // as in a store of 10,000 entries
	sampleCommits  = 40
	sampleBranches = 200
	sampleLog      = "sessions/0175.md"
)

// sample is a packed repository whose first commit adds a folder of logs. Each
// later commit changes the newest log.
type sample struct {
	*gittest.Repo
	repo        *Repo
	first, head string
}

func newSample(b *testing.B) sample {
	var script strings.Builder
	for i := range sampleCommits {
		fmt.Fprintf(&script, "commit refs/heads/main\nmark :%d\ncommitter T <t@example.com> %d +0100\n", i+1, 1_600_000_000+i)
		fmt.Fprintf(&script, "data <<.\ndaybook: session %d\n\nDaybook-Session: s%[1]d\n.\n", i)
		for n := range sampleLogs {
			if i == 0 || n == sampleLogs-1 {
				fmt.Fprintf(&script, "M 644 inline sessions/%04d.md\ndata <<.\n%d %d\n.\n", n, n, i)
			}
		}
	}
	for i := range sampleBranches {
		fmt.Fprintf(&script, "reset refs/remotes/origin/topic-%d\nfrom :%d\n", i, 1+i%sampleCommits)
	}
	r := gittest.New(b)
	load := r.Command("fast-import", "--quiet")
	load.Stdin = strings.NewReader(script.String())
	check(b, load.Run())
	head := r.Head()
	r.Git("update-ref", "-d", "refs/heads/main")
	r.Git("gc", "-q")
	r.Git("update-ref", "refs/heads/main", head) // a branch in use has a file of its own
	repo, err := Discover(r.Dir, r.Env)
	check(b, err)
	return sample{r, repo, r.Git("rev-list", "--max-parents=0", "HEAD"), head}
}

func (s sample) storage() *filesystem.Storage {
	return filesystem.NewStorageWithOptions(osfs.New(s.repo.CommonDir), cache.NewObjectLRU(4*cache.MiByte),
		filesystem.Options{KeepDescriptors: true})
}

// stored returns an object both as bytes and as go-git's decoders take it.
func (s sample) stored(b *testing.B, kind plumbing.ObjectType, revision string) ([]byte, plumbing.EncodedObject) {
	data, err := s.Command("cat-file", kind.String(), revision).Output()
	check(b, err)
	encoded := &plumbing.MemoryObject{}
	encoded.SetType(kind)
	_, err = encoded.Write(data)
	check(b, err)
	return data, encoded
}

func check(b *testing.B, err error) {
	if err != nil {
		b.Helper()
		b.Fatal(err)
	}
}

// sideBySide times two ways to the same answer. It adds processor time, which
// other work on the machine disturbs less than it does the clock.
func sideBySide(b *testing.B, name, want string, own, goGit func(*testing.B) string) {
	cpuTime := func() int64 {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a bad argument
		return usage.Utime.Nano() + usage.Stime.Nano()
	}
	measure := func(side string, answer func(*testing.B) string) {
		b.Run(name+"/"+side, func(b *testing.B) {
			b.ReportAllocs()
			before := cpuTime()
			for b.Loop() {
				if got := answer(b); got != want {
					b.Fatalf("got %q, want %q", got, want)
				}
			}
			b.ReportMetric(float64(cpuTime()-before)/float64(b.N), "cpu-ns/op")
		})
	}
	measure("own", own)
	measure("go-git", goGit)
}

func BenchmarkDecoders(b *testing.B) {
	s := newSample(b)
	s.compareCommits(b)
	s.compareTrees(b)
	s.compareWalks(b)
	s.compareRef(b, "HEAD", "HEAD")
	s.compareRef(b, "packed ref", "refs/remotes/origin/topic-50")
	s.compareBranchLists(b)
}

func (s sample) compareCommits(b *testing.B) {
	data, encoded := s.stored(b, plumbing.CommitObject, "HEAD")
	sideBySide(b, "commit", s.Git("rev-parse", "HEAD~1"), func(b *testing.B) string {
		c, err := parseCommit(s.head, data)
		check(b, err)
		return c.Parent()
	}, func(b *testing.B) string {
		var c object.Commit
		check(b, c.Decode(encoded))
		return c.ParentHashes[0].String()
	})
}

// compareTrees finds the middle file of a folder that is in memory already.
func (s sample) compareTrees(b *testing.B) {
	data, encoded := s.stored(b, plumbing.TreeObject, "HEAD:sessions")
	id, name := encoded.Hash().String(), strings.TrimPrefix(sampleLog, "sessions/")
	folder := Tree{history: &History{folders: map[string][]byte{id: data}}, root: id}
	sideBySide(b, "tree", s.Git("rev-parse", "HEAD:"+sampleLog), func(b *testing.B) string {
		entry, err := folder.Entry(b.Context(), name)
		check(b, err)
		return entry.ID
	}, func(b *testing.B) string {
		var tree object.Tree
		check(b, tree.Decode(encoded))
		entry, err := tree.FindEntry(name)
		check(b, err)
		return entry.Hash.String()
	})
}

// compareWalks opens the repository and finds an old log's last change. Both
// sides fetch their objects through go-git's storage.
func (s sample) compareWalks(b *testing.B) {
	sideBySide(b, "last change", s.first, func(b *testing.B) string {
		h := s.repo.History()
		defer h.Close()
		last, err := h.LastChanges(b.Context(), s.head, []string{sampleLog}, "")
		check(b, err)
		return last[sampleLog].ID
	}, func(b *testing.B) string {
		storage := s.storage()
		defer func() { _ = storage.Close() }()
		c, err := object.GetCommit(storage, plumbing.NewHash(s.head))
		check(b, err)
		version := versionIn(b, c)
		for c.NumParents() > 0 {
			parent, err := c.Parent(0)
			check(b, err)
			if versionIn(b, parent) != version {
				break
			}
			c = parent
		}
		return c.Hash.String()
	})
}

func versionIn(b *testing.B, c *object.Commit) plumbing.Hash {
	tree, err := c.Tree()
	check(b, err)
	entry, err := tree.FindEntry(sampleLog)
	check(b, err)
	return entry.Hash
}

func (s sample) compareRef(b *testing.B, title, name string) {
	storage := s.storage()
	sideBySide(b, title, s.Git("rev-parse", name), func(b *testing.B) string {
		id, err := s.repo.Ref(b.Context(), name)
		check(b, err)
		return id
	}, func(b *testing.B) string {
		ref, err := storer.ResolveReference(storage, plumbing.ReferenceName(name))
		check(b, err)
		return ref.Hash().String()
	})
}

func (s sample) compareBranchLists(b *testing.B) {
	storage := s.storage()
	sideBySide(b, "branches", fmt.Sprint(sampleBranches+1), func(b *testing.B) string {
		refs, err := s.repo.branchRefs(b.Context())
		check(b, err)
		return fmt.Sprint(len(refs))
	}, func(b *testing.B) string {
		refs, err := storage.IterReferences()
		check(b, err)
		n := 0
		check(b, refs.ForEach(func(ref *plumbing.Reference) error {
			if ref.Name().IsBranch() || ref.Name().IsRemote() {
				n++
			}
			return nil
		}))
		return fmt.Sprint(n)
	})
}
