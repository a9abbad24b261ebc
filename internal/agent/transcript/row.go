package transcript

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// row holds the top-level fields of a line that turns are made from.
type row struct {
	kind, uuid, timestamp, branch, title string
	entrypoint, source, origin           string
	// synthetic marks text that the client wrote: a skill's body, a summary.
	synthetic, subagent bool
	content, attachment gjson.Result
}

// worthDecoding is the allow-list. It looks at little more than a row's type,
// since most of a transcript is bookkeeping and tool output.
func worthDecoding(line []byte, pending []call) bool {
	switch gjson.GetBytes(line, "type").Str {
	case "assistant", "ai-title", "custom-title":
		return true
	case "attachment":
		return bytes.Contains(line, []byte(`"queued_command"`))
	case "user":
		return !bytes.Contains(line, []byte(`"tool_use_id":`)) ||
			slices.ContainsFunc(pending, func(c call) bool { return bytes.Contains(line, []byte(c.ID)) })
	}
	return false
}

func decode(line []byte) row {
	var r row
	for key, value := range gjson.ParseBytes(line).ForEach {
		switch key.Str {
		case "type":
			r.kind = value.Str
		case "uuid":
			r.uuid = value.Str
		case "timestamp":
			r.timestamp = value.Str
		case "gitBranch":
			r.branch = strings.Clone(value.Str)
		case "aiTitle", "customTitle":
			r.title = value.Str
		case "entrypoint":
			r.entrypoint = value.Str
		case "promptSource":
			r.source = value.Str
		case "origin":
			r.origin = value.Get("kind").Str
		case "isMeta", "isCompactSummary", "isApiErrorMessage":
			r.synthetic = r.synthetic || value.Bool()
		case "isSidechain":
			r.subagent = value.Bool()
		case "message":
			r.content = value.Get("content")
			r.synthetic = r.synthetic || value.Get("model").Str == "<synthetic>"
		case "attachment":
			r.attachment = value
		}
	}
	return r
}

// turns returns what the row says, and keeps pos.Pending up to date.
func (r row) turns(pos *Position) []Turn {
	var turns []Turn
	switch r.kind {
	case "ai-title":
		turns = []Turn{{Kind: Title, Text: r.title}}
	case "custom-title":
		turns = []Turn{{Kind: Rename, Text: r.title}}
	case "assistant":
		turns = r.assistant(pos)
	case "user":
		turns = append(r.results(pos), r.prompt())
	case "attachment":
		turns = []Turn{r.queued()}
	}
	at, _ := time.Parse(time.RFC3339, r.timestamp)
	for i := range turns {
		t := &turns[i]
		t.Line, t.At, t.Branch = pos.Line, at, r.branch
		// The copy lets go of the row, which may be far larger than its text.
		t.Text = strings.Clone(strings.ToValidUTF8(strings.TrimSpace(t.Text), ""))
	}
	return slices.DeleteFunc(turns, func(t Turn) bool { return t.Text == "" })
}

func (r row) assistant(pos *Position) []Turn {
	var turns []Turn
	if !r.subagent && !r.synthetic {
		turns = append(turns, Turn{Kind: Reply, Text: strings.Join(texts(r.content), "\n\n")})
	}
	for _, use := range blocks(r.content, "tool_use") {
		name := use.Get("name").Str
		turns = append(turns, Turn{Kind: Tool, Text: name})
		switch id := use.Get("id").Str; name {
		case "Edit", "MultiEdit", "Write", "NotebookEdit":
			path := cmp.Or(use.Get("input.file_path").Str, use.Get("input.notebook_path").Str)
			pos.Pending = keepLast(append(pos.Pending, call{strings.Clone(id), strings.Clone(path)}), maxPending)
		}
	}
	return turns
}

// results settles pending edits. One that failed or was refused is no edit.
func (r row) results(pos *Position) []Turn {
	var turns []Turn
	for _, result := range blocks(r.content, "tool_result") {
		id := result.Get("tool_use_id").Str
		i := slices.IndexFunc(pos.Pending, func(c call) bool { return c.ID == id })
		if i < 0 {
			continue
		}
		if !result.Get("is_error").Bool() {
			turns = append(turns, Turn{Kind: Edit, Text: pos.Pending[i].Path})
		}
		pos.Pending = slices.Delete(pos.Pending, i, i+1)
	}
	return turns
}

// queued reads a prompt typed in the middle of a turn, which has no user row.
func (r row) queued() Turn {
	a := r.attachment
	if a.Get("type").Str != "queued_command" || cmp.Or(a.Get("commandMode").Str, "prompt") != "prompt" {
		return Turn{}
	}
	r.content, r.origin, r.synthetic = a.Get("prompt"), a.Get("origin.kind").Str, a.Get("isMeta").Bool()
	return r.prompt()
}

func (r row) prompt() Turn {
	if r.synthetic || r.subagent || r.origin != "" && r.origin != "human" || len(blocks(r.content, "tool_result")) > 0 {
		return Turn{}
	}
	scripted := strings.HasPrefix(cmp.Or(r.entrypoint, r.source), "sdk")
	turn := Turn{Kind: Prompt, Attended: r.origin == "human" || !scripted}
	parts := texts(r.content)
	if len(parts) > 0 && strings.HasPrefix(parts[0], "<command-message>") {
		turn.Kind, turn.Text = Command, inside(parts[0], "command-name")+" "+inside(parts[0], "command-args")
		return turn
	}
	turn.Text = strings.Join(slices.DeleteFunc(parts, fromClient), "\n\n")
	return turn
}

// fromClient reports whether text in a user row is the client's own.
func fromClient(text string) bool {
	return slices.ContainsFunc([]string{
		"<command-name>", "<local-command-", "<bash-input>", "<bash-stdout>", "<bash-stderr>",
		"<system-reminder>", "<task-notification>", "<ide_", "[Request interrupted by user",
	}, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// texts returns the text of content, which is a string or a list of blocks.
func texts(content gjson.Result) []string {
	if content.Type == gjson.String {
		return []string{content.Str}
	}
	var parts []string
	for _, block := range blocks(content, "text") {
		parts = append(parts, block.Get("text").Str)
	}
	return parts
}

func blocks(content gjson.Result, kind string) []gjson.Result {
	if !content.IsArray() {
		return nil
	}
	return slices.DeleteFunc(content.Array(), func(b gjson.Result) bool { return b.Get("type").Str != kind })
}

func inside(text, tag string) string {
	_, rest, _ := strings.Cut(text, "<"+tag+">")
	value, _, _ := strings.Cut(rest, "</"+tag+">")
	return value
}
