// Package filestat tells whether files have changed, without reading them.
package filestat

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// Source is a file, and a version that changes whenever its content may have.
type Source struct{ Key, Version string }

// File returns the source for one file, whose key is its slash-separated path
// under root. It reports false if no regular file is there.
func File(root, name string) (Source, bool) {
	now := time.Now()
	st, err := statPath(filepath.Join(root, filepath.FromSlash(name)))
	if err != nil || !st.regular {
		return Source{}, false
	}
	return Source{name, string(st.appendVersion(nil, now))}, true
}

// Files is File for several. It leaves out those that are missing.
func Files(root string, names []string) []Source {
	now, stats := time.Now(), statIn(root, names)
	var sources []Source
	for i, st := range stats {
		if st.regular {
			sources = append(sources, Source{names[i], string(st.appendVersion(nil, now))})
		}
	}
	return sources
}

// Program returns a version of the running program, for a cache that another build must not read.
func Program() string {
	self, _ := os.Executable() // then all builds have the same
	source, _ := File(filepath.Dir(self), filepath.Base(self))
	return source.Version
}

// Listing returns a text that changes whenever a folder gains, loses or replaces a file.
func Listing(root, dir string) string {
	now := time.Now()
	st, err := statPath(filepath.Join(root, filepath.FromSlash(dir)))
	if err != nil {
		return ""
	}
	return string(st.appendVersion(nil, now))
}

// Folder returns a source for each file in and below root/dir whose name ends in
// suffix, in no particular order. A key is the slash-separated path under root.
// A missing folder has none.
//
// Links to folders are not entered. A link to a file has the version of its
// target; whether it may be read is for the loader to decide.
func Folder(root, dir, suffix string) ([]Source, error) {
	now := time.Now()
	names, stats, err := statFolder(filepath.Join(root, filepath.FromSlash(dir)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	prefix := path.Clean(dir) + "/"
	if prefix == "./" {
		prefix = ""
	}
	sources := make([]Source, 0, len(names))
	var buf []byte
	for i, name := range names {
		switch st := stats[i]; {
		case st.folder:
			below, belowErr := Folder(root, prefix+name, suffix)
			sources = append(sources, below...)
			err = errors.Join(err, belowErr)
		case st.regular && strings.HasSuffix(name, suffix):
			// The key and the version share one string, which saves an allocation for each file.
			buf = append(append(buf[:0], prefix...), name...)
			keyLen := len(buf)
			buf = st.appendVersion(buf, now)
			both := string(buf)
			sources = append(sources, Source{Key: both[:keyLen], Version: both[keyLen:]})
		}
	}
	return sources, err
}

// fileStat is what tells two versions of a file apart. Times are Unix
// nanoseconds. changed and inode are zero where the system has none.
type fileStat struct {
	size, modified, changed int64
	inode                   uint64
	regular, folder         bool
}

// appendVersion appends the file's version, which is opaque and not text. A
// file written just now could change again and keep its times, so it gets a
// version that no later call repeats.
func (st fileStat) appendVersion(b []byte, now time.Time) []byte {
	b = binary.AppendVarint(b, st.size)
	b = binary.AppendVarint(b, st.modified)
	b = binary.AppendVarint(b, st.changed-st.modified)
	b = binary.AppendUvarint(b, st.inode)
	if withinTick(st.modified, now) || withinTick(st.changed, now) {
		b = binary.AppendUvarint(b, rand.Uint64())
	}
	return b
}

// Tick is how long after a write a file has no lasting version, on most file systems.
const Tick = 40 * time.Millisecond

// withinTick reports whether a write at now could get the same stamp. Kernel
// clocks tick at least every 16 ms. A stamp in whole seconds suggests a file
// system that keeps no more, or FAT, which keeps only even seconds.
func withinTick(stamp int64, now time.Time) bool {
	tick := Tick
	if stamp%int64(time.Second) == 0 {
		tick += 2 * time.Second
	}
	return now.Sub(time.Unix(0, stamp)).Abs() < tick
}
