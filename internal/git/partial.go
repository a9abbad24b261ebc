package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// Shallow reports whether history is cut off at some depth.
func (r *Repo) Shallow() bool { return len(r.shallowCommits()) > 0 }

func (r *Repo) shallowCommits() []string {
	data, _ := os.ReadFile(filepath.Join(r.CommonDir, "shallow")) // absent in a full clone
	return strings.Fields(string(data))
}

// PartialFetches counts the packs of a partial clone. It is 0 in a full clone,
// and changes whenever missing objects have been fetched.
func (r *Repo) PartialFetches() (n int) {
	entries, _ := os.ReadDir(filepath.Join(r.CommonDir, "objects", "pack")) // absent means no packs
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".promisor") {
			n++
		}
	}
	return n
}

// MayBeSparse is false for most checkouts that are not Sparse, and starts no process.
func (r *Repo) MayBeSparse() bool { return isFile(filepath.Join(r.GitDir, "info", "sparse-checkout")) }

// Sparse reports whether the working tree may lack files that HEAD has.
func (r *Repo) Sparse(ctx context.Context) bool {
	if !r.MayBeSparse() {
		return false
	}
	config, err := r.Config(ctx)
	return err == nil && config.Bool("core.sparsecheckout")
}
