package git

import (
	"context"
	"strings"
)

// Conflict is an unmerged path with the blob of each side, for History.Blob.
// A side that lacks the file is "".
type Conflict struct{ Path, Base, Ours, Theirs string }

// Conflicts returns the unmerged paths in the index.
func (r *Repo) Conflicts(ctx context.Context) ([]Conflict, error) {
	out, err := r.read(ctx, "ls-files", "--unmerged", "-z")
	var conflicts []Conflict
	for _, record := range splitZ(out) {
		meta, path, _ := strings.Cut(record, "\t")
		fields := strings.Fields(meta)
		if len(fields) != 3 {
			continue
		}
		if len(conflicts) == 0 || conflicts[len(conflicts)-1].Path != path {
			conflicts = append(conflicts, Conflict{Path: path})
		}
		switch c := &conflicts[len(conflicts)-1]; fields[2] {
		case "1":
			c.Base = fields[1]
		case "2":
			c.Ours = fields[1]
		case "3":
			c.Theirs = fields[1]
		}
	}
	return conflicts, err
}
