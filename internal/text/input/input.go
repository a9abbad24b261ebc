// Package input reads the values that the command line and the MCP tools both take.
package input

import (
	"io"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/fault"
)

// MaxHandoff is the most that a handoff, a page or a field may hold, in bytes.
const MaxHandoff = 1 << 20

// Handoff reads a handoff, and stops as soon as it is too long.
func Handoff(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, MaxHandoff+1)) }

// Kind reads a kind, in the singular or plural, from among those allowed.
func Kind(name string, allowed ...entry.Kind) (entry.Kind, error) {
	for _, kind := range allowed {
		if slices.Contains([]string{string(kind), kind.Plural(), string(kind) + "s"}, strings.ToLower(name)) {
			return kind, nil
		}
	}
	return "", fault.Misuse("KIND is one of "+strings.Join(KindNames(allowed), ", "), "%q is not a kind here", name)
}

// KindNames returns kinds as they are typed.
func KindNames(kinds []entry.Kind) []string {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = string(kind)
	}
	return names
}
