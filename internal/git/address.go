package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// PushAddress returns where a remote's pushes go, with any credentials that it has, in a
// form that holds from any folder. It is for git, not for people.
func (r *Repo) PushAddress(ctx context.Context, remote *Remote) (string, error) {
	c, err := r.Config(ctx)
	if err != nil {
		return "", err
	}
	address := remote.source
	if remote.named {
		address = c.all("remote." + remote.Name + ".url")[0]
	}
	return Anchored(r.MainRoot(), address), nil
}

// MainRoot returns the main working tree, which is Root unless this is a linked one.
func (r *Repo) MainRoot() string {
	if r.GitDir != r.CommonDir && filepath.Base(r.CommonDir) == ".git" {
		return filepath.Dir(r.CommonDir)
	}
	return r.Root
}

// isPath reports whether git takes an address for a folder on this machine.
func isPath(address string) bool {
	colon, slash := strings.IndexByte(address, ':'), strings.IndexAny(address, `/\`)
	return colon < 0 || slash >= 0 && slash < colon || filepath.VolumeName(address) != ""
}

// Anchored returns an address with a relative path resolved against dir.
func Anchored(dir, address string) string {
	if !isPath(address) || strings.HasPrefix(address, "~") {
		return address
	}
	return under(dir, address)
}

// Place returns what is the same in every address of one repository: "host/owner/name"
// whatever the protocol and the user, or a path. A relative one is taken from dir.
func Place(dir, address string) string {
	address = strings.TrimPrefix(address, "file://")
	if isPath(address) {
		path := Anchored(dir, address)
		if resolved, err := realPath(path); err == nil {
			path = resolved
		}
		return bareName(strings.ReplaceAll(path, string(os.PathSeparator), "/"))
	}
	host, path, _ := strings.Cut(address, ":")
	if rest, isURL := strings.CutPrefix(path, "//"); isURL {
		host, path, _ = strings.Cut(rest, "/")
	}
	host, _, _ = strings.Cut(host[strings.LastIndexByte(host, '@')+1:], ":")
	return strings.ToLower(bareName(host + "/" + strings.TrimPrefix(path, "/")))
}

func bareName(path string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(path, "/"), ".git"), "/")
}

// Shown returns an address without its credentials.
func Shown(address string) string { return hideCredentials(address) }

// Addresses returns every address of every remote, as it is written.
func (r *Repo) Addresses(ctx context.Context) ([]string, error) {
	c, err := r.Config(ctx)
	if err != nil {
		return nil, err
	}
	var all []string
	for _, name := range c.remoteNames() {
		all = slices.Concat(all, c.all("remote."+name+".url"), c.all("remote."+name+".pushurl"))
	}
	return all, nil
}

// Outside returns a Repo for a folder that need be none, from which to ask a remote.
func Outside(dir string, env []string) *Repo { return newRepo(dir, env) }
