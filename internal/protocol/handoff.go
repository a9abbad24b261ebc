package protocol

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/internal/dates"
	"github.com/daybook/daybook/internal/fault"
	"github.com/daybook/daybook/internal/local"
	"github.com/daybook/daybook/internal/markdown"
	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/page"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/wording"
	"github.com/daybook/daybook/sessionlog"
)

// MaxHandoff is the most that a handoff may hold, in bytes.
const MaxHandoff = 1 << 20

// ReadHandoff reads a handoff, and stops as soon as it is too long.
func ReadHandoff(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, MaxHandoff+1)) }

// handoff is one that has been checked and redacted.
type handoff struct {
	sessionlog.Handoff
	text     string
	warnings []string
}

func parseHandoff(s *store.Store, raw []byte) (h handoff, err error) {
	if len(raw) > MaxHandoff {
		return h, fault.New("keep what the next session needs, and link to the rest", "the handoff is over the limit of 1 MiB")
	}
	text, _, err := markdown.Decode(raw)
	if err != nil {
		return h, fault.New("give it as UTF-8 markdown", "cannot read the handoff: %w", err)
	}
	h.text, h.warnings = Redact(strings.Map(printable, markdown.Uncoloured(string(text))))
	if h.Handoff, err = sessionlog.ParseHandoff([]byte(h.text), s.Options()); err != nil {
		return h, fault.New("give markdown on standard input or with --file; daybook help end shows an example", "%w", err)
	}
	keepMarkers(h.Handoff, h.text)
	for _, section := range h.Sections {
		if section.Unknown && len(h.warnings) < 10 {
			h.warnings = append(h.warnings, "\""+page.Cut(section.Name, 60)+"\" is not a section that daybook knows, so it was only logged")
		}
	}
	return h, nil
}

// printable drops the control characters that would steer a terminal.
func printable(r rune) rune {
	if r < ' ' && r != '\n' && r != '\t' || 0x7f <= r && r <= 0x9f {
		return -1
	}
	return r
}

// Saved is what became of a handoff.
type Saved struct {
	Written
	// Block is the id of the logged block, and Log the file that holds it.
	Block string `json:"block"`
	Log   string `json:"log"`
	// Repeat is set if this session had saved the same handoff already, and none
	// of its effects was missing.
	Repeat bool `json:"repeat"`
}

// Print implements page.Result.
func (r Saved) Print(p *page.Page) {
	switch {
	case r.Repeat:
		p.Linef("already saved in %s", r.Log)
	case !r.DryRun:
		p.Linef("saved to %s", r.Log)
	}
	r.Written.Print(p)
}

// Update saves a checkpoint. It commits nothing.
func Update(ctx context.Context, s *store.Store, raw []byte, dryRun bool) (Saved, error) {
	h, err := parseHandoff(s, raw)
	if err != nil {
		return Saved{}, err
	}
	saved, err := save(ctx, s, h, sessionlog.UpdateBlock, dryRun)
	if err == nil && !dryRun {
		RestoreDriver(ctx, s)
		_ = local.Touch(ctx, s, func(r *local.Session) { r.MarkSaved(s.Now) }) // the record only refines what is reported
	}
	return saved, err
}

func save(ctx context.Context, s *store.Store, h handoff, kind sessionlog.BlockKind, dryRun bool) (r Saved, err error) {
	warnings := h.warnings
	r.Written, err = write(ctx, s, dryRun, func(view *memory.Memory, b *sessionlog.Block) ([]memory.Op, error) {
		b.Title, b.Sum, b.Handoff = kind.Title(b.At), wording.Hash(h.Markdown()), h.Handoff
		own := ownBlocks(s, view)
		if last, ok := repeated(own, b, kind); ok {
			*b = last.Block
			missing := view.Missing(b, local.Forgotten(s))
			r.Repeat, r.Block, r.Log = len(missing) == 0, last.ID, last.File
			return missing, nil
		}
		warnings = append(warnings, view.Resolve(&b.Handoff, firstDay(s, own))...)
		if err := sign(ctx, s, b); err != nil {
			return nil, err
		}
		if r.Block = b.ID; memory.LeavesNotes(b.Handoff) {
			b.Replaces = replaced(s, view, b, kind)
		}
		return append(memory.Ops(b), memory.Log(b)), nil
	})
	for _, file := range r.Files {
		if role := s.Role(file); role == store.Sessions || role == store.Handoff {
			r.Log = file
		}
	}
	r.Warnings = append(warnings, r.Warnings...)
	if r.Warnings == nil {
		r.Warnings = []string{}
	}
	return r, err
}

// ownBlocks returns what this session has logged in the last week, oldest first.
func ownBlocks(s *store.Store, view *memory.Memory) []memory.Block {
	return slices.DeleteFunc(view.BlocksSince(dates.Add(s.Today(), -7)), func(b memory.Block) bool { return !local.IsThisSession(s, b.Session, b.At) })
}

// firstDay returns the day on which this session began.
func firstDay(s *store.Store, own []memory.Block) string {
	day := s.Today()
	if began := local.Current(s).Began; !began.IsZero() {
		day = min(day, dates.Day(began, s.Now))
	}
	if len(own) > 0 {
		day = min(day, own[0].At.Format(time.DateOnly))
	}
	return day
}

// repeated returns the session's latest block if b says the same. An end after
// an update still has the stamp to set.
func repeated(own []memory.Block, b *sessionlog.Block, kind sessionlog.BlockKind) (memory.Block, bool) {
	for _, last := range slices.Backward(own) {
		if last.Kind() != sessionlog.ChangeBlock {
			return last, last.Sum == b.Sum && (kind == sessionlog.UpdateBlock || last.Kind() == kind)
		}
	}
	return memory.Block{}, false
}

// replaced returns the blocks of NEXT_SESSION.md that b's notes take the place
// of: the session's own, and at its end the same author's that it was shown. A
// run from a script never replaces a person's notes.
func replaced(s *store.Store, view *memory.Memory, b *sessionlog.Block, kind sessionlog.BlockKind) []string {
	shown := local.Current(s).Shown
	var ids []string
	for _, old := range view.Blocks(s.Path(store.NextSession)) {
		// An earlier note of its own can say what this one does not repeat.
		covered := len(old.Section(sessionlog.NextSession).Entries) == 0 || len(b.Section(sessionlog.NextSession).Entries) > 0
		own := s.Session != "" && old.Session == b.Session && covered
		seen := kind == sessionlog.EndBlock && slices.Contains(shown, old.ID) && SameAuthor(old.Author, b.Author) && (old.Unattended || !b.Unattended)
		if old.ID != "" && (own || seen) {
			ids = append(ids, old.ID)
		}
	}
	return ids
}
