// Package surface lists what other programs can depend on in daybook, and finds
// what a later version has lost of such a list. Only tests import it: see
// TestReleasedSurface in cmd/daybook, and docs/release.md.
//
// A Surface is plain text. It names no internal package, and no type that only
// a command returns, so code can be moved and renamed without changing it.
package surface

import (
	"fmt"
	"slices"
	"strings"
)

// optional ends a fact about a key that output may leave out. A key that is
// always there keeps that promise too.
const optional = ", optional"

// Section is what is promised about one thing, such as a command or a type.
type Section struct {
	Heading string
	// Facts are single lines. Each stays true when something is added beside it,
	// so whatever an addition would break, such as an interface, is one fact.
	Facts []string
}

// Surface is a list of sections. Several can have the same heading, as when a
// command prints one of several kinds of JSON object.
type Surface []Section

// String returns the text that Parse reads: each heading, and below it the
// facts, indented by a tab.
func (s Surface) String() string {
	var out strings.Builder
	for _, section := range s {
		fmt.Fprintf(&out, "\n%s\n", section.Heading)
		for _, fact := range section.Facts {
			fmt.Fprintf(&out, "\t%s\n", fact)
		}
	}
	return out.String()
}

// Parse reads what String wrote. Lines that begin with # are comments.
func Parse(text string) (Surface, error) {
	var s Surface
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		switch {
		case content == "" || line[0] == '#':
		case line[0] != '\t':
			s = append(s, Section{Heading: content})
		case len(s) == 0:
			return nil, fmt.Errorf("%q is under no heading", content)
		default:
			last := &s[len(s)-1]
			last.Facts = append(last.Facts, content)
		}
	}
	return s, nil
}

// Breaks returns a line for each thing in released that s has removed or changed.
func (s Surface) Breaks(released Surface) []string {
	var breaks []string
	for _, old := range released {
		lost, found := s.lostFrom(old)
		if !found {
			breaks = append(breaks, old.Heading+": removed")
		}
		for _, fact := range lost {
			breaks = append(breaks, old.Heading+": removed or changed: "+fact)
		}
	}
	return breaks
}

// lostFrom returns the facts of old that the closest section of the same
// heading lacks, and whether there is such a section.
func (s Surface) lostFrom(old Section) (fewest []string, found bool) {
	for _, section := range s {
		if section.Heading != old.Heading {
			continue
		}
		lost := slices.DeleteFunc(slices.Clone(old.Facts), section.keeps)
		if !found || len(lost) < len(fewest) {
			fewest, found = lost, true
		}
	}
	return fewest, found
}

func (s Section) keeps(fact string) bool {
	return slices.Contains(s.Facts, fact) || slices.Contains(s.Facts, strings.TrimSuffix(fact, optional))
}

func byHeading(a, b Section) int { return strings.Compare(a.Heading, b.Heading) }
