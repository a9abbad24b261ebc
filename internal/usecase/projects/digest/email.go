package digest

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"mime/quotedprintable"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/catalog"
)

// boundary cannot occur in a part, since quoted-printable never writes "=_".
const boundary = "=_daybook"

// envelope holds addresses that isAddress has passed.
type envelope struct {
	to   []string
	from string
}

func address(ctx context.Context, ws *workspace.Workspace, known []catalog.Project, req Request) (envelope, error) {
	to := req.To
	if len(to) == 0 {
		if ws.Repo == nil && len(known) > 0 {
			ws = known[0].Workspace
		}
		me, _ := ws.Author(ctx) // then there is no address
		_, own, _ := strings.Cut(me, "<")
		to = []string{strings.TrimSuffix(own, ">")}
		if !isAddress(to[0]) {
			return envelope{}, fault.Misuse("give one with --to", "git's user.email is no address to send to")
		}
	}
	e := envelope{to: to, from: cmp.Or(req.From, to[0])}
	for _, a := range append(slices.Clone(to), e.from) {
		if !isAddress(a) {
			return e, fault.Misuse("write it like you@example.com, without a name", "%q is not a mail address", a)
		}
	}
	return e, nil
}

// isAddress accepts one bare ASCII address, or a local user's name.
func isAddress(a string) bool {
	return a != "" && len(a) <= 254 && strings.Count(a, "@") <= 1 && strings.Trim(a, "@") == a &&
		!strings.ContainsFunc(a, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`<>()[]\,;:"|/`, r) })
}

// email returns a whole message with a text and an HTML part, for sendmail -t.
func (d Digest) email() string {
	var out strings.Builder
	say := func(format string, args ...any) { _, _ = fmt.Fprintf(&out, format+"\n", args...) }
	say("From: daybook <%s>", d.address.from)
	say("To: %s", strings.Join(d.address.to, ",\n "))
	say("Subject: %s", headerText(d.title()+", "+d.To.Format("2 Jan")))
	say("Date: %s", d.To.Format(time.RFC1123Z))
	say("Auto-Submitted: auto-generated\nMIME-Version: 1.0")
	say("Content-Type: multipart/alternative; boundary=%q", boundary)
	for _, part := range [][2]string{{"plain", d.text(inPlainText())}, {"html", d.html()}} {
		say("\n--%s\nContent-Type: text/%s; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n", boundary, part[0])
		out.WriteString(printable(part[1]))
	}
	say("\n--%s--", boundary)
	return out.String()
}

func printable(text string) string {
	var out strings.Builder
	w := quotedprintable.NewWriter(&out)
	_, _ = w.Write([]byte(text)) // a strings.Builder does not fail
	_ = w.Close()
	// A line that is only a dot ends the message for sendmail without -i.
	return strings.NewReplacer("\r\n.\r\n", "\n=2E\n", "\r\n", "\n").Replace(out.String())
}

// headerText returns text as a header's value, in RFC 2047's words unless it is plain.
func headerText(text string) string {
	text = oneLine(text)
	if !strings.Contains(text, "=?") && !strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		return text
	}
	var words []string
	for text != "" {
		n := min(len(text), 39) // which keeps a line within 76 characters
		for n < len(text) && !utf8.RuneStart(text[n]) {
			n--
		}
		words, text = append(words, "=?utf-8?b?"+base64.StdEncoding.EncodeToString([]byte(text[:n]))+"?="), text[n:]
	}
	return strings.Join(words, "\n ")
}
