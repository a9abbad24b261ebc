package git

import (
	"context"
	"strings"
)

// FileStatus is a path that differs between HEAD, the index and the working tree.
type FileStatus struct {
	Path      string // ends in a slash for a folder that is untracked as a whole
	Staged    bool   // the index differs from HEAD
	Unstaged  bool   // the file differs from the index
	Deleted   bool   // the file is gone from the working tree
	Untracked bool
	Ignored   bool
	Unmerged  bool
}

// PartlyStaged reports whether the index holds a version that is neither
// HEAD's nor the file's, which committing the file would overwrite.
func (s FileStatus) PartlyStaged() bool { return s.Staged && (s.Unstaged || s.Untracked || s.Ignored) }

// Status returns the changes in the whole working tree, without ignored files.
// A rename is a deletion and an addition.
func (r *Repo) Status(ctx context.Context) ([]FileStatus, error) {
	return r.status(ctx, nil, "--untracked-files=normal")
}

// StatusOf returns the changes at or under the given paths, file by file,
// ignored ones included. With no paths it returns nothing.
func (r *Repo) StatusOf(ctx context.Context, paths ...string) ([]FileStatus, error) {
	var all []FileStatus
	for _, batch := range batches(paths) {
		some, err := r.status(ctx, batch, "--untracked-files=all", "--ignored=traditional")
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}

// batches splits paths so that each part fits on a Windows command line.
func batches(paths []string) [][]string {
	const limit, perPath = 24 << 10, 16
	var out [][]string
	size := limit
	for _, path := range paths {
		if size += len(path) + perPath; size > limit {
			out, size = append(out, nil), len(path)+perPath
		}
		out[len(out)-1] = append(out[len(out)-1], path)
	}
	return out
}

func (r *Repo) status(ctx context.Context, paths []string, flags ...string) ([]FileStatus, error) {
	args := append([]string{"status", "--porcelain=v2", "-z", "--no-renames", "--ignore-submodules=dirty"}, flags...)
	out, err := r.read(ctx, withPaths(paths, args...)...)
	if err != nil {
		return nil, err
	}
	var files []FileStatus
	seen := map[string]int{}
	for _, record := range splitZ(out) {
		s := parseStatus(record)
		if i, twice := seen[s.Path]; twice { // removed from the index but still on disk
			files[i].Untracked, files[i].Ignored, files[i].Deleted = s.Untracked, s.Ignored, false
		} else if s.Path != "" {
			seen[s.Path] = len(files)
			files = append(files, s)
		}
	}
	return files, nil
}

func parseStatus(record string) FileStatus {
	switch kind, rest, _ := strings.Cut(record, " "); kind {
	case "?":
		return FileStatus{Path: rest, Untracked: true}
	case "!":
		return FileStatus{Path: rest, Ignored: true}
	case "1":
		if f := strings.SplitN(rest, " ", 8); len(f) == 8 && len(f[0]) == 2 {
			return FileStatus{Path: f[7], Staged: f[0][0] != '.', Unstaged: f[0][1] != '.', Deleted: strings.Contains(f[0], "D")}
		}
	case "u":
		if f := strings.SplitN(rest, " ", 10); len(f) == 10 {
			return FileStatus{Path: f[9], Unmerged: true}
		}
	}
	return FileStatus{}
}

// Ignored returns those of paths that match git's ignore rules, whether they
// exist or not, and tracked or not.
func (r *Repo) Ignored(ctx context.Context, paths ...string) ([]string, error) {
	// check-ignore refuses :(literal), but "./" keeps a leading colon from being magic.
	dotted := make([]string, len(paths))
	for i, path := range paths {
		dotted[i] = "./" + path
	}
	out, err := r.run(ctx, call{args: []string{"check-ignore", "--no-index", "-z", "--stdin"}, stdin: joinZ(dotted)})
	if err != nil && exitCode(err) != 1 {
		return nil, err
	}
	ignored := splitZ(out)
	for i, path := range ignored {
		ignored[i] = strings.TrimPrefix(path, "./")
	}
	return ignored, nil
}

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
