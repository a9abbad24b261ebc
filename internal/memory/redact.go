package memory

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/secret"
)

const allowMark = "daybook:allow"

func hasAllowMark(text string) bool {
	return strings.Contains(text, allowMark) || strings.Contains(text, "gitleaks:allow")
}

// Excerpt makes a piece of source safe to write on a line of its own. Cutting or
// splitting can part a false alarm from its marker, which the piece then gets
// back. Any other secret, such as one that joining lines has formed, is redacted.
func Excerpt(piece, source string) string {
	clean, found := secret.Redact(piece)
	if len(found) > 0 && hasAllowMark(source) && len(secret.Scan([]byte(piece+" "+allowMark))) == 0 {
		return piece + " " + allowMark
	}
	return clean
}

// Excerpts is Excerpt for each field of an entry that was read from source.
func Excerpts(e entry.Entry, source string) entry.Entry {
	for _, field := range []*string{&e.Text, &e.Why, &e.Rejected, &e.Next, &e.Detail} {
		*field = Excerpt(*field, source)
	}
	return e
}

// Redacted returns operations without secrets. One that names an entry still
// finds it, by its id.
func Redacted(ops []Op) []Op {
	ops = slices.Clone(ops)
	for i := range ops {
		op := &ops[i]
		op.Entry, op.Set = Excerpts(op.Entry, ""), slices.Clone(op.Set)
		for n := range op.Set {
			op.Set[n].Value = Excerpt(op.Set[n].Value, "")
		}
	}
	return ops
}
