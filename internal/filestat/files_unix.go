//go:build linux || darwin

package filestat

import (
	"os"
	"runtime"

	"golang.org/x/sys/unix"

	"github.com/daybook/daybook/internal/text/fault"
)

// statsPerWorker is how many files make another thread worth waking.
const statsPerWorker = 400

func statPath(path string) (fileStat, error) { return statAt(unix.AT_FDCWD, path) }

// statFolder returns the names in a folder and a fileStat for each, which is
// zero for one that vanished. Asking relative to the open folder spares the
// kernel a walk of the whole path for each file.
func statFolder(path string) ([]string, []fileStat, error) {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, nil, &os.PathError{Op: "open", Path: path, Err: err}
	}
	dir := os.NewFile(uintptr(fd), path)
	defer func() { _ = dir.Close() }()
	names, err := dir.Readdirnames(-1)
	return names, statAll(fd, names), err
}

// statIn returns a fileStat for each slash-separated path under a folder, which is zero for one that is missing.
func statIn(root string, names []string) []fileStat {
	if len(names) == 0 {
		return nil
	}
	fd, err := unix.Open(root, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer func() { _ = unix.Close(fd) }()
	return statAll(fd, names)
}

func statAll(fd int, names []string) []fileStat {
	stats := make([]fileStat, len(names))
	workers := max(min(runtime.GOMAXPROCS(0), len(names)/statsPerWorker), 1)
	work := func(worker int) {
		for i := worker * len(names) / workers; i < (worker+1)*len(names)/workers; i++ {
			stats[i], _ = statAt(fd, names[i])
		}
	}
	var wg fault.Group
	for worker := 1; worker < workers; worker++ {
		wg.Go(func() { work(worker) })
	}
	work(0)
	wg.Wait()
	return stats
}

func statAt(dir int, name string) (fileStat, error) {
	var st unix.Stat_t
	err := fstatat(dir, name, &st, unix.AT_SYMLINK_NOFOLLOW)
	folder := st.Mode&unix.S_IFMT == unix.S_IFDIR
	if st.Mode&unix.S_IFMT == unix.S_IFLNK {
		err = fstatat(dir, name, &st, 0)
	}
	if err != nil {
		return fileStat{}, err
	}
	return fileStat{
		size: st.Size, modified: st.Mtim.Nano(), changed: st.Ctim.Nano(), inode: st.Ino,
		regular: st.Mode&unix.S_IFMT == unix.S_IFREG, folder: folder,
	}, nil
}

// fstatat retries when a signal interrupts it, as happens on network file systems.
func fstatat(dir int, name string, st *unix.Stat_t, flags int) error {
	for {
		if err := unix.Fstatat(dir, name, st, flags); err != unix.EINTR {
			return err
		}
	}
}
