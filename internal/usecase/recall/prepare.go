package recall

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"time"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/embed"
	"github.com/daybook/daybook/internal/meaning"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/workspace"
)

// entriesVersion changes whenever a store's entries may have. It reads no file, and in the
// direct workflow looks at no log.
func entriesVersion(ws *workspace.Workspace) string {
	sum := fnv.New128a()
	_, _ = fmt.Fprint(sum, ws.Today()[:len("2006-01")], ws.Settings.Sections, ws.SourcesVersion(), stateSources(ws))
	_, _ = io.WriteString(sum, folderVersion(ws)+ws.Version(ws.Path(store.Folded)))
	if ws.Settings.Workflow == store.PullRequest {
		names, _ := ws.List(ws.Path(store.Sessions)) // a search reports it
		for _, name := range names {
			if store.SessionRole(name) == store.Handoff {
				_, _ = io.WriteString(sum, ws.Version(ws.Path(store.Sessions)+"/"+name))
			}
		}
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// ownStores returns a project and the personal store, as far as they have memory.
func ownStores(ws *workspace.Workspace) []*workspace.Workspace {
	return slices.DeleteFunc([]*workspace.Workspace{ws, ws.Companion()}, func(s *workspace.Workspace) bool { return s == nil || !s.Exists() })
}

// NeedsPreparing reports whether the model is installed, and has entries to read before a hook can use it.
func NeedsPreparing(ws *workspace.Workspace) bool {
	return meaning.Installed(ws.Env) && slices.ContainsFunc(ownStores(ws), func(s *workspace.Workspace) bool {
		return !meaning.IsCurrent(s.SourcedCache(), entriesVersion(s))
	})
}

// Prepare has the model read the entries that are new, for the prompt hook. It does nothing
// while another process is at it.
func Prepare(ctx context.Context, ws *workspace.Workspace, progress embed.Progress) error {
	if !NeedsPreparing(ws) {
		return nil
	}
	briefly, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
	defer cancel()
	unlock, busy := ws.Local.Lock(briefly, "embed")
	if busy != nil {
		return nil
	}
	defer unlock()
	model, loadErr := embed.Load(meaning.ModelDir(ws.Env))
	errs := []error{loadErr}
	for _, s := range ownStores(ws) {
		if loadErr != nil {
			errs = append(errs, meaning.MarkTried(s.SourcedCache(), entriesVersion(s)))
		} else {
			errs = append(errs, prepare(ctx, s, model, progress))
		}
	}
	if loadErr == nil {
		errs = append(errs, model.Close())
	}
	return errors.Join(errs...)
}

func prepare(ctx context.Context, ws *workspace.Workspace, model *embed.Model, progress embed.Progress) error {
	version := entriesVersion(ws)
	if !ws.Exists() || meaning.IsCurrent(ws.SourcedCache(), version) {
		return nil
	}
	var entries []meaning.Entry
	for _, e := range ws.Memory().OpenRefs(entry.Writable()...) {
		entries = append(entries, meaning.Entry{Entry: e.Entry, Name: wordsKey(e.Text)})
	}
	return meaning.MakeTable(ctx, ws.Store, ws.SourcedCache(), model, version, entries, progress)
}
