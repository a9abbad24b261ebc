package embed

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/daybook/daybook/internal/text/fault"
)

const (
	lockName      = ".pull.lock"
	partialPrefix = ".partial-"

	// The personal store is a git repository, and the model must stay out of it.
	ignoreName = ".gitignore"
	ignoreText = "# daybook's model is downloaded, never committed.\n*\n"
)

// folder is a model's folder, held for changing.
type folder struct {
	dir   string
	files manifest
	lock  *flock.Flock
}

// Remove deletes the model from dir, and dir too unless it holds other files.
// It returns the bytes that the model took, which is 0 if there was none.
func Remove(dir string) (freed int64, err error) { return pinned().remove(dir) }

func (m manifest) remove(dir string) (freed int64, err error) {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	held, err := m.hold(dir)
	if err != nil {
		return 0, err
	}
	defer held.release()
	for _, f := range slices.Backward(m) {
		path := filepath.Join(dir, f.name)
		info, err := os.Lstat(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err == nil {
			err = os.Remove(path)
		}
		if err != nil {
			return freed, err
		}
		freed += info.Size()
	}
	return freed, nil
}

// hold locks dir, making it if need be, and clears what a killed pull left there.
func (m manifest) hold(dir string) (*folder, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	d := &folder{dir: dir, files: m, lock: flock.New(filepath.Join(dir, lockName))}
	ok, err := d.lock.TryLock()
	switch {
	case err != nil:
		return nil, err
	case !ok:
		return nil, fault.New("try again when it has finished", "another process is changing the model in %s", dir)
	}
	d.sweep()
	return d, nil
}

// hideFromGit leaves alone a .gitignore that has something in it.
func (d *folder) hideFromGit() error {
	path := filepath.Join(d.dir, ignoreName)
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		return nil
	}
	return os.WriteFile(path, []byte(ignoreText), 0o600)
}

// sweep deletes the temporary files of a pull.
func (d *folder) sweep() {
	entries, _ := os.ReadDir(d.dir)
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), partialPrefix) {
			_ = os.Remove(filepath.Join(d.dir, e.Name()))
		}
	}
}

// release unlocks the folder, and leaves no trace of one that has no model.
// What it fails to tidy is harmless and goes next time.
func (d *folder) release() {
	d.sweep()
	empty := !slices.ContainsFunc(d.files, func(f file) bool {
		_, err := os.Lstat(filepath.Join(d.dir, f.name))
		return err == nil
	})
	ignore := filepath.Join(d.dir, ignoreName)
	if text, _ := os.ReadFile(ignore); empty && string(text) == ignoreText {
		_ = os.Remove(ignore)
	}
	_ = d.lock.Unlock()
	if empty {
		_ = os.Remove(d.lock.Path())
		_ = os.Remove(d.dir)
	}
}
