package source

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/store"
)

// project returns the store of a folder that holds the files, given as paths and contents.
func project(t testing.TB, files ...string) *store.Store {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		if err := store.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1])); err != nil {
			t.Fatal(err)
		}
	}
	s, err := store.OpenNearest(store.Env{Dir: dir, Vars: []string{"GIT_CEILING_DIRECTORIES=" + filepath.Dir(dir)}, Now: time.Date(2026, 12, 25, 9, 0, 0, 0, time.UTC)})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// said returns a line for each entry, focus and unread place of a project's sources.
func said(s *store.Store) []string {
	var lines []string
	for _, found := range Discover(s) {
		c := found.Read(s.Options())
		for _, e := range c.Entries {
			line := fmt.Sprintf("%s %s: %s", found.Convention, e.Kind, e.Text)
			for _, mark := range [][2]string{{" not ", e.Rejected}, {" on ", e.Date}} {
				if mark[1] != "" {
					line += mark[0] + mark[1]
				}
			}
			if e.Closed {
				line += " (closed)"
			}
			lines = append(lines, line)
		}
		for _, f := range c.Focus {
			lines = append(lines, "focus: "+f.Text)
		}
		for _, u := range c.Unread {
			lines = append(lines, fmt.Sprintf("unread: %s:%d", u.File, u.Line))
		}
	}
	return lines
}

type example struct {
	files, want []string
}

