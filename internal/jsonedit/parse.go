package jsonedit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	bom   = "\xef\xbb\xbf"
	space = " \t\r\n"
)

// Error says why a file cannot be edited: it is not JSON, or a value on the
// path has the wrong type.
type Error struct {
	Line  int // from 1
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// span is a half-open range of bytes.
type span struct{ start, end int }

// item is an array element or an object member. It starts at its key, if any.
type item struct {
	start int
	key   string
	value span
}

// document is valid JSON whose root is an object, so walking it cannot fail.
type document struct {
	data []byte
	root span
}

// place is the deepest existing value on a path, reached by depth keys.
type place struct {
	parent, value span
	depth         int
}

func parse(data []byte) (document, error) {
	body := bytes.TrimPrefix(data, []byte(bom))
	skip := len(data) - len(body)
	if len(bytes.Trim(body, space)) == 0 {
		return document{slices.Concat(data[:skip], []byte("{}\n")), span{skip, skip + 2}}, nil
	}
	d := document{data: data}
	if err := json.Unmarshal(body, new(json.RawMessage)); err != nil {
		at := skip
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at += max(int(syntax.Offset)-1, 0)
		}
		return d, d.errorAt(at, err.Error())
	}
	d.root = span{d.skip(skip, space), len(bytes.TrimRight(data, space))}
	return d, d.expect(d.root, '{', nil)
}

// open parses data and follows path as far as it exists.
func open(data []byte, path []string) (document, place, error) {
	d, err := parse(data)
	if err != nil {
		return d, place{}, err
	}
	at := place{value: d.root}
	for i, key := range path {
		if err := d.expect(at.value, '{', path[:i]); err != nil {
			return d, place{}, err
		}
		parent := at.value
		for _, it := range d.items(parent) {
			if it.key == key {
				at = place{parent, it.value, i + 1}
			}
		}
		if at.depth == i {
			break
		}
	}
	return d, at, nil
}

// openArray is open for a path that, if it exists, must hold an array.
func openArray(data []byte, path []string) (document, place, error) {
	d, at, err := open(data, path)
	if err == nil && at.depth == len(path) {
		err = d.expect(at.value, '[', path)
	}
	return d, at, err
}

// items lists the members or elements of the container c.
func (d document) items(c span) []item {
	var out []item
	for at := d.skip(c.start+1, space); at < c.end-1; {
		it := item{start: at, value: d.valueAt(at)}
		if d.data[c.start] == '{' {
			_ = json.Unmarshal(d.text(it.value), &it.key) // a key of valid JSON is a string
			it.value = d.valueAt(d.skip(it.value.end, space+":"))
		}
		out = append(out, it)
		at = d.skip(it.value.end, space+",")
	}
	return out
}

// isEmptyContainer reports whether v is an array or an object with no items.
func (d document) isEmptyContainer(v span) bool {
	first := d.data[v.start]
	return (first == '{' || first == '[') && len(d.items(v)) == 0
}

// valueAt returns the extent of the value that begins at start.
func (d document) valueAt(start int) span {
	if !strings.ContainsRune(`"[{`, rune(d.data[start])) {
		return span{start, start + bytes.IndexAny(d.data[start:], space+",]}")}
	}
	depth, quoted := 0, false
	for i := start; ; i++ {
		switch c := d.data[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
		if depth == 0 && !quoted {
			return span{start, i + 1}
		}
	}
}

func (d document) text(s span) []byte { return d.data[s.start:s.end] }

// skip returns the first position from at whose byte is not in set.
func (d document) skip(at int, set string) int {
	return len(d.data) - len(bytes.TrimLeft(d.data[at:], set))
}

// expect fails unless the value v, found at path, opens with the byte want.
func (d document) expect(v span, want byte, path []string) error {
	got := d.data[v.start]
	if got == want {
		return nil
	}
	name := "the top level"
	if len(path) > 0 {
		name = fmt.Sprintf("%q", strings.Join(path, "."))
	}
	return d.errorAt(v.start, fmt.Sprintf("%s is %s, not %s", name, typeName(got), typeName(want)))
}

func (d document) errorAt(at int, cause string) error {
	return &Error{Line: 1 + bytes.Count(d.data[:at], []byte("\n")), Cause: cause}
}

func typeName(first byte) string {
	switch first {
	case '{':
		return "an object"
	case '[':
		return "an array"
	case '"':
		return "a string"
	case 't', 'f':
		return "a boolean"
	case 'n':
		return "null"
	}
	return "a number"
}
