package git

import "context"

// FilesNamed returns the paths of the files with this name, in any folder, that
// git tracks or does not ignore. A tracked one may be gone from the working tree.
func (r *Repo) FilesNamed(ctx context.Context, name string) ([]string, error) {
	out, err := r.read(ctx, "ls-files", "--cached", "--others", "--exclude-standard", "-z", "--", ":(glob)**/"+name)
	return splitZ(out), err
}
