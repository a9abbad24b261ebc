package markdown

import (
	"strings"

	"github.com/daybook/daybook/internal/text/vocab"
)

// parked opens the comment in which a merge keeps the older of two stamps.
const parked = "<!-- daybook:earlier "

// Park returns a comment that keeps a stamp's value until a write rolls it into
// the log.
func Park(value string) string {
	return parked + strings.ReplaceAll(value, "-->", "--&gt;") + " -->"
}

// Unpark returns a parked value as it was.
func Unpark(value string) string { return strings.ReplaceAll(value, "--&gt;", "-->") }

// FindParked locates the value in a line that Park wrote.
func FindParked(line string) (StampLine, bool) {
	line = strings.TrimRight(line, " \t")
	ok := strings.HasPrefix(line, parked) && strings.HasSuffix(line[len(parked):], " -->")
	return StampLine{Class: vocab.StampEarlier, From: len(parked), To: len(line) - len(" -->")}, ok
}