func examples() map[string]example {
	return map[string]example{
		"MADR": {[]string{
			"docs/decisions/adr-template.md", "# {title}\n",
			"docs/decisions/0000-queue.md", "---\nstatus: \"superseded by ADR-0001\"\ndate: 2025-01-02\n---\n# Queue\n\n## Decision Outcome\n\nChosen option: \"Kafka\"\n",
			"docs/decisions/0001-queue.md", "# Message queue\n\n- Status: accepted\n- Date: 2025-02-03\n\n## Considered Options\n\n* Kafka\n* [NATS](https://example.com) with JetStream\n* RabbitMQ - we know it\n\n" +
				"## Decision Outcome\n\nChosen option: \"NATS\", because it is small.\n",
			"docs/decisions/0002-cache.md", "# Cache\n\n## Considered Options\n\n* Redis\n* Memcached\n\n## Decision Outcome\n\nWe go with the simpler one.\n",
		}, []string{"adr decision: Queue: Kafka on 2025-01-02 (closed)", "adr decision: Message queue: NATS not Kafka; RabbitMQ on 2025-02-03", "adr decision: Cache"}},
		"records that only the newer links": {[]string{
			".adr-dir", "notes/why\n",
			"notes/why/ADR-009-rest.md", "# ADR-009: Use REST\n\n**Status:** Accepted\n",
			"notes/why/ADR-010-grpc.md", "# ADR-010: Use gRPC\n\n**Status:** Accepted\n**Supersedes:** ADR-009\n",
			"notes/why/ADR-011-tls.md", "# ADR-011: 2 kinds of key\n\n## Status\n\nPartly superseded by ADR-010\n",
		}, []string{"adr decision: Use REST (closed)", "adr decision: Use gRPC", "adr decision: 2 kinds of key"}},
		"records named by their day": {[]string{"adr/20250304-use-rust.md", "# Use Rust\n\n- Status: deprecated\n"}, []string{"adr decision: Use Rust on 2025-03-04 (closed)"}},
		"Roo": {[]string{
			"memory-bank/decisionLog.md", "# Decision Log\n\n## 2025-04-01 - Poll every minute\n\n**Rationale:** the device drops sockets\n",
			"memory-bank/activeContext.md", "# Active Context\n\n## Current Focus\n\n*\n",
		}, []string{"roo decision: Poll every minute on 2025-04-01"}},
		"Cline": {[]string{"cline_docs/activeContext.md", "# Context\n\n## 🎯 Current Work Focus\n\nFixing the **upload** form.\n"}, []string{"cline priority: Fixing the upload form.", "focus: Fixing the upload form."}},
		"GSD": {[]string{
			".planning/STATE.md", "# State\n\n**Current focus:** Phase 2 - Billing\n\n## Accumulated Context\n\n### Decisions\n\n- Round each line\n",
			".planning/PROJECT.md", "# Shop\n\n## Requirements\n\n- [ ] Sell\n\n## Key Decisions\n\n| Decision | Rationale | Outcome |\n|---|---|---|\n| One currency | simpler | Good |\n",
		}, []string{"gsd decision: Round each line", "focus: Phase 2 - Billing", "gsd decision: One currency"}},
		"Backlog.md": {[]string{
			"backlog/tasks/task-2 - b.md", "---\nid: task-2\ntitle: >-\n  Send the\n  invoices\nstatus: In Progress\ncreated_date: '2025-05-06'\n---\n- [ ] #1 A criterion\n",
			"backlog/completed/task-1 - a.md", "---\nid: task-1\ntitle: 'Take: payments'\nstatus: Done\n---\n",
		}, []string{"backlog.md task: Take: payments (closed)", "backlog.md task: Send the invoices on 2025-05-06", "focus: In progress: Send the invoices"}},
		"beads": {[]string{".beads/issues.jsonl", `{"id":"a","title":"Release","status":"open","priority":0,"dependencies":[{"depends_on_id":"b","type":"blocks"}]}` + "\n" +
			`{"id":"b","title":"Write the notes","status":"open","priority":"high"}` + "\n<<<<<<< ours\n" + `{"id":"c","title":"Gone","status":"tombstone"}` + "\n",
		}, []string{"beads task: Release", "beads task: Write the notes", "focus: Ready: Write the notes", "unread: .beads/issues.jsonl:3"}},
		"notices under the title": {[]string{
			"adr/0001-cron.md", "# Use cron\n\n> [!NOTE]\n> This ADR is out-of-date since we have timers.\n\n## Decision\n\nCron.\n",
			"adr/0002-ftp.md", "# Use FTP\n\n**Warning:** this decision has been superseded in part.\n\n## Decision\n\nFTP.\n",
			"adr/0003-tls.md", "# Use TLS\n\nIf this record is obsolete, say so here.\n\n## Decision\n\nTLS.\n",
		}, []string{"adr decision: Use cron (closed)", "adr decision: Use FTP", "adr decision: Use TLS"}},
		"records of one day": {[]string{
			"adr/20250304-use-go.md", "# Use Go\n",
			"adr/20250304-use-make.md", "# Use Make\n",
			"adr/20250506-use-zig.md", "# Use Zig\n\n## Links\n\n- Supersedes [Use Go](20250304-use-go.md)\n",
		}, []string{"adr decision: Use Go on 2025-03-04 (closed)", "adr decision: Use Make on 2025-03-04", "adr decision: Use Zig on 2025-05-06"}},
		"options in groups": {[]string{"adr/0001-queue.md", "# Queue\n\n## Considered Options\n\n* Polling\n  * simpler than NATS\n* A broker, namely\n  * NATS - small\n    * Good: one binary\n  * Kafka\n\n" +
			"## Decision Outcome\n\nChosen option: \"NATS\"\n",
		}, []string{"adr decision: Queue: NATS not Polling; Kafka"}},
		"an issue with no title": {[]string{".beads/issues.jsonl", `{"version":2}` + "\n" + `{"id":"a","status":"open"}` + "\n"}, []string{"unread: .beads/issues.jsonl:2"}},
		"a template's tasks": {[]string{".context/DECISIONS.md", "# Decisions\n", ".context/TASKS.md", "# Tasks\n\n- [ ] Task 1\n- [ ] Task 2\n- [ ] Task queue for mail\n"},
			[]string{"ctx task: Task queue for mail", "focus: Task queue for mail"}},
		"a stamped focus": {[]string{"memory-bank/decisionLog.md", "# Decision Log\n", "memory-bank/activeContext.md", "# Active Context\n\n## Current Focus\n\n* [2025-04-02 09:30:00] - Pair the remote\n"},
			[]string{"roo priority: Pair the remote on 2025-04-02", "focus: Pair the remote"}},
		"code with such names": {[]string{"internal/adr/adr.go", "package adr\n", "src/decisions/001-x.md", "# No\n", "backlog/ideas.md", "- one\n"}, nil},
	}
}

func TestConventions(t *testing.T) {
	saved := map[string]func(string) string{
		"plain":           func(s string) string { return s },
		"CRLF and a BOM":  func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		"no last newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"UTF-16": func(s string) string {
			out := []byte{0xff, 0xfe}
			for _, unit := range utf16.Encode([]rune(s)) {
				out = binary.LittleEndian.AppendUint16(out, unit)
			}
			return string(out)
		},
	}
	for name, c := range examples() {
		for how, save := range saved {
			t.Run(name+", "+how, func(t *testing.T) {
				files := slices.Clone(c.files)
				for i := 1; i < len(files); i += 2 {
					files[i] = save(files[i])
				}
				if got := said(project(t, files...)); !slices.Equal(got, c.want) {
					t.Errorf("got  %q\nwant %q", got, c.want)
				}
			})
		}
	}
}

