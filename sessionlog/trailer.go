package sessionlog

import (
	"strconv"
	"strings"
	"time"
)

const trailerStart = "<!-- daybook "

// trailer writes the comment that closes a block.
func (b Block) trailer(words string) string {
	unattended := ""
	if b.Unattended {
		unattended = "true"
	}
	saw, after := b.Basis.attributes()
	out := trailerStart
	for _, attr := range [][2]string{
		{"id", b.ID}, {"session", b.Session}, {"author", b.Author}, {"time", b.At.Format(time.RFC3339Nano)}, {"branch", b.Branch},
		{"sum", b.Sum}, {"words", words}, {"unattended", unattended}, {"replaces", strings.Join(b.Replaces, ",")},
		{"withdraws", strings.Join(b.Withdraws, ",")}, {"after", after}, {"saw", saw},
	} {
		if attr[1] != "" {
			out += attr[0] + "=" + quote(attr[1]) + " "
		}
	}
	return out + "-->"
}

// quote writes a value so that it cannot end the comment or the attribute.
func quote(value string) string {
	quoted := strings.ReplaceAll(strconv.Quote(value), "--", `-\x2d`)
	if len(quoted) == len(value)+2 && !strings.ContainsAny(value, " <>") {
		return value
	}
	return quoted
}

// readTrailer fills the block from its comment, and returns the words attribute.
func (b *Block) readTrailer(line string) (words string) {
	rest := strings.TrimPrefix(line, trailerStart)
	var saw, after string
	for {
		key, tail, ok := strings.Cut(strings.TrimLeft(rest, " "), "=")
		if !ok {
			break
		}
		var value string
		if quoted, err := strconv.QuotedPrefix(tail); err == nil && tail[0] == '"' {
			value, _ = strconv.Unquote(quoted)
			rest = tail[len(quoted):]
		} else {
			value, rest, _ = strings.Cut(tail, " ")
		}
		switch key {
		case "id":
			b.ID = value
		case "session":
			b.Session = value
		case "author":
			b.Author = value
		case "time":
			b.At, _ = time.Parse(time.RFC3339, value)
		case "branch":
			b.Branch = value
		case "sum":
			b.Sum = value
		case "words":
			words = value
		case "unattended":
			b.Unattended = value == "true"
		case "replaces":
			b.Replaces = strings.Split(value, ",")
		case "withdraws":
			b.Withdraws = strings.Split(value, ",")
		case "saw":
			saw = value
		case "after":
			after = value
		}
	}
	if saw != "" {
		b.Basis = readBasis(saw, after)
	}
	return words
}

// ReadComment returns what the comment that closes a block says of it. ok is false for any other text.
func ReadComment(comment string) (b Block, ok bool) {
	if strings.HasPrefix(comment, trailerStart) {
		b.readTrailer(comment)
	}
	return b, b.ID != ""
}
