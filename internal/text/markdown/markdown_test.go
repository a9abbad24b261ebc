package markdown_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/daybook/daybook/entry"
	"github.com/daybook/daybook/internal/text/markdown"
	"github.com/daybook/daybook/internal/text/markdown/formtest"
	"github.com/daybook/daybook/internal/text/wording"
)

func TestDecode(t *testing.T) {
	for name, c := range map[string]struct{ raw, want string }{
		"UTF-8":            {"- größe\n", "- größe\n"},
		"UTF-16 LE":        {"\xff\xfe-\x00 \x00\xf6\x00", "\ufeff- ö"},
		"UTF-16 BE":        {"\xfe\xff\x00-\x00 \x00\xf6", "\ufeff- ö"},
		"UTF-16, no mark":  {"-\x00 \x00\xf6\x00", "- ö"},
		"Windows-1252":     {"- \xf6 \x97", "- ö —"},
		"carriage returns": {"- a\r- b\r", "- a\n- b\n"},
	} {
		text, enc, err := markdown.Decode([]byte(c.raw))
		if back, _ := enc.Encode(text); err != nil || string(text) != c.want || string(back) != c.raw {
			t.Errorf("%s: got %q, %v, and back %q", name, text, err, back)
		}
	}
	for raw, cause := range map[string]string{"\xff\xfe-": "UTF-16", "text\x00": "NUL"} {
		if _, _, err := markdown.Decode([]byte(raw)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v", raw, err)
		}
	}
	_, windows, _ := markdown.Decode([]byte("\xf6"))
	if _, err := windows.Encode([]byte("网")); err == nil {
		t.Error("a character was dropped")
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("\xff\xfe-\x00"))
	f.Fuzz(func(t *testing.T, raw []byte) {
		if text, enc, err := markdown.Decode(raw); err == nil {
			if back, err := enc.Encode(text); err != nil || !bytes.Equal(back, raw) {
				t.Fatalf("%q comes back as %q, %v", raw, back, err)
			}
		}
	})
}

func TestEscapedTextKeepsItsWords(t *testing.T) {
	formtest.Check(t, func(t *rapid.T) {
		text := formtest.Text().Draw(t, "text")
		if got := markdown.Clean(markdown.Escape(text)); wording.Words(got) != wording.Words(text) {
			t.Fatalf("%q reads back as %q", text, got)
		}
	})
}

func TestBlocks(t *testing.T) {
	for src, want := range map[string][]int{
		"- a\n  - b\n- c\n- d\n  - e\n- f\nlazy\n# g\n": {0, 2, 3, 5, 7},
		"```\n- a\n- b\n- c\n```\n- d\n":                {0, 5},
		"<!--\n- a\n- b -->\n- c\n- d\n- e\n":           {0, 3, 4, 5},
		"text\n| a |\n|-|\n| b |\n| c |\ntext\n":        {0, 1, 5},
		"-\u00a0a\n\x1b[32m- b\x1b[0m\n##\u00a0c\n":     {0, 1, 2},
		"<details>\n- a\n- b\n":                         {0, 1, 2},
		"---\nkey: value\n---\nTitle\n":                 {0, 3},
	} {
		var starts []int
		for _, b := range markdown.Parse([]byte(src), entry.Options{}).Blocks {
			starts = append(starts, b.Start)
		}
		if !slices.Equal(starts, want) {
			t.Errorf("the blocks of %q start at %v, want %v", src, starts, want)
		}
	}
}
