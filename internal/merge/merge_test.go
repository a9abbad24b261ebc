package merge_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/daybook/daybook/internal/memory"
	"github.com/daybook/daybook/internal/merge"
	"github.com/daybook/daybook/internal/store"
	"github.com/daybook/daybook/internal/text/markdown/formtest"
)

var update = flag.Bool("update", false, "rewrite the merged text of each case in testdata")

// example is one file of an archive in testdata. Its name is "ROLE: what it shows",
// and a line such as "§ ours" starts each version. A missing version lacks the file.
type example struct {
	role                       store.Role
	base, ours, theirs, merged []byte
}

func readExample(f txtar.File) example {
	role, _, _ := strings.Cut(f.Name, ":")
	e := example{role: store.Role(role)}
	versions := map[string]*[]byte{"base": &e.base, "ours": &e.ours, "theirs": &e.theirs, "merged": &e.merged}
	for _, part := range strings.Split(strings.ReplaceAll(string(f.Data), "\r\n", "\n"), "§ ")[1:] {
		name, text, _ := strings.Cut(part, "\n")
		*versions[name] = []byte(text)
	}
	return e
}

func archives(t testing.TB) map[string]*txtar.Archive {
	paths, _ := filepath.Glob("testdata/*.txtar")
	all := map[string]*txtar.Archive{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[path] = archive
	}
	return all
}

func mustMerge(t formtest.T, role store.Role, base, ours, theirs []byte) merge.Result {
	t.Helper()
	result, err := memory.Merge(role, formtest.Options(), base, ours, theirs)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return result
}

func asIs(text []byte) []byte { return text }

func withCRLF(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")) }

func withBOM(text []byte) []byte { return append([]byte("\ufeff"), text...) }

func inUTF16(text []byte) (raw []byte) {
	for _, unit := range utf16.Encode(bytes.Runes(withBOM(withCRLF(text)))) {
		raw = append(raw, byte(unit), byte(unit>>8))
	}
	return raw
}

func saved(save func([]byte) []byte, text []byte) []byte {
	if text == nil {
		return nil
	}
	return save(text)
}

func TestExamples(t *testing.T) {
	for path, archive := range archives(t) {
		for i, f := range archive.Files {
			e := readExample(f)
			if *update {
				e.merged = mustMerge(t, e.role, e.base, e.ours, e.theirs).Text
				inputs, _, _ := bytes.Cut(f.Data, []byte("§ merged\n"))
				archive.Files[i].Data = []byte(string(inputs) + "§ merged\n" + string(e.merged))
			}
			t.Run(filepath.Base(path)+"/"+f.Name, e.check)
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func (e example) check(t *testing.T) {
	conflict := bytes.Contains(e.merged, []byte("<<<<<<< ours\n"))
	for name, save := range map[string]func([]byte) []byte{"LF": asIs, "CRLF": withCRLF, "BOM": withBOM, "UTF-16": inUTF16} {
		got := mustMerge(t, e.role, saved(save, e.base), saved(save, e.ours), saved(save, e.theirs))
		if !bytes.Equal(got.Text, save(e.merged)) || got.Conflict != conflict {
			t.Fatalf("as %s, conflict is %v and the text is\n%s\nwant\n%s", name, got.Conflict, got.Text, e.merged)
		}
	}
	if got := mustMerge(t, e.role, e.base, e.theirs, e.ours); got.Conflict != conflict || !conflict && !bytes.Equal(got.Text, e.merged) {
		t.Errorf("the other order gives\n%s", got.Text)
	}
}

func TestOneSideSavesDifferently(t *testing.T) {
	const base = "# Notes\n\n- One\n"
	for name, save := range map[string]func([]byte) []byte{"CRLF": withCRLF, "BOM": withBOM, "UTF-16": inUTF16} {
		ours, theirs := save([]byte(base)), []byte(base+"- Größe\n")
		for _, got := range []merge.Result{mustMerge(t, store.Notes, []byte(base), ours, theirs), mustMerge(t, store.Notes, []byte(base), theirs, ours)} {
			if !bytes.Equal(got.Text, save(theirs)) {
				t.Errorf("%s: got %q", name, got.Text)
			}
		}
	}
}

func TestDeletedFile(t *testing.T) {
	const base = "# Notes\n\n- One\n- *Two*\n"
	for name, other := range map[string]string{"untouched": base, "formatted": "# Notes\n\n- One\n- _Two_\n", "shortened": "# Notes\n\n- One\n"} {
		if got := mustMerge(t, store.Notes, []byte(base), nil, []byte(other)); got.Text != nil || got.Conflict {
			t.Errorf("%s: the file came back as %q", name, got.Text)
		}
	}
}

func TestUnreadableVersionIsAnError(t *testing.T) {
	if _, err := memory.Merge(store.Notes, formtest.Options(), nil, []byte("- One\n"), []byte("- Two\x00\n")); err == nil {
		t.Error("a version with NUL bytes was merged")
	}
}

func TestUnmark(t *testing.T) {
	ours, theirs := "Title\n=======\nOne\nEnd\n", "Title\n=======\nTwo\nEnd\n"
	base, a, b, ok := merge.Unmark(merge.Markers([]byte(ours), []byte(theirs)))
	if got := [...]string{string(base), string(a), string(b)}; !ok || got != [...]string{"Title\n=======\nEnd\n", ours, theirs} {
		t.Errorf("got %q, %q and %q", base, a, b)
	}
	for _, broken := range []string{"<<<<<<< a\nOne\n", "<<<<<<< a\n<<<<<<< b\n=======\n>>>>>>> c\n"} {
		if _, _, _, ok := merge.Unmark([]byte(broken)); ok {
			t.Errorf("%q was taken apart", broken)
		}
	}
}
