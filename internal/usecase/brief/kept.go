package brief

import (
	"os"
	"strings"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/dates"
	"github.com/daybook/daybook/internal/text/wording"
)

// kept names the file of a cached part of the briefing, so that a listing of the folder
// tells which one holds.
type kept struct {
	// key is a hash of all that the part depends on, apart from the date.
	part, key string
	// from and until are the first and the last day on which it holds.
	from, until string
}

func (k kept) file() string { return strings.Join([]string{k.part, k.key, k.from, k.until}, "_") }

func keptIn(folder store.Folder, part string) []kept {
	var all []kept
	files, _ := os.ReadDir(string(folder)) // then all is computed
	for _, f := range files {
		if fields := strings.Split(f.Name(), "_"); len(fields) == 4 && fields[0] == part {
			all = append(all, kept{part, fields[1], fields[2], fields[3]})
		}
	}
	return all
}

// remember returns the part that is kept under a key for today, and the days on which that
// holds. Failing that it computes and keeps one, unless a deadline has cut it short.
func remember[T any](g *gatherer, part, key string, compute func() (value T, until string)) (T, kept) {
	folder, today := g.ws.Code().Cache().Sub("briefing"), g.ws.Today()
	key = wording.Hash(key) + wording.Hash(part+key) // one short hash would collide too easily
	all := keptIn(folder, part)
	for _, k := range all {
		if k.key != key || today < k.from || today > k.until {
			continue
		}
		if value := store.Load[*T](folder, k.file()); value != nil {
			return *value, k
		}
	}
	value, until := compute()
	made := kept{part, key, today, until}
	if g.ctx.Err() != nil || !g.ws.Exists() {
		return value, made
	}
	for _, k := range all {
		if k.key != key || k.until < dates.Add(today, -keptDays) { // today may be some days ahead, for warming
			_ = os.Remove(folder.File(k.file())) // then the next one does
		}
	}
	_ = store.Save(folder, made.file(), value) // then it is computed again next time
	return value, made
}
