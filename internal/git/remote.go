package git

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// Remote is a place that pushes go to.
type Remote struct {
	Name string // safe to show; for a remote given as a URL, the same as URL
	URL  string // where pushes go, with credentials hidden

	target string // what to give git push
	source string // what to give git fetch to read the repository that pushes go to
	named  bool   // refs/remotes/Name/ follows that repository
}

// PushRemote returns the remote that `git push` would use on branch, or nil if
// there is none. Where nothing chooses one that exists, it is origin or the only
// remote. PushRule says whether the branch may be sent there.
func (r *Repo) PushRemote(ctx context.Context, branch string) (*Remote, error) {
	c, err := r.Config(ctx)
	if err != nil {
		return nil, err
	}
	return c.pushRemote(branch), nil
}

func (c *Config) pushRemote(branch string) *Remote {
	chosen := cmp.Or(c.explicitPushRemote(branch), c.Get("branch."+branch+".remote"))
	switch names := c.remoteNames(); {
	case c.isRemote(chosen):
		return c.remote(chosen)
	case slices.Contains(names, "origin"):
		return c.remote("origin")
	case len(names) == 1:
		return c.remote(names[0])
	}
	return nil
}

func (c *Config) explicitPushRemote(branch string) string {
	return cmp.Or(c.Get("branch."+branch+".pushRemote"), c.Get("remote.pushDefault"))
}

// isRemote reports whether a setting names a remote, or gives a URL or a path.
func (c *Config) isRemote(name string) bool {
	return slices.Contains(c.remoteNames(), name) || strings.ContainsAny(name, ":/")
}

func (c *Config) remoteNames() []string {
	var names []string
	for _, s := range c.settings {
		rest, isRemote := strings.CutPrefix(s.key, "remote.")
		if name, isURL := strings.CutSuffix(rest, ".url"); isRemote && isURL && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (c *Config) remote(name string) *Remote {
	urls := c.all("remote." + name + ".url")
	if len(urls) == 0 {
		return &Remote{Name: hideCredentials(name), URL: hideCredentials(name), target: name, source: name}
	}
	if push := c.all("remote." + name + ".pushurl"); len(push) > 0 && push[0] != urls[0] {
		return &Remote{Name: name, URL: hideCredentials(push[0]), target: name, source: push[0]}
	}
	return &Remote{Name: name, URL: hideCredentials(urls[0]), target: name, source: name, named: true}
}

// TrackingRef returns the full name of the ref that holds branch as last
// fetched. A remote that pushes to another URL than it fetches from, or has no
// name, gets a ref under refs/daybook.
func (m *Remote) TrackingRef(branch string) string {
	if m.named {
		return remotesPrefix + m.Name + "/" + branch
	}
	sum := sha256.Sum256([]byte(m.source + "\x00" + branch))
	return fmt.Sprintf("refs/daybook/remotes/%x", sum[:8])
}

// DefaultBranch returns the short name of the remote's default branch without
// asking the remote: its HEAD as last seen, or else the first of the usual
// names that exists there or here. remote may be nil. The answer is "" when
// nothing tells.
func (r *Repo) DefaultBranch(ctx context.Context, remote *Remote) (string, error) {
	prefixes := []string{headsPrefix}
	if remote != nil {
		prefix := remotesPrefix + remote.Name + "/"
		target, err := r.symbolicRef(ctx, prefix+"HEAD")
		if err != nil && remote.named {
			return "", err
		}
		if name, ok := strings.CutPrefix(target, prefix); ok {
			return name, err
		}
		prefixes = []string{prefix, headsPrefix}
	}
	c, err := r.Config(ctx)
	if err != nil {
		return "", err
	}
	for _, prefix := range prefixes {
		for _, name := range []string{cmp.Or(c.Get("init.defaultBranch"), "main"), "main", "master", "trunk"} {
			if id, err := r.Ref(ctx, prefix+name); id != "" || err != nil {
				return name, err
			}
		}
	}
	return "", nil
}

// TrackedTips returns the remote's branches as last fetched: commit by short name.
func (r *Repo) TrackedTips(ctx context.Context, remote *Remote) (map[string]string, error) {
	refs, err := r.branchRefs(ctx)
	tips := map[string]string{}
	for _, ref := range refs {
		if branch, ok := strings.CutPrefix(ref.name, remotesPrefix+remote.Name+"/"); ok {
			tips[branch] = ref.id
		}
	}
	return tips, err
}
