package workspace

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/source"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/internal/workspace/report"
)

// Sources returns the memory that the project keeps in other tools' forms. It reads none of it.
func (ws *Workspace) Sources() []source.Source {
	if ws.seen.sources == nil {
		ws.seen.sources = append([]source.Source{}, source.Discover(ws.Store)...)
	}
	return ws.seen.sources
}

// SourcesVersion changes whenever the entries or the focus of a source may have.
func (ws *Workspace) SourcesVersion() string {
	var version strings.Builder
	for _, s := range ws.Sources() {
		version.WriteString(s.Path + s.Version())
	}
	return version.String()
}

// SourcedCache returns the folder for what is derived from memory and the sources together.
// Checkouts share an outside store but not their sources, and would keep replacing each other's.
func (ws *Workspace) SourcedCache() store.Folder {
	if ws.Outside() && len(ws.Sources()) > 0 {
		return ws.Code().Cache().Sub("with-store")
	}
	return ws.Cache()
}

// keptContents is a source as it was last read.
type keptContents struct {
	Version string
	source.Contents
}

// ReadSource returns what a source says. Where the project has memory, it is read again only
// once it has changed. Several goroutines may call it.
func (ws *Workspace) ReadSource(s source.Source) source.Contents {
	name, version := "source-"+wording.Hash(s.Path)+".json", fmt.Sprint(sourceFormat, s.Version(), ws.Today()[:len("2006-01")], ws.Settings.Sections)
	if s.Form == source.Prose {
		return s.Read(ws.Options())
	}
	if kept := store.Load[keptContents](ws.Code().Cache(), name); kept.Version == version {
		return kept.Contents
	}
	c := s.Read(ws.Options())
	if s.Form == source.Records {
		ws.dateByGit(s, c.Entries)
	}
	if ws.Exists() {
		_ = store.Save(ws.Code().Cache(), name, keptContents{version, c}) // then it is read again
	}
	return c
}

// sourceFormat changes whenever the same source would give other contents.
const sourceFormat = 3

// dateTime is how long git gets to date a folder's records.
const dateTime = 250 * time.Millisecond

// dateByGit dates each record that has no date by the commit that added it, unless a later
// record is older than that: then the folder was moved or imported. The ids stay as they are.
func (ws *Workspace) dateByGit(s source.Source, records []memory.Entry) {
	repo := ws.Code().Repo
	if repo == nil || !slices.ContainsFunc(records, func(e memory.Entry) bool { return e.Date == "" }) {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), dateTime)
	defer cancel()
	h := repo.History()
	defer h.Close()
	added, _ := h.AddedIn(ctx, s.Path) // then they stay undated
	latest := ws.Today()
	for i, e := range slices.Backward(records) {
		if c, ok := added[e.File]; ok && e.Date == "" && dates.Day(c.AuthorTime, ws.Now) <= latest {
			records[i].Date = dates.Day(c.AuthorTime, ws.Now)
		} else if e.Date != "" {
			latest = min(latest, e.Date)
		}
	}
}

// Sourced returns what all of the sources say.
func (ws *Workspace) Sourced() source.Contents {
	if ws.seen.sourced == nil {
		all := &source.Contents{}
		for _, s := range ws.Sources() {
			c := ws.ReadSource(s)
			ws.seen.found = append(ws.seen.found, report.SourceOf(s, c))
			all.Entries, all.Focus, all.Unread = append(all.Entries, c.Entries...), append(all.Focus, c.Focus...), append(all.Unread, c.Unread...)
		}
		ws.seen.sourced = all
	}
	return *ws.seen.sourced
}

// Found lists the sources, with how much each holds.
func (ws *Workspace) Found() []report.Source {
	ws.Sourced()
	found := append([]report.Source{}, ws.seen.found...)
	for i, s := range ws.Sources() {
		if s.Adopted {
			text, _ := ws.Memory().Text(s.Path) // Unread reports it
			found[i].Entries += len(memory.Parse(ws.Role(s.Path), text, ws.Options()).Entries())
		}
	}
	return found
}

// IsFreeText reports whether unread lines are the usual prose of another tool's file. They are
// no fault: list names them, and recall has them.
func (ws *Workspace) IsFreeText(u memory.Unread) bool {
	if u.Line <= 1 || !slices.ContainsFunc(ws.Sources(), func(s source.Source) bool { return s.Path == u.File && s.FreeForm() }) {
		return false
	}
	text, err := ws.Stored().Text(u.File)
	return err == nil && markdown.FindConflict(text) == 0
}

// WithSources has a memory include the entries of the sources, and returns it.
func (ws *Workspace) WithSources(m *memory.Memory) *memory.Memory {
	m.Sourced = func() []memory.Entry { return ws.Sourced().Entries }
	return m
}

// Adoptable returns, by role, the owner's file that could take the place of one that daybook
// has not made yet.
func (ws *Workspace) Adoptable() map[store.Role]source.Source {
	found := map[store.Role]source.Source{}
	for _, s := range ws.Sources() {
		role := s.Role()
		_, taken := found[role]
		_, placed := ws.Settings.Paths[string(role)]
		if role != "" && !taken && !placed && !ws.Outside() && !ws.Has(ws.Path(role)) {
			found[role] = s
		}
	}
	return found
}

// AwaitsAdoption reports whether the project has such files, and init has not run. A write
// then goes to a handoff file, which neither changes the owner's file nor starts its twin.
func (ws *Workspace) AwaitsAdoption() bool {
	return !ws.HasState() && !ws.HasDailyLogs() && len(ws.Adoptable()) > 0
}
