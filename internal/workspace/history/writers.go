package history

import (
	"maps"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
)

// blameFile keeps what git blame has said, which takes longer with each commit to a file.
const blameFile = "blame.json"

// blamed holds the commit that wrote each of some lines. It is true of one HEAD and one content of the file.
type blamed struct {
	Head, Blob string
	Commits    map[int]string
}

// Writers returns the commit that wrote each entry's first line, by id. An entry
// that is not committed is left out. It is safe to call on nil.
func (h *History) Writers(entries []memory.Entry) (map[string]git.Commit, error) {
	if h == nil {
		return nil, nil
	}
	lines := map[string][]int{}
	for _, e := range entries {
		// A source can have a file for each entry, and git takes a process for each file.
		if e.Origin == "" && e.Line > 0 && (e.Source == "" || e.Date == "") {
			lines[e.File] = append(lines[e.File], e.Line)
		}
	}
	writers := map[string]git.Commit{}
	for file, wanted := range lines {
		blame, err := h.blame(file, wanted)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			if c, ok := blame[e.Line]; ok && e.File == file && e.Origin == "" {
				writers[e.ID] = c
			}
		}
	}
	return writers, nil
}

// blame returns the commit that wrote each of some lines, and asks git only for those that are not kept.
func (h *History) blame(file string, lines []int) (map[int]git.Commit, error) {
	content, err := h.store.Read(file)
	if err != nil {
		return nil, err
	}
	files, now := store.Load[map[string]blamed](h.store.Cache(), blameFile), blamed{h.Head.Commit, git.BlobID(content), map[int]string{}}
	if kept := files[file]; kept.Head == now.Head && kept.Blob == now.Blob {
		maps.Copy(now.Commits, kept.Commits)
	}
	commits := map[int]git.Commit{}
	var unknown []int
	for _, line := range lines {
		if c, err := h.Git.Commit(h.ctx, now.Commits[line]); err == nil {
			commits[line] = c
		} else {
			unknown = append(unknown, line)
		}
	}
	if len(unknown) == 0 {
		return commits, nil
	}
	found, err := h.Git.Blame(h.ctx, file, content, unknown)
	for line, c := range found {
		commits[line] = c
		if !c.Boundary { // a shallow clone may be deepened
			now.Commits[line] = c.ID
		}
	}
	if len(found) > 0 && h.store.Exists() {
		all := map[string]blamed{}
		maps.Copy(all, files)
		all[file] = now
		_ = store.Save(h.store.Cache(), blameFile, all) // then git is asked again
	}
	return commits, err
}
