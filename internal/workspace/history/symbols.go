package history

import (
	"bytes"
	"maps"
	"slices"
	"unicode"

	"github.com/daybook/daybook/drift"
	"github.com/daybook/daybook/internal/store"
)

const symbolsFile = "symbols.json"

// symbolCache spares a search of the code for names that were looked up before.
type symbolCache struct {
	// Files holds a file in which each name was found.
	Files map[string]string
	// Removed holds, at the commit Head, the answer for each name that the code lacks
	// and the moment from which it was asked about.
	Head    string
	Removed map[string]bool
}

// removedSymbols returns the names in the mentions that the code had when they were written,
// or later, and has no more. A name that it never had may be a library's, or be planned.
func (h *History) removedSymbols(mentions []drift.Mention) ([]drift.Outdated, error) {
	if !slices.ContainsFunc(mentions, func(m drift.Mention) bool { return len(drift.Symbols(m.Entry)) > 0 }) {
		return nil, nil
	}
	cache := store.Load[symbolCache](h.store.Cache(), symbolsFile)
	if cache.Head != h.Head.Commit || cache.Removed == nil {
		cache.Head, cache.Removed = h.Head.Commit, map[string]bool{}
	}
	if cache.Files == nil {
		cache.Files = map[string]string{}
	}
	err := h.lookUpSymbols(mentions, &cache)
	var removed []drift.Outdated
	for _, m := range mentions {
		for _, name := range drift.Symbols(m.Entry) {
			if cache.Files[name] == "" && cache.Removed[symbolKey(name, m)] {
				removed = append(removed, drift.Outdated{ID: m.Entry.ID, Text: m.Entry.Text, Path: name, Fate: drift.Fate{Change: drift.Removed}})
			}
		}
	}
	return removed, err
}

func symbolKey(name string, m drift.Mention) string {
	return name + " " + m.Written.ID + m.Written.Time.UTC().String()
}

// lookUpSymbols brings the cache up to date for the names in the mentions, and keeps it.
func (h *History) lookUpSymbols(mentions []drift.Mention, cache *symbolCache) error {
	var unknown []string
	for _, m := range mentions {
		for _, name := range drift.Symbols(m.Entry) {
			if _, asked := cache.Removed[symbolKey(name, m)]; !asked && !h.fileHas(cache.Files[name], name) {
				unknown = append(unknown, name)
				delete(cache.Files, name)
			}
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	found, err := h.store.Repo.FindNames(h.ctx, unknown, h.store.Owned())
	if err != nil {
		return err
	}
	maps.Copy(cache.Files, found)
	if h.store.Exists() {
		defer func() { _ = store.Save(h.store.Cache(), symbolsFile, cache) }() // then git is asked again
	}
	for _, m := range mentions {
		for _, name := range drift.Symbols(m.Entry) {
			if _, asked := cache.Removed[symbolKey(name, m)]; asked || cache.Files[name] != "" {
				continue
			}
			// Without a commit, Written is the end of the entry's day, and all of that day counts.
			changed, err := h.Git.ChangedName(h.ctx, h.Head.Commit, m.Written.ID, m.Written.Time.AddDate(0, 0, -1), name, h.store.Owned())
			if err != nil {
				return err
			}
			cache.Removed[symbolKey(name, m)] = changed
		}
	}
	return nil
}

// fileHas reports whether a file of the working tree still has a name as a whole word.
func (h *History) fileHas(file, name string) bool {
	if file == "" {
		return false
	}
	text, _ := h.store.Read(file) // then git looks for it
	for word := range bytes.FieldsFuncSeq(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if string(word) == name {
			return true
		}
	}
	return false
}
