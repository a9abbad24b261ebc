package review

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strconv"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/memory"
)

// Nearly all entries are the same on both sides of a diff. To hold only one side's at a time,
// the base is first reduced to a sum for each entry, and read again for those that the checkout lacks.

// versions is two versions of memory, of which only texts and logs can still be read.
type versions struct {
	was, now *memory.Memory
	// onlyWas and onlyNow hold the entries that the other side lacks, or has in another form, and all the priorities.
	onlyWas, onlyNow []*memory.Entry
	// unread is what was not understood in the checkout's files of entries.
	unread []memory.Unread
}

// readVersions compares two versions. base opens the earlier one as it is stored, and checkout
// the later one as a reader sees it.
func readVersions(base func() (*memory.Memory, error), checkout func() *memory.Memory) (v versions, err error) {
	kinds := entry.Writable()
	readBase := func() error {
		v.was, err = base()
		if err != nil {
			return err
		}
		_ = v.was.ApplyPending(v.was.Pending()) // the checkout has the same files, and reports them
		return v.was.Failure(kinds...)
	}
	if err := readBase(); err != nil {
		return v, err
	}
	v.was.Preload(kinds...)
	earlier := make([]sums, len(kinds))
	for i, kind := range kinds {
		earlier[i] = sumsOf(v.was.AllRefs(kind))
	}
	v.was = nil

	v.now = checkout()
	if err := v.now.Failure(kinds...); err != nil {
		return v, err
	}
	v.now.Preload(kinds...)
	for i, kind := range kinds {
		v.onlyNow = append(v.onlyNow, v.now.Refs(func(e *memory.Entry) bool { return kind == entry.Priority || !earlier[i].take(e) }, kind)...)
	}
	v.unread = v.now.UnreadLines(kinds...)
	v.now.DropEntries()

	if err := readBase(); err != nil {
		return v, err
	}
	for i, kind := range kinds {
		if left := earlier[i].left(); len(left) > 0 {
			entries := v.was.AllRefs(kind)
			for _, at := range left {
				v.onlyWas = append(v.onlyWas, entries[at])
			}
		}
	}
	v.was.DropEntries()
	return v, nil
}

// sums stands for a list of entries. It is sorted by sum, and then by place.
type sums struct {
	seed maphash.Seed
	list []placedSum
}

type placedSum struct {
	sum   uint64
	place int32
	// taken counts, in the first of equal sums, how many of them have been taken.
	taken int32
}

func sumsOf(entries []*memory.Entry) sums {
	s := sums{maphash.MakeSeed(), make([]placedSum, len(entries))}
	for i, e := range entries {
		s.list[i] = placedSum{sum: s.of(e), place: int32(i)}
	}
	slices.SortFunc(s.list, func(a, b placedSum) int { return cmp.Or(cmp.Compare(a.sum, b.sum), cmp.Compare(a.place, b.place)) })
	return s
}

// of sums up all in which a diff can find a change.
func (s sums) of(e *memory.Entry) uint64 {
	var h maphash.Hash
	h.SetSeed(s.seed)
	for _, field := range fields(e.Entry) {
		maphash.WriteComparable(&h, field[1])
	}
	maphash.WriteComparable(&h, [...]string{e.Date, e.Touched(), strconv.FormatBool(e.Closed)})
	return h.Sum64()
}

// take reports whether the list has one more entry like e, and counts it off.
func (s sums) take(e *memory.Entry) bool {
	sum := s.of(e)
	first, found := slices.BinarySearchFunc(s.list, sum, func(p placedSum, sum uint64) int { return cmp.Compare(p.sum, sum) })
	if !found {
		return false
	}
	next := first + int(s.list[first].taken)
	if next == len(s.list) || s.list[next].sum != sum {
		return false
	}
	s.list[first].taken++
	return true
}

// left returns the places of the entries that were not taken, in order.
func (s sums) left() (places []int32) {
	for i := 0; i < len(s.list); i++ {
		if taken := int(s.list[i].taken); taken > 0 {
			i += taken - 1
		} else {
			places = append(places, s.list[i].place)
		}
	}
	slices.Sort(places)
	return places
}
