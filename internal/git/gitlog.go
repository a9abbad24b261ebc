package git

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	logFormat = "--format=%H%x00%T%x00%P%x00%an%x00%ae%x00%ad%x00%cd%x00%B"
	logFields = 8
)

// logCall makes a git log that the user's display settings cannot change.
func logCall(revisions, paths []string, flags ...string) call {
	args := slices.Concat([]string{"log", "-z", logFormat, "--date=raw", "--encoding=UTF-8", "--root", "--no-color",
		"--no-show-signature", "--no-notes", "--no-decorate", "--no-use-mailmap", "--no-ext-diff", "--no-textconv",
		"--no-relative", "--no-renames", "--ignore-submodules=none"}, flags, []string{"--stdin"})
	return call{
		config: []string{"log.follow=false"},
		args:   withPaths(paths, args...),
		stdin:  []byte(strings.Join(revisions, "\n") + "\n"),
	}
}

func sinceFlag(since time.Time) []string {
	if since.Unix() <= 0 {
		return nil
	}
	return []string{"--max-age=" + strconv.FormatInt(since.Unix(), 10)}
}

func (h *History) gitLog(ctx context.Context, revisions, paths []string, flags ...string) ([]Commit, error) {
	out, err := h.repo.run(ctx, logCall(revisions, paths, flags...))
	if said(err, "bad object") {
		return nil, fmt.Errorf("%w: %w", err, ErrNotFound)
	}
	if err != nil {
		return nil, err
	}
	var commits []Commit
	for _, entry := range parseLog(out) {
		h.remember(&entry.Commit)
		commits = append(commits, entry.Commit)
	}
	return commits, nil
}

// logEntry is a commit with the line counts that --numstat gives.
type logEntry struct {
	Commit
	counts []lineCount
}

type lineCount struct {
	path           string
	added, removed int
}

// parseLog reads the output of logCall: the fields of logFormat for each commit,
// and then its files.
func parseLog(out string) []logEntry {
	var entries []logEntry
	for f := splitZ(out); len(f) >= logFields; {
		e := logEntry{Commit: Commit{
			ID: strings.TrimSpace(f[0]), tree: f[1], Author: Person{f[3], f[4]},
			AuthorTime: parseDate(f[5]), Time: parseDate(f[6]), Message: f[7], Subject: subjectOf(f[7]),
		}}
		if f[2] != "" {
			e.Parents = strings.Fields(f[2])
		}
		f = e.parseFiles(f[logFields:])
		entries = append(entries, e)
	}
	return entries
}

// parseFiles reads --raw and --numstat records up to the next commit and returns the rest.
func (e *logEntry) parseFiles(f []string) []string {
	for len(f) > 0 {
		record := strings.TrimPrefix(f[0], "\n")
		if isID(record) {
			break
		}
		f = f[1:]
		if counts := strings.SplitN(record, "\t", 3); len(counts) == 3 {
			added, _ := strconv.Atoi(counts[0]) // "-" for a binary file
			removed, _ := strconv.Atoi(counts[1])
			e.counts = append(e.counts, lineCount{counts[2], added, removed})
			continue
		}
		if !strings.HasPrefix(record, ":") || len(f) == 0 {
			continue
		}
		change := Change{Kind: Changed, Path: f[0]}
		switch status := record[strings.LastIndexByte(record, ' ')+1:]; {
		case status == "A":
			change.Kind = Added
		case status == "D":
			change.Kind = Deleted
		case strings.HasPrefix(status, "R") && len(f) > 1:
			change = Change{Kind: Renamed, From: f[0], Path: f[1]}
			f = f[1:]
		}
		e.Files = append(e.Files, change)
		f = f[1:]
	}
	return f
}

// lacksContents reports whether git failed for want of a partial clone's files.
func lacksContents(err error) bool { return said(err, "promisor", "lazy fetch", "unable to read") }
