package filestat

import (
	"cmp"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"
)

func write(t *testing.T, root, name, text string) string {
	t.Helper()
	path := filepath.Join(root, name)
	equal(t, os.MkdirAll(filepath.Dir(path), 0o700), nil)
	equal(t, os.WriteFile(path, []byte(text), 0o600), nil)
	return path
}

// settled waits until a file's version stops changing.
func settled(root, name string) Source {
	for {
		a, _ := File(root, name)
		if b, _ := File(root, name); a == b {
			return a
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func TestFolder(t *testing.T) {
	root := t.TempDir()
	for _, name := range []string{"logs/a.md", "logs/2025/b.md", "logs/c.txt", "d.md"} {
		write(t, root, name, "text")
	}
	want := []Source{settled(root, "logs/2025/b.md"), settled(root, "logs/a.md")}
	got, err := Folder(root, "logs", ".md")
	slices.SortFunc(got, func(a, b Source) int { return cmp.Compare(a.Key, b.Key) })
	equal(t, err, nil)
	equal(t, got, want)

	got, err = Folder(root, "missing", ".md")
	equal(t, len(got), 0)
	equal(t, err, nil)
	_, ok := File(root, "logs")
	equal(t, ok, false)
}

func TestFolderDoesNotEnterLinks(t *testing.T) {
	root := t.TempDir()
	write(t, root, "logs/a.md", "text")
	if err := os.Symlink(root, filepath.Join(root, "logs", "loop.md")); err != nil {
		t.Skip(err)
	}
	got, err := Folder(root, "logs", ".md")
	equal(t, err, nil)
	equal(t, len(got), 1)
}

func TestEditThatKeepsSizeAndTimeIsSeen(t *testing.T) {
	if runtime.GOOS != "linux" && runtime.GOOS != "darwin" {
		t.Skip("no change time here")
	}
	root, then := t.TempDir(), time.Now().Add(-time.Hour)
	equal(t, os.Chtimes(write(t, root, "a.md", "one"), then, then), nil)
	before := settled(root, "a.md")
	equal(t, os.Chtimes(write(t, root, "a.md", "two"), then, then), nil)
	equal(t, settled(root, "a.md") == before, false)
}

func TestVersionWithinTheClockTickIsNeverRepeated(t *testing.T) {
	now := time.Unix(1_800_000_001, 500_000_000)
	for age, repeats := range map[time.Duration]bool{
		5 * time.Millisecond:    false,
		1400 * time.Millisecond: true,
		1500 * time.Millisecond: false, // a whole second
		-time.Hour:              true,
	} {
		st := fileStat{modified: now.Add(-age).UnixNano()}
		equal(t, slices.Equal(st.appendVersion(nil, now), st.appendVersion(nil, now)), repeats)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
