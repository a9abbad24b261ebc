package session

import (
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/daybook/daybook/internal/agent/transcript"
	"github.com/daybook/daybook/internal/redact"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/fault"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/page"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/local"
)

// Drafted is a handoff that has not been saved.
type Drafted struct {
	Session string `json:"session"`
	Draft   string `json:"draft"`
}

// Print implements page.Result.
func (d Drafted) Print(p *page.Page) { p.Block("", d.Draft) }

// A draft lists the first request and the latest ones, up to maxRequests. A
// prompt under minRequestWords is an answer, such as "yes, go on".
const (
	maxRequests     = 10
	minRequestWords = 4
)

// Draft returns the handoff that a dry run of end kept for the session, or else
// a redacted one made from its transcript. It saves nothing.
func Draft(ctx context.Context, ws *workspace.Workspace) (Drafted, error) {
	record := ws.Sessions().Current()
	if record.Draft != "" {
		return Drafted{record.ID, record.Draft}, nil
	}
	if ws.Session == "" {
		return Drafted{}, fault.New("daybook start lists the sessions that were not saved", "session %s has no draft", ws.Sessions().ID())
	}
	file, found := findTranscript(ws, record)
	if !found && record.Title == "" {
		return Drafted{}, fault.New("daybook start lists the sessions that were not saved", "session %s has no draft and no transcript", ws.Sessions().ID())
	}
	// The record has the outline of a transcript that the client has deleted.
	d := draft{title: record.Title, lastReply: record.LastReply, files: record.Edited}
	if found {
		if err := d.read(ctx, ws.Code().At(cmp.Or(record.Root, ws.Code().Root)), file.Path); err != nil {
			return Drafted{}, err
		}
	}
	return Drafted{Session: cmp.Or(record.ID, file.Session), Draft: d.markdown()}, nil
}

func findTranscript(ws *workspace.Workspace, record local.Session) (transcript.File, bool) {
	if info, err := os.Stat(record.Transcript); err == nil && info.Mode().IsRegular() {
		return transcript.File{Path: record.Transcript}, true
	}
	project := transcript.Project{Home: ws.UserHome(), Root: ws.Main(), Worktrees: []string{ws.Code().Root}, Getenv: ws.Getenv}
	if files, _ := project.Find(ws.Session); len(files) == 1 { // a folder that cannot be read holds none
		return files[0], true
	}
	return transcript.File{}, false
}

type draft struct {
	title, lastReply string
	requests, files  []string
}

func (d *draft) read(ctx context.Context, checkout *store.Store, path string) error {
	var summary transcript.Summary
	err := summary.Update(ctx, path, func(t transcript.Turn) {
		if t.Kind != transcript.Prompt {
			return
		}
		if request := excerpt(t.Text, 200); len(d.requests) == 0 || len(strings.Fields(request)) >= minRequestWords {
			d.requests = append(d.requests, request)
			if len(d.requests) > maxRequests {
				d.requests = append(d.requests[:1], d.requests[2:]...)
			}
		}
	})
	d.title, d.lastReply = cmp.Or(summary.Title, summary.FirstPrompt, d.title), cmp.Or(summary.LastReply, d.lastReply)
	for _, edited := range summary.Edited {
		if file := projectFile(checkout, edited.Path); file != "" {
			d.files = withFile(d.files, file)
		}
	}
	return err
}

// markdown starts each line with words of its own, so that nothing from the
// transcript can begin a section.
func (d *draft) markdown() string {
	var b strings.Builder
	b.WriteString("### Summary\nRecovered session: " + cmp.Or(excerpt(d.title, 120), "untitled") + "\n")
	if len(d.requests)+len(d.files) > 0 {
		b.WriteString("### Topics\n")
	}
	for _, request := range d.requests {
		b.WriteString("- Asked: " + request + "\n")
	}
	if len(d.files) > 0 {
		b.WriteString("- Edited: " + excerpt(page.Some(d.files, 20), 2000) + "\n")
	}
	if d.lastReply != "" {
		b.WriteString("### Next Session\nThe session ended without a handoff. Its last reply: " + excerpt(d.lastReply, 800) + "\n")
	}
	return b.String()
}

// excerpt redacts before it cuts, since half a secret no longer looks like one.
func excerpt(text string, most int) string {
	text, _ = redact.Markdown(text)
	return page.Cut(page.Safe(markdown.OneLine(text)), most)
}
