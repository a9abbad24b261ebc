package curate

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/redact"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/input"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/report"
)

// Page is the first-person page that opens the briefing.
type Page struct {
	// Text is "" if there is none.
	Text string `json:"text"`
	File string `json:"file"`
	// Origin is "personal" for the user's own page.
	Origin string `json:"origin,omitempty"`
}

// Identity returns the project's page or, where it has none, the user's.
func Identity(ws *workspace.Workspace) (Page, error) {
	own, err := pageOf(ws)
	if err != nil || own.Text != "" || ws.Personal {
		return own, err
	}
	if personal, err := ws.PersonalStore(); err == nil {
		if theirs, err := pageOf(personal); err != nil || theirs.Text != "" {
			return theirs, err
		}
	}
	return own, nil
}

func pageOf(ws *workspace.Workspace) (Page, error) {
	p := Page{File: ws.Path(store.Identity)}
	text, err := ws.Memory().Text(p.File)
	p.Text, p.Origin = plain(text), ws.Origin()
	return p, err
}

// plain returns a page without what an editor or a terminal would act on.
func plain(text []byte) string {
	return strings.TrimSpace(redact.Printable(strings.ReplaceAll(string(text), "\ufeff", "")))
}

// Print implements page.Result.
func (r Page) Print(p *page.Page) {
	if r.Text == "" {
		p.Linef("no identity yet: daybook identity --draft gathers material for one, and --set saves it")
	} else {
		p.Block("", r.Text)
	}
}

// Rewritten is what became of a new page.
type Rewritten struct{ report.Written }

// Print implements page.Result.
func (r Rewritten) Print(p *page.Page) {
	if !r.DryRun && len(r.Files) == 0 {
		p.Linef("the page says that already")
	} else if !r.DryRun {
		p.Linef("saved to %s", r.Files[0])
	}
	r.Written.Print(p)
}

// briefedPage is about as much of a page as leaves the briefing room for the rest.
const briefedPage = 3000

// SetIdentity replaces the page.
func SetIdentity(ctx context.Context, ws *workspace.Workspace, raw []byte, dryRun bool) (Rewritten, error) {
	if len(raw) > input.MaxHandoff {
		return Rewritten{}, fault.New("a page of a few paragraphs works best", "the page is over the limit of 1 MiB")
	}
	decoded, _, err := markdown.Decode(raw)
	if err != nil {
		return Rewritten{}, fault.New("give it as UTF-8 markdown", "cannot read the page: %w", err)
	}
	text, warnings := redact.Markdown(plain(decoded))
	text = strings.TrimSpace(text)
	if text == "" {
		return Rewritten{}, fault.New("give it as an argument, with --file or on standard input", "the page is empty")
	}
	if len(text) > briefedPage {
		warnings = append(warnings, "the page is long, and the briefing may show only its start")
	}
	w, err := ws.Change(ctx, dryRun, func(m *memory.Memory) ([]memory.Op, error) {
		if old, err := m.Text(ws.Path(store.Identity)); err != nil || plain(old) == text {
			return nil, err
		}
		return []memory.Op{{Verb: memory.Write, Entry: entry.Entry{Detail: text + "\n"}}}, nil
	})
	w.Warnings = append(w.Warnings, warnings...)
	return Rewritten{w}, err
}

// Version is the page as a commit left it. Text is "" if that deleted it.
type Version struct {
	Commit
	Text string `json:"text"`
}

// Versions is the history of the page, newest first.
type Versions struct {
	Versions []Version `json:"versions"`
	// Uncommitted is the page, if it differs from the newest version.
	Uncommitted string `json:"uncommitted,omitempty"`
}

// maxVersions is how far back the history goes.
const maxVersions = 50

// IdentityHistory reads from git the versions of the page that Identity returns.
func IdentityHistory(ctx context.Context, ws *workspace.Workspace) (Versions, error) {
	now, err := Identity(ws)
	if err == nil && now.Origin != "" {
		ws, err = ws.PersonalStore()
	}
	r := Versions{Versions: []Version{}, Uncommitted: now.Text}
	if err != nil {
		return r, err
	}
	h := ws.History(ctx)
	if h == nil {
		return r, nil
	}
	commits, err := h.Git.FileLog(ctx, now.File, maxVersions)
	for _, c := range commits {
		tree, err := h.Git.Tree(ctx, c.ID)
		if err != nil {
			return r, err
		}
		raw, err := tree.ReadFile(ctx, now.File, store.MaxFile)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return r, err
		}
		text, _, _ := markdown.Decode(raw) // a version that is not text shows as empty
		r.Versions = append(r.Versions, Version{commitOf(c, ws.Now), plain(text)})
	}
	if len(r.Versions) > 0 && r.Versions[0].Text == now.Text {
		r.Uncommitted = ""
	}
	return r, err
}

// Print implements page.Result.
func (r Versions) Print(p *page.Page) {
	if r.Uncommitted != "" {
		p.Heading("NOT COMMITTED", "")
		p.Block("  ", r.Uncommitted)
	} else if len(r.Versions) == 0 {
		Page{}.Print(p)
	}
	for _, v := range r.Versions {
		p.Heading(v.Date, "  "+v.ID[:7]+" by "+v.Author)
		p.Block("  ", cmp.Or(v.Text, "(deleted)"))
	}
}
