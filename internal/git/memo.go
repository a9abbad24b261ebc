package git

import (
	"os"
	"slices"
	"strconv"
	"strings"
)

// memo is the cache file of LastChanges: lines of `COMMIT "PATH" ANSWER`, oldest
// first. A commit's history never changes, so no line goes stale and writers
// need no lock.
type memo struct {
	lines   []string
	changed bool
}

func loadMemo(file string) *memo {
	data, _ := os.ReadFile(file) // without it the search is only slower
	return &memo{lines: slices.DeleteFunc(strings.Split(string(data), "\n"), func(line string) bool {
		return !isID(line[strings.LastIndexByte(line, ' ')+1:])
	})}
}

func memoKey(commit, path string) string { return commit + " " + strconv.Quote(path) + " " }

func (m *memo) get(commit, path string) string {
	key := memoKey(commit, path)
	for _, line := range slices.Backward(m.lines) {
		if answer, ok := strings.CutPrefix(line, key); ok {
			return answer
		}
	}
	return ""
}

func (m *memo) add(commit, path, answer string) {
	if m.get(commit, path) != answer {
		m.lines = append(m.lines, memoKey(commit, path)+answer)
		m.changed = true
	}
}

func (m *memo) save(file string) {
	const maxLines = 256
	if m.changed && file != "" {
		kept := m.lines[max(0, len(m.lines)-maxLines):]
		_ = replaceFile(file, []byte(strings.Join(kept, "\n")+"\n")) // only a cache
	}
}
