package index

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/daybook/daybook/internal/index/segment"
)

// folder is where an index keeps its segments. A file there gets a name that
// was never used before and is never changed, so nothing has to replace a file
// that another process has open, which Windows refuses.
type folder string

const (
	namePrefix = "words-"
	// abandoned is the age at which a half-written file, or one in another
	// version's format, is deleted.
	abandoned = time.Hour
)

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

// remove deletes a file if it can. One that is in use on Windows goes later.
func (f folder) remove(name string) { _ = os.Remove(f.path(name)) }

// attach returns known and a shard for each other segment in the folder, newest first.
func (f folder) attach(known []*shard) []*shard {
	// A file that vanishes was merged into one that the listing may have missed,
	// so the folder is then listed again.
	const maxListings = 3
	again := f != ""
	for listings := 0; again && listings < maxListings; listings++ {
		again = false
		entries, _ := os.ReadDir(string(f)) // a missing folder is an empty index
		for _, e := range entries {
			name := e.Name()
			if !strings.HasPrefix(name, namePrefix) || slices.ContainsFunc(known, func(s *shard) bool { return s.name == name }) {
				continue
			}
			if !strings.HasSuffix(name, segment.Suffix) || !e.Type().IsRegular() {
				f.sweep(e)
				continue
			}
			s, err := f.open(name)
			switch {
			case err == nil:
				known = append(known, s)
			case errors.Is(err, fs.ErrNotExist):
				again = true
			case errors.Is(err, segment.ErrDamaged):
				f.remove(name)
			}
		}
	}
	slices.SortFunc(known, func(a, b *shard) int { return strings.Compare(b.name, a.name) })
	return known
}

// sweep deletes a file that is no usable segment, once it counts as abandoned.
func (f folder) sweep(e fs.DirEntry) {
	if info, err := e.Info(); err == nil && time.Since(info.ModTime()).Abs() > abandoned {
		f.remove(e.Name())
	}
}

func (f folder) open(name string) (*shard, error) {
	file, err := os.Open(f.path(name))
	if err != nil {
		return nil, err
	}
	s := &shard{name: name, file: file}
	info, err := file.Stat()
	if err == nil {
		s.Reader, err = segment.Open(file, info.Size())
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// draft is a segment that is being written, to a file or else to memory.
type draft struct {
	*segment.Builder
	folder folder
	name   string
	file   *os.File
	memory bytes.Buffer
}

func (f folder) draft() *draft {
	d := &draft{folder: f}
	d.name = fmt.Sprintf("%s%016x-%08x%s", namePrefix, time.Now().UnixNano(), rand.Uint32(), segment.Suffix)
	if f != "" && os.MkdirAll(string(f), 0o700) == nil {
		d.file, _ = os.OpenFile(f.path(d.name+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	}
	if d.file != nil {
		d.Builder = segment.NewBuilder(d.file)
	} else {
		d.Builder = segment.NewBuilder(&d.memory)
	}
	return d
}

// publish finishes the segment and opens it. It does not sync: checksums catch
// what a power cut leaves.
func (d *draft) publish() (*shard, error) {
	err := d.Finish()
	if d.file == nil {
		r, err := segment.Open(bytes.NewReader(d.memory.Bytes()), int64(d.memory.Len()))
		return &shard{Reader: r, name: d.name}, err
	}
	err = errors.Join(err, d.file.Close())
	if err == nil {
		err = os.Rename(d.file.Name(), d.folder.path(d.name))
	}
	if err != nil {
		d.folder.remove(d.name + ".tmp")
		return nil, err
	}
	return d.folder.open(d.name)
}
