package source

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/filestat"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/glob"
)

// Limits keep a large source from slowing a hook. Of more files, the last by name count.
const (
	maxFiles   = 1000
	maxVisited = 4000
	maxDepth   = 6
)

// Source is a file or a folder of another convention.
type Source struct {
	Convention Convention
	// Path is relative to the top of the checkout.
	Path string
	Form Form
	// Files holds each file with its version, in order. Beyond counts those that were left out.
	Files  []filestat.Source
	Beyond int
	// Adopted is set if daybook writes to the file, and so reads its role's entries itself.
	Adopted bool

	rule rule
	from *store.Store
	// otherMarkup holds the records of a folder that are not in markdown, and so not read.
	otherMarkup []string
}

// Role returns the file of daybook's whose place the source can take, or "".
func (s Source) Role() store.Role {
	if s.rule.role == store.Tasks {
		return "" // daybook writes no tasks
	}
	return s.rule.role
}

// FreeForm reports whether text between the entries is usual in the source, and so no news.
// Recall has all of it.
func (s Source) FreeForm() bool { return s.rule.role == store.Current || s.rule.role == store.Tasks }

// ReadAs returns the file of daybook's that a Document is read as, or "".
func (s Source) ReadAs() store.Role { return s.rule.role }

// Version changes whenever the source may have.
func (s Source) Version() string {
	sum := fnv.New128a()
	_, _ = fmt.Fprint(sum, s.Convention, s.Adopted, s.otherMarkup)
	for _, f := range s.Files {
		_, _ = io.WriteString(sum, f.Key+f.Version)
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// finder lists each folder once, and gives each file to one source.
type finder struct {
	memory, code *store.Store
	listings     map[string][]fs.DirEntry
	claimed      map[string]bool
	visited      int
	found        []Source
}

// Discover returns the sources of a store's project, apart from those that are turned off. It
// lists a few folders, and reads only the small files that name another. What it cannot
// reach, it passes over.
func Discover(s *store.Store) []Source {
	if s.Personal {
		return nil
	}
	f := &finder{memory: s, code: s.Code(), listings: map[string][]fs.DirEntry{}, claimed: map[string]bool{}}
	for _, c := range conventions() {
		for _, folder := range c.folders {
			f.addConvention(c, f.find(folder))
		}
	}
	for _, dir := range f.recordFolders() {
		f.addRecords(ADR, dir)
	}
	f.addBacklog()
	if log := f.find(".beads/issues.jsonl"); log != "" {
		f.add(Source{Convention: Beads, Path: log, Form: IssueLog}, log)
	}
	f.addPages()
	return f.found
}

func (f *finder) list(dir string) []fs.DirEntry {
	entries, listed := f.listings[dir]
	if !listed {
		entries = f.code.Entries(dir)
		f.listings[dir] = entries
	}
	return entries
}

// find returns a path of the project as the disk spells it, or "" if nothing is there.
func (f *finder) find(name string) string { return f.findIn(cmp.Or(f.code.Package, "."), name) }

func (f *finder) findIn(dir, name string) string {
	for part := range strings.SplitSeq(name, "/") {
		if part == "." || part == "" {
			continue
		}
		entries := f.list(dir)
		at := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), part) })
		if at < 0 {
			return ""
		}
		dir = path.Join(dir, entries[at].Name())
	}
	return dir
}

// add keeps a source with those of the files that no other has claimed.
func (f *finder) add(s Source, files ...string) {
	s.from = cmp.Or(s.from, f.code)
	files = slices.DeleteFunc(files, func(file string) bool {
		taken := f.claimed[file] || s.from.Role(file) != "" && !s.Adopted
		f.claimed[file] = true
		return taken || f.isOff(s.Convention, file)
	})
	s.Beyond = max(0, len(files)-maxFiles)
	s.Files = filestat.Files(s.from.Root, files[s.Beyond:])
	if len(s.Files) > 0 {
		f.found = append(f.found, s)
	}
}

