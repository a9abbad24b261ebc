package git

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

// LastFetched returns the latest sign, in git's own files, that the repository was level
// with a remote: a fetch or a pull, its cloning, or a push of the branch. It is zero
// without any. daybook's own fetches leave a sign only if they bring something.
func (r *Repo) LastFetched(branch string) (last time.Time) {
	saw := func(at time.Time) {
		if at.After(last) {
			last = at
		}
	}
	for _, dir := range []string{r.GitDir, r.CommonDir} {
		// A fetch that fails leaves the file empty.
		if info, err := os.Stat(filepath.Join(dir, "FETCH_HEAD")); err == nil && info.Size() > 0 {
			saw(info.ModTime())
		}
	}
	logs := filepath.Join(r.CommonDir, "logs", remotesPrefix)
	remotes, _ := os.ReadDir(logs) // absent without a reflog
	for _, remote := range remotes {
		for _, name := range []string{"HEAD", branch} {
			log, _ := os.ReadFile(filepath.Join(logs, remote.Name(), name))
			text := strings.TrimSpace(string(log))
			signature, _, _ := strings.Cut(text[strings.LastIndexByte(text, '\n')+1:], "\t")
			if _, at := parseSignature(signature); at.Unix() > 0 {
				saw(at)
			}
		}
	}
	return last
}
