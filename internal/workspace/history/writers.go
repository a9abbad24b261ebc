package history

import (
	"strings"

	"github.com/daybook/daybook/internal/git"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/wording"
)

// blameFile keeps what git blame has said, which takes longer with each commit to a file.
const blameFile = "blame.json"

// blamed holds the commit that wrote each of some lines, by a hash of its file and its text.
// That stays true in every descendant of Head, as long as the line is there.
type blamed struct {
	Head    string
	Commits map[string]string
}

// Writers returns the commit that wrote each entry's first line, by id. An entry
// that is not committed is left out. It is safe to call on nil.
func (h *History) Writers(entries []memory.Entry) (map[string]git.Commit, error) {
	if h == nil {
		return nil, nil
	}
	byFile := map[string][]memory.Entry{}
	for _, e := range entries {
		// A source can have a file for each entry, and git takes a process for each file.
		if e.Origin == "" && e.Line > 0 && (e.Source == "" || e.Date == "") {
			byFile[e.File] = append(byFile[e.File], e)
		}
	}
	writers := map[string]git.Commit{}
	if len(byFile) == 0 {
		return writers, nil
	}
	known := h.knownBlame()
	before := len(known.Commits)
	for file, entries := range byFile {
		if err := h.blame(file, entries, known, writers); err != nil {
			return nil, err
		}
	}
	if (len(known.Commits) > before || known.Head != h.Head.Commit) && h.store.Exists() {
		_ = store.Save(h.store.Cache(), blameFile, blamed{h.Head.Commit, known.Commits}) // then git is asked again
	}
	return writers, nil
}

// knownBlame returns what is kept, unless HEAD has left the history that it was true of.
func (h *History) knownBlame() blamed {
	known := store.Load[blamed](h.store.Cache(), blameFile)
	if known.Commits != nil && known.Head != h.Head.Commit {
		if base, _ := h.store.Repo.MergeBase(h.ctx, known.Head, h.Head.Commit); base != known.Head { // it may be gone
			known.Commits = nil
		}
	}
	if known.Commits == nil {
		known.Commits = map[string]string{}
	}
	return known
}

// blame adds the writers of one file's entries, and makes known those that git had to be asked for.
func (h *History) blame(file string, entries []memory.Entry, known blamed, writers map[string]git.Commit) error {
	content, err := h.store.Read(file)
	if err != nil {
		return err
	}
	text := string(content)
	lines, keys := strings.SplitAfter(text, "\n"), map[int]string{}
	var asked []int
	for _, e := range entries {
		if e.Line <= len(lines) && strings.Count(text, lines[e.Line-1]) == 1 { // one of two equal lines is not known by its text
			keys[e.Line] = wording.Hash(file + "\n" + lines[e.Line-1])
		}
		if c, err := h.Git.Commit(h.ctx, known.Commits[keys[e.Line]]); err == nil {
			writers[e.ID] = c
		} else {
			asked = append(asked, e.Line)
		}
	}
	if len(asked) == 0 {
		return nil
	}
	commits, err := h.Git.Blame(h.ctx, file, content, asked)
	for _, e := range entries {
		c, committed := commits[e.Line]
		if committed {
			writers[e.ID] = c
		}
		if committed && !c.Boundary && keys[e.Line] != "" { // a shallow clone may be deepened
			known.Commits[keys[e.Line]] = c.ID
		}
	}
	return err
}
