package memory

import (
	"bytes"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/merge"
	"github.com/daybook/daybook/internal/text/match"
)

// A merge holds three versions of a file at once. Those of a long one are first parsed one at a
// time, and abridged as for a write: by the runs of plain entries that are the same in all three.

// longFile is the number of lines from which that is done.
const longFile = 5000

// mergeTexts is merge.File for the base, ours and theirs.
func mergeTexts(parse merge.Parser, opts entry.Options, texts [3][]byte) merge.Result {
	base, ours, theirs := texts[0], texts[1], texts[2]
	allDiffer := !bytes.Equal(base, ours) && !bytes.Equal(base, theirs) && !bytes.Equal(ours, theirs)
	if allDiffer && bytes.Count(base, []byte("\n")) >= longFile {
		if result, ok := mergeAbridged(parse, opts, texts); ok {
			return result
		}
	}
	return merge.File(parse, opts, base, ours, theirs)
}

// mergeAbridged reports false if the texts have nothing to take out, or if that could have changed the result.
func mergeAbridged(parse merge.Parser, opts entry.Options, texts [3][]byte) (merge.Result, bool) {
	var lists [3][]plainEntry
	var orders [3]entry.Order
	var bullets, shortBullets [3]string
	seed := maphash.MakeSeed()
	for v, text := range texts {
		if n := bytes.Count(text, []byte("\r\n")); n > 0 && n < bytes.Count(text, []byte("\n")) { // the majority would set the endings
			return merge.Result{}, false
		}
		doc := parse(text)
		orders[v], bullets[v], lists[v] = doc.Order, merge.UsualBullet(doc), plainEntries(doc, seed)
	}
	runs := sharedRuns(lists)
	if len(runs) == 0 || !agree(bullets) {
		return merge.Result{}, false
	}
	var short [3][]byte
	runsAbove := map[string]int{}
	for v, text := range texts {
		var cuts []int
		from := int32(0)
		for _, run := range runs {
			short[v], from = append(short[v], text[from:run[v][keptEnds].start]...), run[v][len(run[v])-keptEnds].start
			cuts = append(cuts, len(short[v]))
		}
		short[v] = append(short[v], text[from:]...)
		doc := parse(short[v])
		if doc.Order != orders[v] || movedPastRuns(doc, cuts, runsAbove) >= 2*keptEnds {
			return merge.Result{}, false
		}
		shortBullets[v] = merge.UsualBullet(doc)
	}
	if !agree(shortBullets) {
		return merge.Result{}, false
	}
	result := merge.File(parse, opts, short[0], short[1], short[2])
	merged := text{now: result.Text}
	for _, run := range runs {
		above, below := run[0][keptEnds-1], run[0][len(run[0])-keptEnds]
		merged.cuts = append(merged.cuts, cut{string(above.in(texts[0])), string(below.in(texts[0])), texts[0][above.end:below.start]})
	}
	err := merged.restore()
	return merge.Result{Text: merged.now, Conflict: result.Conflict}, err == nil
}

// agree reports whether the versions have one usual bullet. Otherwise the merge gives entries another.
func agree(bullets [3]string) bool { return len(slices.Compact(bullets[:])) == 1 }

// movedPastRuns counts the entries that have another number of cuts above them than in the first
// version that had them, which runsAbove notes by id. If they are many, a run that was cut short
// seems to be what has moved.
func movedPastRuns(doc entry.Document, cuts []int, runsAbove map[string]int) (moved int) {
	at := 0
	for _, s := range doc.Spans {
		above, _ := slices.BinarySearch(cuts, at+1)
		at += len(s.Text)
		if s.Entry == nil {
			continue
		}
		if was, known := runsAbove[s.Entry.ID]; !known {
			runsAbove[s.Entry.ID] = above
		} else if was != above {
			moved++
		}
	}
	return moved
}

// plainEntry is an entry that no rule of a merge concerns unless a side has changed it.
type plainEntry struct {
	// sum covers its text and all that the rest of the file adds to its meaning.
	sum        uint64
	start, end int32
}

func (e plainEntry) in(text []byte) []byte { return text[e.start:e.end] }

func plainEntries(doc entry.Document, seed maphash.Seed) []plainEntry {
	twins := match.Twins(doc)
	type meaning struct {
		text, id, date, section, columns string
		closed                           bool
	}
	plain, at := make([]plainEntry, 0, len(doc.Spans)), int32(0)
	for _, s := range doc.Spans {
		end := at + int32(len(s.Text))
		if e := s.Entry; e != nil && spanOf(s).isListed && !twins[e.ID] && standsAlone(e) {
			sum := maphash.Comparable(seed, meaning{s.Text, e.ID, e.Date, s.Section, strings.Join(s.Columns, "|"), e.Closed})
			plain = append(plain, plainEntry{sum, at, end})
		}
		at = end
	}
	return plain
}

func standsAlone(e *entry.Entry) bool {
	hasVersions := len(e.Was) > 0 || e.Conflict != "" || e.Exact
	return !hasVersions && !linksToOthers(e) && !slices.Contains([]entry.Kind{entry.Priority, entry.Stamp, entry.OldStamp}, e.Kind)
}

// sharedRuns returns the long runs of entries that follow one another in all three lists, in file order.
// It returns none if a side has reordered entries, since their number decides which count as moved.
func sharedRuns(lists [3][]plainEntry) (runs [][3][]plainEntry) {
	var places [3]map[uint64]int32
	for v := 1; v < len(lists); v++ {
		places[v] = make(map[uint64]int32, len(lists[v]))
		for i, e := range lists[v] {
			places[v][e.sum] = int32(i)
		}
	}
	var passed [3]int // the entries up to the last shared one
	for i := 0; i < len(lists[0]); {
		at := [3]int{i, int(places[1][lists[0][i].sum]), int(places[2][lists[0][i].sum])}
		n := sharedLen(lists[0][i:], lists[1][at[1]:], lists[2][at[2]:])
		i += max(n, 1)
		if n == 0 {
			continue
		}
		if at[1] < passed[1] || at[2] < passed[2] {
			return nil
		}
		var run [3][]plainEntry
		for v := range lists {
			run[v], passed[v] = lists[v][at[v]:at[v]+n], at[v]+n
		}
		if n >= minRun && len(runs) < minRun {
			runs = append(runs, run)
		}
	}
	return runs
}

// sharedLen counts the entries with which three lists begin alike, and with nothing between them.
func sharedLen(base, ours, theirs []plainEntry) (n int) {
	goesOn := func(list []plainEntry) bool {
		return n < len(list) && list[n].sum == base[n].sum && (n == 0 || list[n-1].end == list[n].start)
	}
	for goesOn(base) && goesOn(ours) && goesOn(theirs) {
		n++
	}
	return n
}
