package importer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/agent/transcript"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/wording"
	"github.com/daybook/daybook/internal/workspace"
	"github.com/daybook/daybook/internal/workspace/report"
)

// The client loads this much of MEMORY.md.
const (
	maxIndexLines = 200
	maxIndexBytes = 25000
)

// mirrorMark ends a line that Mirror wrote, so that no import brings it back.
const mirrorMark = "(from daybook)"

// Mirror adds the notes that a write added to the client's MEMORY.md too, if the
// user's mirror_auto_memory asks for that. It records the outcome in w. The
// notes are saved already, so a failure is only a warning.
func Mirror(ctx context.Context, ws *workspace.Workspace, w *report.Written) {
	notes := slices.DeleteFunc(slices.Clone(w.Entries), func(e report.Changed) bool { return e.Kind != entry.Note || e.Outcome != memory.Added })
	if !ws.Settings.MirrorAutoMemory || len(notes) == 0 {
		return
	}
	if err := mirror(ctx, ws, notes, w); err != nil {
		w.Warnings = append(w.Warnings, "not mirrored to "+indexFile+": "+err.Error())
	}
}

func mirror(ctx context.Context, ws *workspace.Workspace, notes []report.Changed, w *report.Written) error {
	dir, enabled := transcript.Of(ws.Store).AutoMemory()
	if !enabled || !filepath.IsAbs(dir) {
		return errors.New("auto memory is switched off")
	}
	unlock, err := ws.Shared.Lock(ctx, "mirror")
	if err != nil {
		return err
	}
	defer unlock()
	facts, _ := readFacts(dir) // the import reports what cannot be read
	old, err := readOwn(dir, indexFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	now, full := old, error(nil)
	for _, note := range notes {
		line := "- " + markdown.Sentence(note.Text) + " " + mirrorMark
		if bytes.Contains(now, []byte(line)) || slices.ContainsFunc(facts, func(f fact) bool { return wording.Words(f.Text) == wording.Words(note.Text) }) {
			continue
		}
		if longer := withLine(now, line); bytes.Count(longer, []byte("\n")) > maxIndexLines || len(longer) > maxIndexBytes {
			full = fmt.Errorf("it would pass the %d lines or %d bytes that Claude Code loads", maxIndexLines, maxIndexBytes)
		} else {
			now = longer
		}
	}
	path := filepath.Join(dir, indexFile)
	if w.DryRun {
		w.Diff += report.Diff(store.Change{Path: path, Old: old, New: now})
	} else if len(now) > len(old) {
		return errors.Join(store.WriteFile(path, now), full)
	}
	return full
}

// withLine appends a line, with the ending that the text has.
func withLine(text []byte, line string) []byte {
	ending, before := "\n", string(text)
	if strings.Contains(before, "\r\n") {
		ending = "\r\n"
	}
	if before != "" && !strings.HasSuffix(before, "\n") {
		before += ending
	}
	return []byte(before + line + ending)
}
