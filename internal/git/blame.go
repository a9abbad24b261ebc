package git

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"strings"
)

// Blame returns the commit that wrote each of the given lines, counted from 1,
// with one process. content is the file as the caller read it, so uncommitted
// edits do not shift the numbers. A line that is not committed is left out;
// the age of one that a Boundary commit holds is unknown.
func (h *History) Blame(ctx context.Context, path string, content []byte, lines []int) (map[int]Commit, error) {
	head, err := h.repo.Head(ctx)
	if err != nil {
		return nil, err
	}
	if entry, err := h.entryAt(ctx, head.Commit, path); err != nil || !entry.Exists() {
		return nil, err
	}
	ranges := lineRanges(content, lines)
	if len(ranges) == 0 {
		return nil, nil
	}
	args := append([]string{"blame", "--incremental", "--no-textconv", "--no-ignore-revs-file", "--contents=-"}, ranges...)
	out, err := h.repo.run(ctx, call{args: append(args, "--", path), stdin: content})
	if err != nil {
		return nil, err
	}
	owners := parseBlame(out)
	commits := map[int]Commit{}
	for _, line := range lines {
		if isZeroID(owners[line]) {
			continue
		}
		commits[line], err = h.Commit(ctx, owners[line])
		if err != nil {
			return nil, err
		}
	}
	return commits, nil
}

// lineRanges returns -L flags for those of lines that content has; for very
// many, one flag for the whole file.
func lineRanges(content []byte, lines []int) []string {
	const maxRanges = 500
	count := 0
	for range bytes.Lines(content) {
		count++
	}
	var flags []string
	for _, line := range lines {
		if line >= 1 && line <= count {
			flags = append(flags, fmt.Sprintf("-L%d,%d", line, line))
		}
	}
	if len(flags) > maxRanges {
		return []string{"-L1,"}
	}
	return flags
}

// parseBlame reads the "COMMIT OLDLINE LINE COUNT" headers of blame --incremental.
func parseBlame(out string) map[int]string {
	owners := map[int]string{}
	for line := range strings.Lines(out) {
		if f := strings.Fields(line); len(f) == 4 && isID(f[0]) {
			first, _ := strconv.Atoi(f[2])
			count, _ := strconv.Atoi(f[3])
			for i := range count {
				owners[first+i] = f[0]
			}
		}
	}
	return owners
}