// UnknownOff returns the words under [sources] off that name no convention and no file.
func UnknownOff(s *store.Store) []string {
	return slices.DeleteFunc(slices.Clone(s.Settings.Sources.Off), func(off string) bool {
		named := func(c Convention) bool { return strings.EqualFold(off, string(c)) }
		isPath := strings.ContainsAny(off, "/.*?") || s.Code().Has(path.Join(s.Code().Package, off))
		return isPath || named("all") || slices.ContainsFunc(Names(), named)
	})
}

func (f *finder) isOff(c Convention, file string) bool {
	return slices.ContainsFunc(f.memory.Settings.Sources.Off, func(off string) bool {
		return strings.EqualFold(off, string(c)) || strings.EqualFold(off, "all") || glob.Match("/"+path.Join(f.code.Package, off), file)
	})
}

func (f *finder) addConvention(c convention, dir string) {
	if dir == "" || f.findIn(dir, c.marker) == "" {
		return
	}
	for _, r := range c.files {
		if file := f.findIn(dir, r.name); file != "" {
			f.add(Source{Convention: c.name, Path: file, Form: Document, rule: r, Adopted: f.code.Role(file) != ""}, file)
		}
	}
	if c.pages {
		f.add(Source{Convention: c.name, Path: dir, Form: Prose}, f.markdownIn(dir, maxDepth)...)
	}
}

// markdownIn returns the markdown files in a folder, and in those below it to a depth.
func (f *finder) markdownIn(dir string, depth int) []string {
	var files []string
	for _, e := range f.list(dir) {
		f.visited++
		name := strings.ToLower(e.Name())
		switch {
		case name[0] == '.' || name == "node_modules" || name == "templates":
		case e.IsDir() && depth > 0 && f.visited < maxVisited:
			files = append(files, f.markdownIn(path.Join(dir, e.Name()), depth-1)...)
		case !e.IsDir() && strings.HasSuffix(name, ".md"):
			files = append(files, path.Join(dir, e.Name()))
		}
	}
	return files
}

// addPages adds the other pages beside daybook's state files, and those that the settings name.
func (f *finder) addPages() {
	for _, pattern := range f.memory.Settings.Sources.Search {
		pattern = path.Join(f.code.Package, pattern)
		files := append(f.markdownIn(glob.Folder(pattern), maxDepth), pattern)
		f.add(Source{Convention: Pages, Path: pattern, Form: Prose}, slices.DeleteFunc(files, func(file string) bool { return !glob.Match("/"+pattern, file) })...)
	}
	state := path.Dir(f.memory.Path(store.StampLog))
	if !f.memory.Has(f.memory.Path(store.Current)) || path.Base(state) != "state" {
		return
	}
	if f.memory.Outside() {
		f.code, f.listings = f.memory, map[string][]fs.DirEntry{}
	}
	f.add(Source{Convention: Pages, Path: state, Form: Prose, from: f.memory}, f.markdownIn(state, maxDepth)...)
}

// setting returns the value of a key in a small YAML file of the project, or with no key its first line.
func (f *finder) setting(name string, keys ...string) string {
	file := f.find(name)
	if file == "" {
		return ""
	}
	text, _ := readText(f.code, file, 64<<10) // one that cannot be read names nothing
	if len(keys) == 0 {
		first, _, _ := strings.Cut(string(text), "\n")
		return strings.TrimSpace(first)
	}
	for line := range strings.Lines(string(text)) {
		if key, value, _ := strings.Cut(strings.TrimSpace(line), ":"); slices.Contains(keys, key) {
			return unquoted(value)
		}
	}
	return ""
}

func (f *finder) addBacklog() {
	for _, name := range []string{f.setting("backlog.config.yml", "backlog_directory", "backlogDirectory"), "backlog", ".backlog"} {
		dir := f.find(name)
		if name == "" || dir == "" || f.findIn(dir, "tasks") == "" {
			continue
		}
		var tasks []string
		for _, folder := range []string{"completed", "tasks"} {
			if found := f.findIn(dir, folder); found != "" {
				tasks = append(tasks, f.markdownIn(found, 0)...)
			}
		}
		f.add(Source{Convention: Backlog, Path: dir, Form: TaskFiles}, slices.DeleteFunc(tasks, func(file string) bool { return !strings.Contains(file, " - ") })...)
		f.addRecords(Backlog, f.findIn(dir, "decisions"))
		if docs := f.findIn(dir, "docs"); docs != "" {
			f.add(Source{Convention: Backlog, Path: docs, Form: Prose}, f.markdownIn(docs, maxDepth)...)
		}
	}
}

