package meaning

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/embed"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
)

// A hook has no time to embed entries. So a folder of the cache has a table of their passages'
// vectors, which another process makes, and the version of memory that it was made from.
const (
	tableFile   = "passages-1.bin"
	versionFile = "passages-1.json"
)

// Name is what an entry's passages are filed under.
type Name = [embed.NameSize]byte

// IsCurrent reports whether a folder's table has been made, or tried, for a version of its entries.
func IsCurrent(folder store.Folder, version string) bool {
	return store.Load[string](folder, versionFile) == version
}

// Entry is an entry, and the name by which its owner finds it again.
type Entry struct {
	entry.Entry
	Name string
}

// MakeTable replaces a folder's table. It embeds only the passages that are new to the store, and keeps
// those that it has done if ctx ends first.
func MakeTable(ctx context.Context, s *store.Store, folder store.Folder, model *embed.Model, version string, entries []Entry, progress embed.Progress) error {
	var names, texts []string
	for _, e := range entries {
		for _, passage := range Passages(e.Entry) {
			names, texts = append(names, e.Name), append(texts, passage)
		}
	}
	cache := Cache(s)
	cache.Progress = progress
	vectors, err := cache.Vectors(ctx, model, texts)
	if err != nil {
		return err
	}
	if err := folder.Write(tableFile, embed.NewTable(names, vectors)); err != nil {
		return err
	}
	return MarkTried(folder, version)
}

// MarkTried keeps hooks from asking again for a table that cannot be made, until memory changes.
func MarkTried(folder store.Folder, version string) error {
	return store.Save(folder, versionFile, version)
}

// Closeness returns, for each folder, how close each entry of its table is to a prompt. A
// folder has none if there is no model, no table, or nothing in the prompt that the model can use.
func Closeness(ctx context.Context, env store.Env, prompt string, folders ...store.Folder) ([]map[Name]float32, error) {
	all, tables := make([]map[Name]float32, len(folders)), make([]embed.Table, len(folders))
	if !Installed(env) {
		return all, nil
	}
	sentences := Sentences(prompt)
	hasTable := func(folder store.Folder) bool { _, err := os.Stat(folder.File(tableFile)); return err == nil }
	if len(sentences) == 0 || !slices.ContainsFunc(folders, hasTable) {
		return all, nil
	}
	var reading fault.Group
	reading.Go(func() {
		for i, folder := range folders {
			tables[i] = readTable(folder)
		}
	})
	queries, err := embedOnce(ctx, ModelDir(env), sentences)
	reading.Wait()
	for i, table := range tables {
		if table != nil && err == nil {
			all[i] = table.Closeness(queries)
		}
	}
	return all, err
}

// readTable returns nil for a table that is missing or damaged, and has it made again.
func readTable(folder store.Folder) embed.Table {
	table, _ := os.ReadFile(folder.File(tableFile))
	if embed.Table(table).Sound() {
		return table
	}
	if table != nil {
		_ = errors.Join(os.Remove(folder.File(tableFile)), os.Remove(folder.File(versionFile))) // then the next hook finds it so
	}
	return nil
}

func embedOnce(ctx context.Context, dir string, texts []string) ([]embed.Vector, error) {
	model, err := embed.Map(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = model.Close() }()
	return model.Embed(ctx, texts)
}
