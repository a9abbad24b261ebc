package git

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Loan says which of another repository's settings a repository uses as its own.
type Loan int

const (
	// Identity is who commits, and how commits are signed.
	Identity Loan = iota
	// IdentityAndAccess adds how its remotes are reached. It is for a repository
	// with the same remote, since a credential must go nowhere else.
	IdentityAndAccess
)

func (l Loan) covers(key string) bool {
	prefixes := []string{"user.", "author.", "committer.", "gpg.", "commit.gpgsign"}
	if l == IdentityAndAccess {
		prefixes = append(prefixes, "credential.", "http.", "url.", "ssh.", "protocol.", "core.sshcommand", "core.askpass")
	}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

// Borrow has r use settings that hold only for another repository, such as a work
// address. They are passed to each process, and written nowhere.
func (r *Repo) Borrow(from *Repo, loan Loan) { r.lender, r.loan = from, loan }

// borrow adds to r's own configuration what the lender's has beyond it.
func (r *Repo) borrow(ctx context.Context, own *Config) error {
	if r.lender == nil {
		return nil
	}
	theirs, err := r.lender.Config(ctx)
	if err != nil {
		return err
	}
	for _, s := range theirs.settings {
		if r.loan.covers(s.key) && !slices.Contains(own.settings, s) {
			own.borrowed = append(own.borrowed, s)
		}
	}
	own.settings = append(own.settings, own.borrowed...)
	return nil
}

// borrowedEnv returns the variables that give a process the borrowed settings.
func (r *Repo) borrowedEnv(ctx context.Context) ([]string, error) {
	c, err := r.Config(ctx)
	if err != nil || len(c.borrowed) == 0 {
		return nil, err
	}
	n, _ := strconv.Atoi(getenv(r.env, "GIT_CONFIG_COUNT")) // unset is none
	var env []string
	for _, s := range c.borrowed {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", n, s.key), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", n, s.value))
		n++
	}
	return append(env, "GIT_CONFIG_COUNT="+strconv.Itoa(n)), nil
}
