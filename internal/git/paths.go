package git

import (
	"context"
	"strings"
)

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

// Attribute returns the value that an attribute has for each path, in git's
// words: "unspecified" if nothing sets it. The paths need not exist.
func (r *Repo) Attribute(ctx context.Context, name string, paths ...string) (map[string]string, error) {
	out, err := r.run(ctx, call{args: []string{"check-attr", "-z", "--stdin", name}, stdin: joinZ(paths)})
	values := map[string]string{}
	for fields := splitZ(out); len(fields) >= 3; fields = fields[3:] {
		values[fields[0]] = fields[2]
	}
	return values, err
}

// FilesNamed returns the paths of the files with this name, in any folder, that
// git tracks or does not ignore. A tracked one may be gone from the working tree.
func (r *Repo) FilesNamed(ctx context.Context, name string) ([]string, error) {
	out, err := r.read(ctx, "ls-files", "--cached", "--others", "--exclude-standard", "-z", "--", ":(glob)**/"+name)
	return splitZ(out), err
}

// Tracked returns those of paths that the index holds.
func (r *Repo) Tracked(ctx context.Context, paths ...string) ([]string, error) {
	var tracked []string
	for _, batch := range batches(paths) {
		out, err := r.read(ctx, withPaths(batch, "ls-files", "-z")...)
		if err != nil {
			return nil, err
		}
		tracked = append(tracked, splitZ(out)...)
	}
	return tracked, nil
}
