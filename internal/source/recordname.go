package source

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/page"
)

// recordName is a record's file name in parts: "ADR-" "012" "-" "use-postgres".
type recordName struct {
	prefix, digits, separator, slug string
	// number is the day as YYYYMMDD for a name that has one in place of a number.
	number int
}

func parseRecordName(file string) recordName {
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	start := strings.IndexFunc(name, unicode.IsDigit)
	if start < 0 {
		return recordName{}
	}
	n := recordName{prefix: name[:start]}
	rest := strings.TrimLeft(name[start:], "0123456789")
	if day := store.Day(name[start:]); day != "" {
		rest = name[start+len(day):]
	}
	n.digits, n.slug = name[start:len(name)-len(rest)], strings.TrimLeft(rest, "-_. ")
	n.separator = rest[:len(rest)-len(n.slug)]
	n.number, _ = strconv.Atoi(strings.ReplaceAll(n.digits, "-", "")) // too many digits make no record
	return n
}

func (n recordName) valid() bool {
	word := strings.Trim(n.prefix, "-_ ")
	fits := len(word) <= len("decision") && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
	slug := strings.ToLower(n.slug)
	isTemplate := slices.Contains([]string{"template", "adr-template", "readme", "index"}, slug) || n.number == 0 && strings.Contains(slug, "template")
	return n.digits != "" && len(n.digits) <= 14 && fits && !isTemplate && (n.separator != "" || n.slug == "")
}

// day returns the day that stands in place of a number, or "".
func (n recordName) day() string {
	day, err := time.Parse("20060102", strings.ReplaceAll(n.digits, "-", ""))
	if err != nil {
		return ""
	}
	return day.Format(time.DateOnly)
}

// next returns the name of the record after this one.
func (n recordName) next(title string, now time.Time) recordName {
	gap := "-"
	if strings.Contains(n.slug, "_") && !strings.Contains(n.slug, "-") {
		gap = "_"
	}
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for len(words) > 1 && len(strings.Join(words, gap)) > 70 {
		words = words[:len(words)-1]
	}
	n.slug, n.separator = strings.TrimSuffix(page.Cut(strings.Join(words, gap), 70), "…"), cmp.Or(n.separator, gap)
	switch {
	case n.day() == "":
		n.number++
		n.digits = fmt.Sprintf("%0*d", len(n.digits), n.number)
	case strings.Contains(n.digits, "-"):
		n.digits = now.Format(time.DateOnly)
	default:
		n.digits = now.Format("20060102")
	}
	return n
}

func (n recordName) String() string {
	return n.prefix + n.digits + n.separator + cmp.Or(n.slug, "decision") + ".md"
}

// label returns what a record is called, such as ADR-012, or "" if it has no number.
func (n recordName) label() string {
	if n.day() != "" {
		return ""
	}
	if word := strings.Trim(n.prefix, "-_ "); word != "" {
		return strings.ToUpper(word) + "-" + n.digits
	}
	return "ADR-" + n.digits
}
