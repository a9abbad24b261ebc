package brief

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/filestat"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/history"
	"github.com/daybook/daybook/internal/workspace/local"
)

// briefing gathers the briefing in two parts that are cached apart, so that a new
// commit does not cost a parse of every file. With cheap set it asks history little.
func (g *gatherer) briefing(cheap bool) *Briefing {
	head, _ := g.ws.Checkout().Head(g.ctx) // without it the news is of no commit
	content, keptAs := g.keptContent(g.readAhead)
	b := &content.Briefing
	b.Beyond, b.empty = content.Beyond, content.Empty
	if g.tidier.Due(content.Untended) {
		b.Notices = append(b.Notices, "memory could be tidied: daybook dream proposes how")
	}
	key := fmt.Sprint(keptAs.key, head, g.others.Version(), cheap, worktreesKey(g.ws), g.missing(content.Mentions))
	n, made := remember(g, "news", key, func() (news, string) {
		n := g.news(content, cheap)
		return n, min(keptAs.until, g.newsUntil(n))
	})
	n.Freshness = history.Older(n.Freshness, dates.Between(made.from, g.ws.Today()))
	n.addTo(b)
	return b
}

// keptContent runs meanwhile beside its own work, if it has to make the content.
func (g *gatherer) keptContent(meanwhile func()) (content, kept) {
	head, _ := g.ws.Checkout().Head(g.ctx) // without it no note is labelled with its branch
	files := fmt.Sprint(filesKey(g.ws), g.upstream, head.Branch, g.ws.SourcesVersion())
	if personal := g.ws.Companion(); personal != nil {
		files += filesKey(personal)
	}
	return remember(g, "content", files, func() (content, string) {
		var beside fault.Group
		beside.Go(meanwhile)
		defer beside.Wait()
		c, until := g.content()
		// The advice can wait, so it need not be made for each day.
		c.Untended, _ = remember(g, "glance", files, func() ([]string, string) {
			return append([]string{}, g.tidier.Glance(g.stored())...), g.lastKeptDay()
		})
		return c, until
	})
}

// PrepareContent is Prepare for the part that a commit does not change.
func PrepareContent(ctx context.Context, ws *workspace.Workspace, tidier Tidier) {
	newGatherer(ctx, ws, tidier).keptContent(func() {})
}

// Prepare fills the caches for a hook's briefing, and records nothing else.
func Prepare(ctx context.Context, ws *workspace.Workspace, tidier Tidier) {
	newGatherer(ctx, ws, tidier).briefing(true)
}

// filesKey changes whenever anything that a briefing reads from a store does.
func filesKey(s *workspace.Workspace) string {
	var key strings.Builder
	_, offset := s.Now.Zone()
	fmt.Fprint(&key, offset, s.Settings, filestat.Program())
	version := func(root, file string) {
		source, _ := filestat.File(root, file)
		key.WriteString(source.Key + source.Version + "\n")
	}
	if s.Repo != nil {
		fmt.Fprint(&key, s.Repo.PartialFetches())
	}
	if repo := s.Code().Repo; repo != nil {
		fmt.Fprint(&key, s.Getenv("GIT_AUTHOR_NAME"), s.Getenv("GIT_AUTHOR_EMAIL"))
		for _, file := range repo.ConfigFiles() {
			version(filepath.Split(file))
		}
	}
	version(string(s.Shared), local.UsedFile)
	version(string(s.Shared), local.SettledFile)
	version(string(s.Shared), local.DreamFile)
	for _, role := range store.Roles() {
		key.WriteString(s.Path(role) + s.Version(s.Path(role)))
	}
	logsKey(&key, s.Store, s.Visible(), s.Version)
	return key.String()
}

// logsKey covers the logs that can be in a briefing: the last few, and the
// names of the handoff files, which never change once they are committed.
func logsKey(key *strings.Builder, s *store.Store, files memory.Files, version func(path string) string) {
	names, _ := files.List(s.Path(store.Sessions))
	names = slices.DeleteFunc(names, func(name string) bool { return store.SessionRole(name) == "" })
	since := ""
	if len(names) > 0 {
		since = dates.Add(lastLogDay(names, s.Today()), -recentSessionDays)
	}
	for _, name := range names {
		if name >= since {
			key.WriteString(version(s.Path(store.Sessions) + "/" + name))
		}
		if name >= since || store.SessionRole(name) == store.Handoff {
			key.WriteString(name)
		}
	}
}

func worktreesKey(ws *workspace.Workspace) string {
	var key strings.Builder
	if ws.Repo == nil {
		return ""
	}
	for _, tree := range ws.Repo.Worktrees()[1:] {
		other := ws.At(tree.Root)
		logsKey(&key, other, other, other.Version)
		for _, role := range []store.Role{store.Decisions, store.Blockers, store.Skips} {
			key.WriteString(other.Version(other.Path(role)))
		}
	}
	return key.String()
}