// recordFolders returns the folders that the project names for its ADRs, and those that are called so.
func (f *finder) recordFolders() []string {
	var dirs []string
	for _, name := range append(slices.Clone(f.memory.Settings.Sources.ADR), f.setting(".adr-dir"), f.setting(".log4brains.yml", "adrFolder")) {
		if dir := f.find(name); name != "" && dir != "" {
			dirs = append(dirs, dir)
		}
	}
	return append(dirs, f.recordFoldersIn(cmp.Or(f.code.Package, "."), 3)...)
}

// leadsToRecords holds the names of the folders in which one of ADRs is looked for.
const leadsToRecords = " doc docs documentation architecture arch design dev development developer developers engineering technical project source reference internal contributing "

func (f *finder) recordFoldersIn(dir string, depth int) []string {
	var dirs []string
	for _, e := range f.list(dir) {
		name := strings.Trim(strings.ToLower(e.Name()), "._")
		switch {
		case !e.IsDir():
		case name == "adr" || name == "adrs" || strings.HasPrefix(name, "decision") || strings.HasSuffix(name, "decisions") || strings.HasSuffix(name, "decision-records"):
			dirs = append(dirs, path.Join(dir, e.Name()))
		case depth > 0 && strings.Contains(leadsToRecords, " "+name+" ") && (name != "internal" || depth < 3):
			dirs = append(dirs, f.recordFoldersIn(path.Join(dir, e.Name()), depth-1)...)
		}
	}
	return dirs
}

func (f *finder) addRecords(c Convention, dir string) {
	if dir == "" {
		return
	}
	var files []string
	numbers := map[string]int{}
	for _, file := range f.markdownIn(dir, 1) {
		if name := parseRecordName(file); name.valid() {
			files, numbers[file] = append(files, file), name.number
		}
	}
	slices.SortStableFunc(files, func(a, b string) int { return cmp.Compare(numbers[a], numbers[b]) })
	f.add(Source{Convention: c, Path: dir, Form: Records, otherMarkup: f.otherMarkupIn(c, dir, numbers)}, files...)
}

// otherMarkupIn returns a folder's records in AsciiDoc and the like. A file with the number of
// a markdown record is taken for its attachment.
func (f *finder) otherMarkupIn(c Convention, dir string, records map[string]int) []string {
	taken := slices.Collect(maps.Values(records))
	var files []string
	for _, e := range f.list(dir) {
		if !slices.Contains([]string{".adoc", ".asciidoc", ".rst", ".org", ".mdx"}, strings.ToLower(path.Ext(e.Name()))) {
			continue
		}
		file := path.Join(dir, e.Name())
		if name := parseRecordName(file); name.valid() && !slices.Contains(taken, name.number) && !f.isOff(c, file) {
			files = append(files, file)
		}
	}
	return files
}

// RecordFolder returns the project's folder of ADRs, which may be empty, and whether it has one.
func RecordFolder(s *store.Store) (Source, bool) {
	for _, found := range Discover(s) {
		if found.Convention == ADR {
			return found, true
		}
	}
	f := &finder{memory: s, code: s.Code(), listings: map[string][]fs.DirEntry{}}
	for _, dir := range f.recordFolders() {
		holdsOtherThings := slices.ContainsFunc(f.list(dir), func(e fs.DirEntry) bool {
			return e.Name()[0] != '.' && !strings.HasSuffix(e.Name(), ".md") && !e.IsDir()
		})
		if !holdsOtherThings && !f.isOff(ADR, dir) {
			return Source{Convention: ADR, Path: dir, Form: Records, from: f.code}, true
		}
	}
	return Source{}, false
}
