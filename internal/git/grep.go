package git

import (
	"context"
	"slices"
	"strings"
	"time"
)

// code returns the pathspecs of everything but documents and the given paths.
func code(except []string) []string {
	specs := []string{"--", ".", ":(exclude)*.md", ":(exclude)*.rst", ":(exclude)*.adoc", ":(exclude)*CHANGELOG*"}
	for _, path := range except {
		specs = append(specs, ":(exclude,literal)"+path)
	}
	return specs
}

// FindNames returns, for each name that the working tree's code has as a whole word,
// one file that has it. Documents and the paths in except are not code.
func (r *Repo) FindNames(ctx context.Context, names, except []string) (map[string]string, error) {
	where := "--untracked"
	if r.Sparse(ctx) { // most files are not in the working tree
		where = "--cached"
	}
	out, err := r.run(ctx, call{
		config: []string{"grep.lineNumber=false", "grep.column=false"},
		args:   slices.Concat([]string{"grep", "--no-color", "--no-recurse-submodules", "-I", "-z", "-o", "-w", "-F", "-f", "-", where}, code(except)),
		stdin:  []byte(strings.Join(names, "\n") + "\n"),
	})
	if err != nil && exitCode(err) != 1 {
		return nil, err
	}
	found := map[string]string{}
	for line := range strings.Lines(out) {
		if file, name, ok := strings.Cut(strings.TrimRight(line, "\n"), "\x00"); ok {
			found[name] = file
		}
	}
	return found, nil
}

// ChangedName reports whether a commit up to tip added or removed a line of code that has
// an identifier: one after the commit given or, if that is "", since a time. A plain
// lower-case word counts only where it is declared.
func (h *History) ChangedName(ctx context.Context, tip, after string, since time.Time, name string, except []string) (bool, error) {
	tips, flags := []string{tip}, sinceFlag(since)
	if after != "" {
		tips, flags = append(tips, "^"+after), nil
	}
	pattern := "(^|[^[:alnum:]_])" + name + "([^[:alnum:]_]|$)"
	if name == strings.ToLower(name) && !strings.Contains(name, "_") {
		pattern = `(^|[^[:alnum:]_])(func|def|fn|fun|function|class|type|struct|void|const) +(\([^)]*\) +)?` + name + "([^[:alnum:]_]|$)"
	}
	c := logCall(tips, nil, append(flags, "--max-count=1", "-G"+pattern)...)
	c.args = append(c.args, code(except)[1:]...)
	out, err := h.repo.run(ctx, c)
	if lacksContents(err) {
		return false, nil
	}
	return len(parseLog(out)) > 0, err
}
