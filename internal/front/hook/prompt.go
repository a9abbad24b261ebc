package hook

import (
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/agent/cue"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/usecase/recall"
	"github.com/daybook/daybook/internal/usecase/session"
	"github.com/daybook/daybook/internal/workspace/local"
)

// maxScanned is how much of a prompt or a reply is looked at, in bytes: its
// start and its end, where people write around what they paste.
const maxScanned = 32 << 10

func (c *call) promptSubmit() {
	prompt, r := scanned(c.event.Prompt), c.ws.Sessions().Current()
	n, inject := newNote(r.Given), c.ws.Settings.Inject
	// The client sends the news of a background task as a prompt.
	if c.event.Accepts().Context && !strings.HasPrefix(prompt, "<task-notification>") {
		if inject.Frustration && cue.Frustrated(prompt) {
			c.breaker(n, r)
		}
		if inject.LiveSessions {
			c.sameFile(n, prompt)
		}
		c.reply(n.reply())
		if inject.Prompts {
			c.recallFor(n, withoutCommand(prompt))
		}
	}
	c.record(func(r *local.Session) {
		c.wake(r)
		r.Give("", n.keys...)
	})
	if c.event.Transcript == "" { // otherwise they are read from there, off the user's time
		c.fail(session.ProposeFromPrompt(c.ctx, c.ws, c.event.Prompt))
	}
}

// recallFor adds what bears on a prompt.
func (c *call) recallFor(n *note, prompt string) {
	if strings.TrimSpace(prompt) == "" {
		return
	}
	x, err := recall.OpenFor(c.ctx, c.ws, prompt)
	c.fail(err) // then it goes by words
	defer x.Close()
	c.recall(n, x, prompt, recall.MaxReminders)
	c.prepareModel()
}

// withoutCommand returns the arguments of a slash command, whose name says
// nothing about the subject. Any other prompt stays as it is.
func withoutCommand(prompt string) string {
	if name, args, _ := strings.Cut(prompt, " "); strings.LastIndexByte(name, '/') == 0 {
		return args
	}
	return prompt
}

func scanned(text string) string {
	if len(text) <= maxScanned {
		return text
	}
	return strings.ToValidUTF8(text[:maxScanned/2]+"\n"+text[len(text)-maxScanned/2:], "")
}

// sameFile warns, once for each, of the files that another live session has
// edited and that this one has edited too, or is being asked about.
func (c *call) sameFile(n *note, prompt string) {
	others := c.liveOthers()
	if !slices.ContainsFunc(others, func(r local.Session) bool { return len(r.Edited) > 0 }) {
		return
	}
	mine := c.readOwn().Edited
	for _, other := range others {
		var files, keys []string
		for _, file := range other.Edited {
			if key := "file " + other.ID + " " + file; !n.has(key) && (slices.Contains(mine, file) || names(prompt, file)) {
				files, keys = append(files, file), append(keys, key)
			}
		}
		const heading = "daybook: another live session is editing the same files, so changes can overwrite or conflict with each other."
		if len(files) > 0 && n.add(heading, page.Some(files, 4)+", by "+c.ws.Sessions().Describe(other), keys...) {
			n.told = append(n.told, "another live session has also edited "+page.Some(files, 2))
		}
	}
}

// names reports whether a prompt has a file's path as a word of its own.
func names(prompt, file string) bool {
	if !strings.Contains(prompt, file) {
		return false
	}
	for word := range strings.FieldsSeq(prompt) {
		word, _, _ = strings.Cut(word, ":")
		if strings.TrimRight(strings.TrimLeft(word, "@`'\"("), "`'\").,;?!") == file {
			return true
		}
	}
	return false
}
