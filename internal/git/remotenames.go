package git

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/go-git/go-git/v5/plumbing/format/config"
)

// RemoteNames returns the remotes that the repository's own configuration file
// names, without starting a process. It returns none if go-git cannot decode the
// file, whose syntax git takes more loosely; PushRemote then has the answer.
func (r *Repo) RemoteNames() []string {
	data, _ := os.ReadFile(filepath.Join(r.CommonDir, "config")) // a missing file names none
	settings := config.New()
	if err := config.NewDecoder(bytes.NewReader(data)).Decode(settings); err != nil {
		return nil
	}
	var names []string
	for _, remote := range settings.Section("remote").Subsections {
		names = append(names, remote.Name)
	}
	return names
}
