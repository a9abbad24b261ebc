package local

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/wording"
)

// Project is the record of a project that was worked on from this machine.
// All of a repository's worktrees share one.
type Project struct {
	// Main is the main checkout, and Checkout the worktree that was used last.
	Main     string    `json:"main"`
	Checkout string    `json:"checkout"`
	Seen     time.Time `json:"seen"`
	// File is the record's name in the list.
	File string `json:"file"`
}

const (
	// markFile is a copy of the record inside the repository, which moves with it.
	markFile = "project.json"
	// A record is rewritten at most once in renewAfter. One whose folder is gone
	// is kept for goneDays, since it may be on a disk that is not mounted.
	renewAfter = time.Minute
	goneDays   = 90
)

// The list is a file for each project, so it needs no lock.
func projectList(env store.Env) store.Folder { return env.Machine().Sub("projects") }

// NoteProject puts a project on this machine's list, or renews it there. For a
// known one that is one small read and at most one small write. A failure only
// leaves it off the list until the next time.
func NoteProject(s *store.Store) {
	list := projectList(s.Env)
	if s.Personal || list == "" {
		return
	}
	now := Project{Main: s.MainFolder(), Checkout: s.Folder(), Seen: s.Now, File: wording.Hash(string(s.Shared)) + ".json"}
	was := store.Load[Project](list, now.File)
	if was.Checkout == now.Checkout && s.Now.Sub(was.Seen).Abs() < renewAfter {
		return
	}
	if store.Save(list, now.File, now) == nil && was.Main == "" {
		welcome(s, now)
	}
}

// welcome tidies up for a project that is new at its path, and may have moved there.
func welcome(s *store.Store, now Project) {
	if gone(s.Machine().File(".gitignore")) {
		_ = s.Machine().Write(".gitignore", []byte("*\n"))
	}
	mark := store.Load[Project](s.Shared, markFile)
	for _, p := range Projects(s.Env) {
		moved := p.File == mark.File
		if !gone(p.Main) || !moved && s.Now.Sub(p.Seen) < goneDays*24*time.Hour {
			continue
		}
		_ = os.Remove(projectList(s.Env).File(p.File))
		if moved {
			_ = os.Rename(string(keptTranscripts(s.Env, p.Main)), string(KeptTranscripts(s)))
		}
	}
	_ = store.Save(s.Shared, markFile, now)
}

func gone(path string) bool {
	_, err := os.Lstat(path)
	return os.IsNotExist(err)
}

// Projects returns the records on the list, whether or not their folders exist.
func Projects(env store.Env) []Project {
	files, _ := os.ReadDir(string(projectList(env)))
	var all []Project
	for _, f := range files {
		if !strings.HasSuffix(f.Name(), ".json") {
			continue
		}
		if p := store.Load[Project](projectList(env), f.Name()); filepath.IsAbs(p.Main) && filepath.IsAbs(p.Checkout) {
			p.File = f.Name()
			all = append(all, p)
		}
	}
	return all
}

// Places returns the folders that exist and may hold the project, likeliest
// first. A repository that was renamed is found beside its old path.
func (p Project) Places() []string {
	var places []string
	for _, dir := range []string{p.Main, p.Checkout} {
		if !gone(dir) {
			places = append(places, dir)
		}
	}
	if !gone(p.Main) {
		return places
	}
	siblings, _ := os.ReadDir(filepath.Dir(p.Main))
	for _, sibling := range siblings {
		dir := filepath.Join(filepath.Dir(p.Main), sibling.Name())
		if sibling.IsDir() && store.Load[Project](store.Folder(filepath.Join(dir, ".git", "daybook")), markFile).File == p.File {
			return []string{dir}
		}
	}
	return places
}

// KeptTranscripts returns the folder of the personal store that keeps the
// project's conversations. It follows the project when that moves.
func KeptTranscripts(s *store.Store) store.Folder { return keptTranscripts(s.Env, s.MainFolder()) }

func keptTranscripts(env store.Env, main string) store.Folder {
	return store.Folder(env.Home()).Sub("transcripts").Sub(filepath.Base(main) + "-" + wording.Hash(main))
}
