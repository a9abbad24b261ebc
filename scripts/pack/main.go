// Command pack makes an archive of each folder, and checksums.txt, for
// scripts/release. Unlike tar and zip it writes the same bytes on every system.
//
//	pack OUTPUT UNIX-TIME FOLDER...
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "pack:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) < 3 {
		return errors.New("usage: pack OUTPUT UNIX-TIME FOLDER")
	}
	seconds, err := strconv.ParseInt(args[1], 10, 64)
	if err != nil {
		return err
	}
	output, modified, folders := args[0], time.Unix(seconds, 0).UTC(), args[2:]
	var sums []byte
	for _, folder := range folders {
		name, write := filepath.Base(folder)+".tar.gz", writeTar
		if strings.Contains(name, "_windows_") {
			name, write = filepath.Base(folder)+".zip", writeZip
		}
		var archive bytes.Buffer
		if err := write(&archive, folder, modified); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(output, name), archive.Bytes(), 0o666); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
	}
	fmt.Print(string(sums))
	return os.WriteFile(filepath.Join(output, "checksums.txt"), sums, 0o666)
}

// eachFile visits a folder's files in order, under the folder's own name. Their
// modes do not depend on the builder's umask.
func eachFile(folder string, visit func(name string, mode fs.FileMode, data []byte) error) error {
	return fs.WalkDir(os.DirFS(folder), ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(folder, path))
		if err != nil {
			return err
		}
		mode := fs.FileMode(0o644)
		if strings.TrimSuffix(path, ".exe") == "daybook" {
			mode = 0o755
		}
		return visit(filepath.Base(folder)+"/"+path, mode, data)
	})
}

func writeTar(out io.Writer, folder string, at time.Time) error {
	packed := gzip.NewWriter(out)
	w := tar.NewWriter(packed)
	err := eachFile(folder, func(name string, mode fs.FileMode, data []byte) error {
		err := w.WriteHeader(&tar.Header{Name: name, Mode: int64(mode), Size: int64(len(data)), ModTime: at})
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	})
	return errors.Join(err, w.Close(), packed.Close())
}

func writeZip(out io.Writer, folder string, at time.Time) error {
	w := zip.NewWriter(out)
	err := eachFile(folder, func(name string, mode fs.FileMode, data []byte) error {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: at}
		header.SetMode(mode)
		file, err := w.CreateHeader(header)
		if err == nil {
			_, err = file.Write(data)
		}
		return err
	})
	return errors.Join(err, w.Close())
}
