package surface

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// sample is a module shaped like daybook, by file.
var sample = map[string]string{
	"go.mod": "module example.com/m\n\ngo 1.26\n",
	"internal/item/item.go": `package item
type Kind string
const Note Kind = "note"
type Item struct { Kind Kind; Line int; hidden bool }
func (Item) Cite() string { return "" }`,
	"shelf/shelf.go": `package shelf
import "example.com/m/internal/item"
type Item = item.Item
type Source interface { Read() []Item }
func Add(src []byte, items ...Item) error { return nil }`,
	"internal/use/use.go": `package use
type Result interface { Print() }
type common struct { Files []string ~json:"files"~; Name int ~json:"name"~ }
type Listing struct {
	common
	Name string ~json:"name"~
	Due *string ~json:"due"~
	Note *string ~json:"note,omitempty"~
	Tags map[string]bool ~json:"tags"~
	Secret string ~json:"-"~
}
type Page struct { Text string ~json:"text"~; Line int ~json:"line"~ }
type Draft struct { Text string ~json:"text"~; Kept bool ~json:"kept"~ }
func (Listing) Print() {}
func (Page) Print() {}
func (Draft) Print() {}
func Show(draft bool) (Result, error) {
	if draft { return Draft{}, nil }
	var shown Result
	shown = Page{}
	return shown, nil
}`,
	"cmd/m/main.go": `package main
import "example.com/m/internal/use"
type command struct { name string; run func() (use.Result, error) }
func wrap[R use.Result](f func() (R, error)) func() (use.Result, error) {
	return func() (use.Result, error) { return f() }
}
var commands = []command{
	{name: "list", run: wrap(func() (use.Listing, error) { return use.Listing{}, nil })},
	{name: "show", run: func() (use.Result, error) { return use.Show(true) }},
	{name: "serve", run: func() (use.Result, error) { return nil, nil }},
}
func main() {}`,
}

// sampleSurface makes the replacements, given in pairs, in the sample's names
// and text. In the text, ~ stands for a backquote.
func sampleSurface(t *testing.T, replacements ...string) Surface {
	t.Helper()
	root, edit := t.TempDir(), strings.NewReplacer(replacements...)
	for name, text := range sample {
		path := filepath.Join(root, edit.Replace(name))
		text = strings.ReplaceAll(edit.Replace(text), "~", "`")
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	m, err := Load(root, "shelf", "cmd/m")
	if err != nil {
		t.Fatal(err)
	}
	return append(m.API("shelf"), m.Outputs("cmd/m")...)
}

func TestOutputs(t *testing.T) {
	const want = `
json of list
	.: object
	.due: string or null
	.files: array
	.files[]: string
	.name: string
	.note: string, optional
	.tags.*: boolean
	.tags: object

json of show
	.: object
	.kept: boolean
	.text: string

json of show
	.: object
	.line: integer
	.text: string
`
	outputs := slices.DeleteFunc(sampleSurface(t), func(s Section) bool { return !strings.HasPrefix(s.Heading, "json") })
	if outputs.String() != want {
		t.Errorf("got %s", outputs)
	}
}

func TestChangesToSource(t *testing.T) {
	released, err := Parse(sampleSurface(t).String())
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		replace []string
		// lost is in the one break that is reported, or is empty if there is none.
		lost string
	}{
		"package made public":  {replace: []string{"internal/item", "item"}},
		"results renamed":      {replace: []string{"internal/use", "internal/work", "package use", "package work", "use.", "work.", "Listing", "Found"}},
		"alias spelled out":    {replace: []string{"items ...Item", "all ...item.Item"}},
		"field added":          {replace: []string{"hidden bool", "Pinned bool"}},
		"key added":            {replace: []string{`json:"-"`, `json:"secret"`}},
		"key is always given":  {replace: []string{`*string ~json:"note,omitempty"`, `string ~json:"note"`}},
		"field removed":        {[]string{"Line int; hidden", "hidden"}, "field Line int"},
		"method removed":       {[]string{"Cite", "cite"}, "func Cite() string"},
		"constant changed":     {[]string{`= "note"`, `= "memo"`}, `const Note item.Kind = "note"`},
		"parameter changed":    {[]string{"...Item", "[]Item"}, "func Add("},
		"interface widened":    {[]string{"Read() []Item", "Read() []Item; Close()"}, "is interface{Read"},
		"no longer comparable": {[]string{"hidden bool", "hidden []bool"}, "can be compared"},
		"key removed":          {[]string{`json:"due"`, `json:"-"`}, ".due: string or null"},
		"key may be left out":  {[]string{`json:"kept"`, `json:"kept,omitempty"`}, ".kept: boolean"},
		"key's type changed":   {[]string{"Kept bool", "Kept int"}, ".kept: boolean"},
		"key hidden by a tie":  {[]string{`json:"-"`, `json:"due"`}, ".due: string or null"},
		"key of one result":    {[]string{`Text string ~json:"text"~; Kept`, "Kept"}, "json of show: removed or changed"},
		"command renamed":      {[]string{`"list"`, `"ls"`}, "json of list: removed"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			expectBreak(t, sampleSurface(t, c.replace...).Breaks(released), c.lost)
		})
	}
}

func expectBreak(t *testing.T, breaks []string, lost string) {
	t.Helper()
	switch {
	case lost == "" && len(breaks) > 0:
		t.Errorf("got %q, want no break", breaks)
	case lost != "" && (len(breaks) != 1 || !strings.Contains(breaks[0], lost)):
		t.Errorf("got %q, want one break with %q", breaks, lost)
	}
}

func TestChangesToTools(t *testing.T) {
	const list = `{"tools":[{"name":"add",
		"inputSchema":{"type":"object","required":["text"],"properties":{"text":{"type":"string"},"kind":{"type":"string","enum":["note","skip"]}}},
		"outputSchema":{"type":"object","properties":{"ids":{"type":"array","items":{"type":"integer"}}}}}]}`
	for change, lost := range map[[2]string]string{
		{`"text":{`, `"why":{"type":"string"},"text":{`}: "",
		{`"skip"`, `"skip","rule"`}:                      "",
		{`"add"`, `"put"`}:                               "mcp tool add: removed",
		{`"text":{"type":"string"},`, ""}:                "input.text: string",
		{`["text"]`, `["text","kind"]`}:                  "input requires [text]",
		{`,"skip"`, ""}:                                  `input.kind can be "skip"`,
		{`"integer"`, `"string"`}:                        "output.ids[]: integer",
	} {
		changed := Tools(gjson.Parse(strings.Replace(list, change[0], change[1], 1)))
		expectBreak(t, changed.Breaks(Tools(gjson.Parse(list))), lost)
	}
}

func TestParse(t *testing.T) {
	s, err := Parse("# a comment\r\n\r\ncommand end\r\n\tflag push: switch\r\n")
	if err != nil || s.String() != "\ncommand end\n\tflag push: switch\n" {
		t.Errorf("got %q, %v", s, err)
	}
	if _, err := Parse("\tflag push: switch\n"); err == nil {
		t.Error("took a fact that is under no heading")
	}
}
