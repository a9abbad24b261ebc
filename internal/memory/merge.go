package memory

import (
	"bytes"
	"fmt"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/merge"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/markdown"
)

// Merge joins two versions of a file of the role, as they are saved. A version
// that lacks the file is nil. If one side deleted the file, what the other has
// added or edited stays; with nothing of the kind the result is nil.
func Merge(role store.Role, opts entry.Options, base, ours, theirs []byte) (merge.Result, error) {
	onlyDeleted := func(side, other []byte) bool { return side == nil && bytes.Equal(base, other) }
	if onlyDeleted(ours, theirs) || onlyDeleted(theirs, ours) {
		return merge.Result{}, nil
	}
	var texts [3][]byte
	var encodings [3]markdown.Encoding
	for i, raw := range [][]byte{base, ours, theirs} {
		text, encoding, err := markdown.Decode(raw)
		if err != nil {
			return merge.Result{}, fmt.Errorf("one version cannot be read: %w", err)
		}
		texts[i], encodings[i] = text, encoding
	}
	encoding := encodings[1]
	if ours == nil || encoding == encodings[0] && theirs != nil {
		encoding = encodings[2]
	}
	result := mergeTexts(func(src []byte) entry.Document { return Parse(role, src, opts) }, opts, texts)
	deleted := base != nil && (ours == nil || theirs == nil)
	if deleted && len(bytes.Trim(result.Text, "\ufeff \t\r\n")) == 0 {
		return merge.Result{}, nil
	}
	if raw, err := encoding.Encode(result.Text); err == nil { // or else it stays UTF-8, which holds anything
		result.Text = raw
	}
	if result.Text == nil {
		result.Text = []byte{}
	}
	return result, nil
}

// Merger returns the merge with which a store finishes an interrupted write.
// It keeps both sides of a conflict, between markers.
func Merger(layout store.Layout, opts entry.Options) store.Merger {
	return func(path string, base, ours, theirs []byte) []byte {
		result, err := Merge(layout.Role(path), opts, base, ours, theirs)
		if err != nil {
			return merge.Markers(ours, theirs)
		}
		return result.Text
	}
}