func TestReasonsListedBelowBecause(t *testing.T) {
	text := "# Queue\n\n## Context\n\nWhich one?\n\n## Decision Outcome\n\nChosen option: \"NATS\", because\n\n* it is small\n* We run it already.\n* it is free\n\n" +
		"### Consequences\n\n* No replay\n"
	got := readRecord("adr/0001-queue.md", []byte(text), entry.Options{}).Why
	if want := "it is small; We run it already. it is free"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTextUnderTheTitleIsKept(t *testing.T) {
	text := "# Queue\n\n- Status: accepted\n- Date: 2025-01-02\n\nTechnical Story: orders lost at Easter\n\n## Decision\n\nUse NATS.\n"
	got := readRecord("adr/0001-queue.md", []byte(text), entry.Options{}).Detail
	if want := "Use NATS.\nTechnical Story: orders lost at Easter"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRecordInAnotherMarkupIsUnreadAndKeepsItsNumber(t *testing.T) {
	s := project(t, "adr/0001-go.md", "# 1. Use Go\n", "adr/0001-go.rst", "Figures\n", "adr/0002-make.adoc", "= 2. Use Make\n", "adr/2024-chart.png", "")
	if got, want := said(s), []string{"adr decision: Use Go", "unread: adr/0002-make.adoc:1"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	folder, _ := RecordFolder(s)
	changes, err := folder.NextRecord(entry.Entry{Kind: entry.Decision, Text: "Use Zig"}, nil, s.Options())
	if err != nil || changes[0].Path != "adr/0003-use-zig.md" {
		t.Errorf("got %+v, %v", changes, err)
	}
}

func TestOffIgnoresTheCaseOfNames(t *testing.T) {
	for _, off := range []string{"ADR", "All"} {
		s := project(t, "docs/adr/0001-go.md", "# Use Go\n")
		s.Settings.Sources.Off = []string{off}
		if got := said(s); got != nil {
			t.Errorf("%s: got %q", off, got)
		}
	}
}

func TestOddSourcesAreUnreadOrPassedOver(t *testing.T) {
	s := project(t, "adr/0001-big.md", strings.Repeat("word ", maxFile), "adr/0002-fine.md", "# Fine\n", "adr/0003-empty.md", "", "adr/0004-folder.md/x", "")
	outside := filepath.Join(t.TempDir(), "secret.md")
	if err := errors.Join(os.WriteFile(outside, []byte("# Secret\n"), 0o600), os.Symlink(outside, filepath.Join(s.Root, "adr", "0005-link.md"))); err != nil {
		t.Skip(err)
	}
	want := []string{"adr decision: Fine", "adr decision: empty", "unread: adr/0005-link.md:1", "unread: adr/0001-big.md:1"}
	if got := said(s); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestNextRecordReadsBack(t *testing.T) {
	decision := entry.Entry{Kind: entry.Decision, Text: "Use *Pulsar* <soon> | \"now\"", Why: "# it scales", Rejected: "Redis; Kinesis"}
	for _, name := range []string{"MADR", "records that only the newer links", "records named by their day"} {
		for i := range Discover(project(t, examples()[name].files...))[0].Files {
			s := project(t, examples()[name].files...)
			folder, _ := RecordFolder(s)
			old := folder.Files[i].Key
			changes, err := folder.NextRecord(decision, []string{old}, s.Options())
			if err != nil {
				t.Fatal(err)
			}
			for _, c := range changes {
				if err := store.WriteFile(filepath.Join(s.Root, c.Path), c.New); err != nil {
					t.Fatal(err)
				}
			}
			folder, _ = RecordFolder(s)
			entries := folder.Read(s.Options()).Entries
			got := entries[len(entries)-1]
			if got.Text != decision.Text || got.Why != decision.Why || got.Rejected != decision.Rejected || got.Closed || !entries[i].Superseded {
				t.Errorf("%s: %+v\n%s\n%s", old, got, changes[0].New, changes[1].New)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range examples() {
		for i := 1; i < len(c.files); i += 2 {
			f.Add(c.files[i])
		}
	}
	opts := entry.Options{Now: time.Date(2026, 12, 25, 9, 0, 0, 0, time.UTC)}
	f.Fuzz(func(t *testing.T, text string) {
		var c Contents
		c.addRecords([]record{readRecord("adr/0001-x.md", []byte(text), opts)})
		c.addTasks(append(readIssues(&c, "issues.jsonl", []byte(text), opts), readTaskFile("task-1 - x.md", []byte(text), opts)))
		for _, convention := range conventions() {
			for _, r := range convention.files {
				Source{rule: r}.readDocument(&c, []byte(text), opts)
			}
		}
		for _, e := range c.Entries {
			if e.Line < 1 || e.Line > strings.Count(text, "\n")+strings.Count(text, "\r")+1 {
				t.Errorf("%q is cited at line %d", e.Text, e.Line)
			}
		}
	})
}
