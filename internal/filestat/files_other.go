//go:build !linux && !darwin

package filestat

import (
	"io/fs"
	"os"
	"path/filepath"
)

func statPath(path string) (fileStat, error) {
	info, err := os.Stat(path)
	if err != nil {
		return fileStat{}, err
	}
	return statOf(info), nil
}

// statFolder returns the names in a folder and a fileStat for each, which is
// zero for one that vanished. On Windows the listing itself carries the sizes
// and times.
func statFolder(path string) ([]string, []fileStat, error) {
	entries, err := os.ReadDir(path)
	names, stats := make([]string, len(entries)), make([]fileStat, len(entries))
	for i, e := range entries {
		names[i] = e.Name()
		if e.Type()&fs.ModeSymlink != 0 {
			stats[i], _ = statPath(filepath.Join(path, e.Name()))
		} else if info, err := e.Info(); err == nil {
			stats[i] = statOf(info)
		}
		stats[i].folder = e.IsDir()
	}
	return names, stats, err
}

// statIn returns a fileStat for each slash-separated path under a folder, which is zero for one that is missing.
func statIn(root string, names []string) []fileStat {
	stats := make([]fileStat, len(names))
	for i, name := range names {
		stats[i], _ = statPath(filepath.Join(root, filepath.FromSlash(name)))
	}
	return stats
}

func statOf(info fs.FileInfo) fileStat {
	return fileStat{size: info.Size(), modified: info.ModTime().UnixNano(), regular: info.Mode().IsRegular()}
}
