package git

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/config"
)

// OwnConfig is the repository's own configuration file, read without starting a process.
// It has no includes, and is empty if go-git cannot decode the file, whose syntax git
// takes more loosely. Config then has the answer.
type OwnConfig struct{ *config.Config }

// OwnConfig reads the file afresh.
func (r *Repo) OwnConfig() OwnConfig {
	data, _ := os.ReadFile(filepath.Join(r.CommonDir, "config")) // a missing file sets nothing
	settings := config.New()
	if err := config.NewDecoder(bytes.NewReader(data)).Decode(settings); err != nil {
		return OwnConfig{ownSection(data)}
	}
	return OwnConfig{settings}
}

// ownSection decodes daybook's own section alone, of a file that cannot be decoded whole.
func ownSection(data []byte) *config.Config {
	settings := config.New()
	if at := bytes.LastIndex(data, []byte("[daybook]")); at >= 0 {
		section, _, _ := bytes.Cut(data[at:], []byte("\n["))
		_ = config.NewDecoder(bytes.NewReader(section)).Decode(settings) // then it sets nothing
	}
	return settings
}

// Get returns the value of a key of a section without a name, or "".
func (c OwnConfig) Get(section, key string) string { return c.Section(section).Option(key) }

// RemoteURLs returns the addresses of the remotes as they are written, origin's first.
func (c OwnConfig) RemoteURLs() []string {
	var urls []string
	for _, remote := range c.Section("remote").Subsections {
		switch url := remote.Option("url"); {
		case url == "":
		case remote.Name == "origin":
			urls = append([]string{url}, urls...)
		default:
			urls = append(urls, url)
		}
	}
	return urls
}

// RemoteNames returns the remotes that OwnConfig names.
func (r *Repo) RemoteNames() []string {
	var names []string
	for _, remote := range r.OwnConfig().Section("remote").Subsections {
		names = append(names, remote.Name)
	}
	return names
}

// FollowsOneBranch reports whether a remote is set to fetch only some branches, as in a shallow clone.
func (c OwnConfig) FollowsOneBranch() bool {
	return slices.ContainsFunc(c.Section("remote").Subsections, func(remote *config.Subsection) bool {
		return remote.Option("fetch") != "" && !strings.Contains(remote.Option("fetch"), "*")
	})
}
