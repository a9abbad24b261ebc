package git

import (
	"bytes"
	"cmp"
	"context"
	"encoding/hex"
	"errors"
)

// folder returns the stored form of a tree object; "" is empty.
func (h *History) folder(ctx context.Context, id string) ([]byte, error) {
	h.mu.Lock()
	data, ok := h.folders[id]
	h.mu.Unlock()
	if ok || id == "" {
		return data, nil
	}
	data, err := h.object(ctx, id, treeObject, maxMetadata)
	if err == nil {
		const maxKept = 64 // a walk needs only the last few; a folder of logs can be 100 KB
		h.mu.Lock()
		defer h.mu.Unlock()
		if len(h.folders) >= maxKept {
			clear(h.folders)
		}
		h.folders[id] = data
	}
	return data, err
}

// scan calls visit for each entry of a tree object, until it returns false.
func (h *History) scan(ctx context.Context, id string, visit func(mode Mode, name, id []byte) bool) error {
	data, err := h.folder(ctx, id)
	for err == nil && len(data) > 0 {
		var e rawEntry
		e, data, err = nextEntry(data, len(id)/2)
		if err == nil && !visit(e.mode, e.name, e.id) {
			break
		}
	}
	return err
}

// rawEntry is an entry that still points into its tree object, so that passing
// over it allocates nothing.
type rawEntry struct {
	mode     Mode
	name, id []byte
}

// nextEntry splits "MODE NAME\0ID" off the front of a tree object.
func nextEntry(data []byte, idSize int) (e rawEntry, rest []byte, err error) {
	space, end := bytes.IndexByte(data, ' '), bytes.IndexByte(data, 0)
	if space < 0 || end < space || len(data) < end+1+idSize {
		return e, nil, errors.New("a tree object is damaged")
	}
	for _, digit := range data[:space] {
		e.mode = e.mode<<3 | Mode(digit-'0')
	}
	e.name, e.id = data[space+1:end], data[end+1:end+1+idSize]
	return e, data[end+1+idSize:], nil
}

// nextPair takes the entry that sorts first off a, b or both.
func nextPair(a, b []byte, idSize int) (x, y rawEntry, restA, restB []byte, err error) {
	var errA, errB error
	if len(a) > 0 {
		x, restA, errA = nextEntry(a, idSize)
	}
	if len(b) > 0 {
		y, restB, errB = nextEntry(b, idSize)
	}
	if len(a) > 0 && len(b) > 0 {
		if order := compareEntries(x, y); order < 0 {
			y, restB = rawEntry{}, b
		} else if order > 0 {
			x, restA = rawEntry{}, a
		}
	}
	return x, y, restA, restB, cmp.Or(errA, errB)
}

// compareEntries orders names as git does: as if a folder's name ended in a slash.
func compareEntries(x, y rawEntry) int {
	n := min(len(x.name), len(y.name))
	return cmp.Or(bytes.Compare(x.name[:n], y.name[:n]), cmp.Compare(x.byteAt(n), y.byteAt(n)))
}

func (e rawEntry) byteAt(i int) byte {
	switch {
	case i < len(e.name):
		return e.name[i]
	case e.mode == ModeFolder:
		return '/'
	}
	return 0
}

func (e rawEntry) entry() Entry { return Entry{string(e.name), e.mode, hex.EncodeToString(e.id)} }
