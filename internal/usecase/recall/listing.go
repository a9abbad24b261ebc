package recall

import (
	"bytes"
	"context"
	"encoding/binary"
	"os"
	"slices"

	"github.com/daybook/daybook/internal/filestat"
	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/workspace"
)

// Looking at each log for a change takes longer than a search, and between two prompts there is
// seldom one. So a prompt is answered from the last listing of the logs while they are looked at
// again, and answered anew if that listing proves wrong.

// listingFile keeps the version of the sessions folder, and then the path and the version of each log.
const listingFile = "logs"

// folderVersion changes when a log is added, deleted or replaced, but not when one is edited in place.
func folderVersion(ws *workspace.Workspace) string {
	return filestat.Listing(ws.Root, ws.Path(store.Sessions))
}

// listLogs returns the logs as they are now, and keeps the listing.
func listLogs(ws *workspace.Workspace) ([]index.Source, error) {
	data := appendText(nil, folderVersion(ws))
	logs, err := ws.Versions(ws.Path(store.Sessions))
	for _, log := range logs {
		data = appendText(appendText(data, log.Key), log.Version)
	}
	if kept, _ := os.ReadFile(ws.Cache().File(listingFile)); ws.Exists() && !bytes.Equal(kept, data) {
		_ = ws.Cache().Write(listingFile, data) // then the next prompt waits for its listing
	}
	return logs, err
}

// leftOutLogs warns of the logs that a sparse checkout lacks.
func leftOutLogs(ctx context.Context, ws *workspace.Workspace) []string {
	if ws.Repo == nil || !ws.Repo.Sparse(ctx) {
		return nil
	}
	committed, err := ws.Committed(ctx)
	if err != nil {
		return nil
	}
	dir := ws.Path(store.Sessions)
	names, _ := committed.List(dir) // then none is known to be left out
	if !slices.ContainsFunc(names, func(name string) bool { return !ws.Has(dir + "/" + name) }) {
		return nil
	}
	return []string{"not searched: the logs that this sparse checkout leaves out; git sparse-checkout add " + dir + " brings them"}
}

// keptLogs returns the last listing, unless the folder has changed since.
func keptLogs(ws *workspace.Workspace) (logs []index.Source, ok bool) {
	data, _ := os.ReadFile(ws.Cache().File(listingFile)) // a missing one has no version
	folder, rest, ok := cutText(string(data))
	if !ok || folder != folderVersion(ws) {
		return nil, false
	}
	const usualSize = 40
	logs = make([]index.Source, 0, len(rest)/usualSize)
	for rest != "" && ok {
		var log index.Source
		log.Key, rest, _ = cutText(rest)
		log.Version, rest, ok = cutText(rest)
		logs = append(logs, log)
	}
	return logs, ok
}

func appendText(data []byte, text string) []byte {
	return append(binary.BigEndian.AppendUint16(data, uint16(len(text))), text...)
}

func cutText(data string) (text, rest string, ok bool) {
	if len(data) < 2 {
		return "", "", false
	}
	end := 2 + int(data[0])<<8 + int(data[1])
	if end > len(data) {
		return "", "", false
	}
	return data[2:end], data[end:], true
}

// guess is a listing that an index was refreshed from, and that is being checked.
type guess struct {
	checking fault.Group
	wrong    bool
}

// refreshOnGuess is refresh from the kept listing. The guess is nil if it has made sure.
func refreshOnGuess(ctx context.Context, m member) (*guess, error) {
	kept, ok := keptLogs(m.store)
	if !ok || m.store.Borrows() {
		return nil, refresh(ctx, m, listLogs)
	}
	g, files := &guess{}, m.store.Store
	g.checking.Go(func() {
		logs, err := files.Versions(files.Path(store.Sessions))
		g.wrong = err != nil || !slices.Equal(logs, kept)
	})
	return g, refresh(ctx, m, func(*workspace.Workspace) ([]index.Source, error) { return kept, nil })
}

// mendGuesses waits for the checks, and reports whether it had to refresh an index.
func (x *Searcher) mendGuesses(ctx context.Context) (mended bool) {
	for i, m := range x.members {
		if m.guess == nil {
			continue
		}
		m.guess.checking.Wait()
		if m.guess.wrong {
			x.warn(m, refresh(ctx, m, listLogs))
			mended = true
		}
		x.members[i].guess = nil
	}
	return mended
}
