package recall

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/daybook/daybook/internal/index"
	"github.com/daybook/daybook/internal/text/wording"
)

const (
	// maxComplaints is how many lines of a failure are searched for, and maxComplaint how much of each.
	maxComplaints = 6
	maxComplaint  = 300
	// alarms mark a line that says what went wrong. They are no sign of what it was.
	alarms = "error errors err failed fail failure failing fatal panic exception traceback cannot can't couldn't unable denied refused " +
		"invalid missing undefined unexpected unknown not no warning exit code status timeout timed expected"
)

// AboutFailure returns what memory knows about the output of a tool that failed.
func (x *Searcher) AboutFailure(ctx context.Context, output string) (Reminders, error) {
	x = x.withElsewhere(ctx)
	var hits []index.Hit
	for _, line := range complaints(output) {
		found, err := index.Search(ctx, index.Query{Text: subjectOf(line), Today: x.home.Today()}, x.indexes()...)
		if err != nil {
			return Reminders{}, err
		}
		for _, h := range found.Hits {
			if x.explains(h, line, found.Corrections) {
				hits = append(hits, h)
			}
		}
	}
	slices.SortStableFunc(hits, func(a, b index.Hit) int { return cmp.Compare(b.Evidence, a.Evidence) })
	var r Reminders
	x.fill(ctx, &r, index.Query{Today: x.home.Today()}, hits, MaxReminders)
	return r, nil
}

// explains reports whether a hit has a line's error code, quotes it, or shares enough of its words.
func (x *Searcher) explains(h index.Hit, line string, corrections []index.Correction) bool {
	for _, c := range corrections {
		h.Shared -= one(slices.Contains(h.Words, c.To)) // a program makes no typing mistakes
	}
	hasCode := slices.ContainsFunc(errorCodes(line), func(code string) bool { return slices.Contains(h.Words, code) })
	return hasCode || quotes(h.Text+" "+h.Detail, line) || h.Shared >= 2 && h.Passes(x.Gate.Words)
}

// quotes reports whether a text has a run of a line's words. "too many open files" has no rare one.
func quotes(text, line string) bool {
	const run, shortest = 4, 16
	text, words := " "+wording.Words(text)+" ", strings.Fields(wording.Words(line))
	for i := run; i <= len(words); i++ {
		if phrase := strings.Join(words[i-run:i], " "); len(phrase) >= shortest && strings.Contains(text, " "+phrase+" ") {
			return true
		}
	}
	return false
}

// subjectOf returns a line without the words that any error has.
func subjectOf(line string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(line), func(word string) bool { return isAlarm(word) || isPlace(word) }), " ")
}

// complaints returns the first and the last lines of an output that say what went wrong. If
// none does, all its lines count.
func complaints(output string) []string {
	var alarming, others []string
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(line[:min(len(line), maxComplaint)])
		switch {
		case !strings.ContainsFunc(subjectOf(line), unicode.IsLetter), slices.Contains(alarming, line):
		case slices.ContainsFunc(strings.Fields(line), isAlarm), strings.Contains(line, "Error"), strings.Contains(line, "Exception"), len(errorCodes(line)) > 0:
			alarming = append(alarming, line)
		default:
			others = append(others, line)
		}
	}
	if len(alarming) == 0 {
		alarming = others
	}
	if len(alarming) > maxComplaints {
		return slices.Delete(alarming, maxComplaints/2, len(alarming)-maxComplaints/2)
	}
	return alarming
}

func isAlarm(word string) bool {
	return wording.IsAmong(strings.ToLower(strings.TrimFunc(word, unicode.IsPunct)), alarms)
}

// isPlace reports whether a word is a path. Its folders are named in many entries, and in any error.
func isPlace(word string) bool {
	return strings.Count(word, "/") >= 2 || strings.Contains(word, "/") && strings.Contains(word, ":")
}

// errorCodes returns, in lower case, the words of a line that name one error: ECONNREFUSED, TS2345, E0502.
func errorCodes(line string) (codes []string) {
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }) {
		digits := len(word) - len(strings.TrimRight(word, "0123456789"))
		numbered := digits >= 3 && digits < len(word)
		system := word[0] == 'E' && len(word) >= 5 && !isAlarm(word) && !strings.HasPrefix(word, "EX")
		if word == strings.ToUpper(word) && unicode.IsLetter(rune(word[0])) && (numbered || system) {
			codes = append(codes, strings.ToLower(strings.ReplaceAll(word, "_", "")))
		}
	}
	return codes
}
