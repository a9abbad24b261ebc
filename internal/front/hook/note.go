package hook

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/agent/dialect"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/usecase/brief"
)

// note is what a prompt is given, within maxPromptTokens.
type note struct {
	// given holds the keys of what the session has already, and keys those that this adds.
	given, keys []string
	text        string
	heading     string
	// told holds the parts of the line for the user.
	told []string
}

func (n *note) has(key string) bool {
	return slices.Contains(n.given, key) || slices.Contains(n.keys, key)
}

// add adds a line under a heading, and reports whether it fitted.
func (n *note) add(heading, line string, keys ...string) bool {
	more := ""
	if heading != n.heading {
		more = heading + "\n"
	}
	if line != "" {
		more += "- " + page.Safe(line) + "\n"
	}
	more = page.ForModel(more)
	if brief.Tokens(n.text+more) > maxPromptTokens {
		return false
	}
	n.text, n.heading, n.keys = n.text+more, heading, append(n.keys, keys...)
	return true
}

func (n *note) reply() dialect.Reply {
	if n.text == "" {
		return dialect.Reply{}
	}
	return dialect.Reply{Context: n.text, Message: page.Safe("daybook: " + strings.Join(n.told, "; "))}
}
