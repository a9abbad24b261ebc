// Package workspacetest opens workspaces on real repositories, for tests of the use cases.
package workspacetest

import (
	"testing"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/testkit/gittest"
	"github.com/daybook/daybook/internal/workspace"
)

// Project is a repository with daybook's settings committed.
type Project struct {
	*gittest.Repo
	t testing.TB
	// Now and Session are those of the next command. The clock starts on Friday 2026-12-25.
	Now     time.Time
	Session string
}

// New returns a project with some settings, and with files given as pairs of a path
// and its content.
func New(t testing.TB, settings string, pathsAndContents ...string) *Project {
	t.Helper()
	repo := gittest.New(t)
	repo.Commit("Start", append([]string{store.SettingsFile, settings}, pathsAndContents...)...)
	return &Project{Repo: repo, t: t, Now: time.Date(2026, 12, 25, 14, 5, 0, 0, time.UTC), Session: "s1"}
}

// Open opens the project as a new command would.
func (p *Project) Open() *workspace.Workspace {
	p.t.Helper()
	ws, err := workspace.Open(store.Env{Dir: p.Dir, Vars: p.At(p.Now).Env, Now: p.Now, Session: p.Session})
	if err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(ws.Close)
	return ws
}

// Texts returns the texts of the open entries of a kind.
func (p *Project) Texts(kind entry.Kind) []string {
	var texts []string
	for _, e := range p.Open().Memory().OpenEntries(kind) {
		texts = append(texts, e.Text)
	}
	return texts
}
