package secret

import (
	"cmp"
	"slices"
	"strings"
)

// credentials returns the secrets in text, ordered and disjoint. Where two rules
// begin at the same byte, the one listed first gives the name.
func credentials(text string) []match {
	found := slices.Concat(atWords(text), inCommands(text), inCookies(text), inTables(text), inManifests(text))
	slices.SortStableFunc(found, func(a, b match) int { return cmp.Compare(a.start, b.start) })
	merged := found[:0]
	for _, m := range found {
		if last := len(merged) - 1; last >= 0 && m.start < merged[last].end {
			merged[last].end = max(merged[last].end, m.end)
		} else {
			merged = append(merged, m)
		}
	}
	return merged
}

// atWords offers each word of text to the rules for tokens and labels.
func atWords(text string) []match {
	var found []match
	for start := 0; start < len(text); {
		if !isAlnum(text[start]) || strings.HasSuffix(text[:start+1], `\n`) { // an escaped newline parts words too
			start++
			continue
		}
		end := start + leadingLen(text[start:], isAlnum)
		if m, ok := atWord(text, start, end); ok {
			found = append(found, m)
			end = max(end, m.end) // a secret that this skips is found in Redact's next round
		}
		start = end
	}
	return found
}

func atWord(text string, start, end int) (match, bool) {
	if m, ok := vendorToken(text, start, end); ok {
		return m, true
	}
	m, ok := labelled(text, start, end)
	if !ok {
		return match{}, false
	}
	// A value is read maxValue bytes at a time, so a long one is extended to its end.
	for piece := m.end - m.start; fillsWindow(piece); m.end += piece {
		piece = len(valueAt(text, m.end).text)
	}
	// If the value is a vendor's token, that rule names it more exactly, and may match more of it.
	if v, ok := vendorToken(text, m.start, m.start+leadingLen(text[m.start:], isAlnum)); ok {
		m.rule, m.end = v.rule, max(m.end, v.end)
	}
	return m, true
}

// fillsWindow reports whether a value of this length may have been cut short
// at maxValue, less any punctuation that was trimmed from its end.
func fillsWindow(length int) bool { return length > maxValue-8 && length <= maxValue }
