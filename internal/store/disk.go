package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

// disk makes the calls that change files. Tests set fail to break each in turn.
type disk struct {
	fail func(step string) error
}

func (d disk) step(name string, call func() error) error {
	if d.fail != nil {
		if err := d.fail(name); err != nil {
			return err
		}
	}
	return call()
}

// tempName is the same for every attempt, so a killed one leaves no litter.
func tempName(path string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".daybook-new")
}

// stage writes the bytes beside path, with its permissions, and waits for the disk.
func (d disk) stage(path string, data []byte) error {
	if err := d.step("mkdir", func() error { return os.MkdirAll(filepath.Dir(path), 0o777) }); err != nil {
		return err
	}
	old, missing := os.Stat(path)
	if missing == nil && old.Mode().Perm()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	temp := tempName(path)
	_ = os.Remove(temp)
	var f *os.File
	err := d.step("create", func() (err error) {
		f, err = os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		return err
	})
	if err != nil {
		return err
	}
	if missing == nil {
		_ = f.Chmod(old.Mode().Perm()) // some file systems have no permissions to keep
	}
	err = d.step("write", func() error { _, err := f.Write(data); return err })
	if err == nil {
		err = d.step("sync", f.Sync)
	}
	if closed := f.Close(); err == nil {
		err = closed
	}
	if err != nil {
		_ = os.Remove(temp)
	}
	return err
}

// replace puts the staged file in the place of path.
func (d disk) replace(path string) error {
	return d.step("rename", func() error {
		err := os.Rename(tempName(path), path)
		// Windows refuses while a reader or a virus scanner has the file open.
		for try := 0; err != nil && runtime.GOOS == "windows" && try < 50; try++ {
			time.Sleep(20 * time.Millisecond)
			err = os.Rename(tempName(path), path)
		}
		return err
	})
}

// put is one durable write. nil data removes the file.
func (d disk) put(path string, data []byte) error {
	if data == nil {
		if err := d.step("remove", func() error { return os.Remove(path) }); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	err := d.stage(path, data)
	if err == nil {
		err = d.replace(path)
		if err != nil {
			_ = os.Remove(tempName(path))
		}
	}
	syncFolder(filepath.Dir(path))
	return err
}

// syncFolder makes renames durable, where the system can.
func syncFolder(dir string) {
	if f, err := os.Open(dir); err == nil {
		_ = f.Sync()
		_ = f.Close()
	}
}

// WriteFile replaces a file outside the memory, such as an agent's settings,
// whole or not at all.
func WriteFile(path string, data []byte) error {
	if data == nil {
		data = []byte{}
	}
	return writeError(path, disk{}.put(path, data))
}
