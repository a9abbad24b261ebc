// Package jsonedit changes a JSON settings file by splicing, so that key
// order, indentation, line endings, a byte order mark and the final newline
// all stay as their owner left them.
//
// Every function takes the file's bytes and a path of object keys, and never
// modifies its input. Empty or blank input stands for {}. Where a key repeats,
// the last one counts, as in JavaScript. Removing what was added restores the
// original bytes.
package jsonedit

import (
	"encoding/json"
	"errors"
	"slices"
)

var errNoPath = errors.New("empty key path")

// Get returns the value at path as it is written, or nil if there is none.
func Get(data []byte, path []string) (json.RawMessage, error) {
	d, at, err := open(data, path)
	if err != nil || at.depth < len(path) {
		return nil, err
	}
	return slices.Clone(d.text(at.value)), nil
}

// Elements returns the elements of the array at path as they are written.
// A missing array has none.
func Elements(data []byte, path []string) ([]json.RawMessage, error) {
	d, at, err := openArray(data, path)
	if err != nil || at.depth < len(path) {
		return nil, err
	}
	var out []json.RawMessage
	for _, it := range d.items(at.value) {
		out = append(out, slices.Clone(d.text(it.value)))
	}
	return out, nil
}

// Empty reports whether data is blank or an object without keys.
func Empty(data []byte) bool {
	d, err := parse(data)
	return err == nil && len(d.items(d.root)) == 0
}

// Set puts value at path, creating missing parents. A new key goes last.
func Set(data []byte, path []string, value json.RawMessage) ([]byte, error) {
	if len(path) == 0 {
		return nil, errNoPath
	}
	d, at, err := open(data, path)
	if err != nil {
		return nil, err
	}
	if at.depth < len(path) {
		return d.create(at.value, path[at.depth:], value)
	}
	return d.replace(at.parent, at.value, value)
}

// Append adds value at the end of the array at path, creating the array and
// its parents if they are missing.
func Append(data []byte, path []string, value json.RawMessage) ([]byte, error) {
	d, at, err := openArray(data, path)
	if err != nil {
		return nil, err
	}
	if err := checkValue(value); err != nil {
		return nil, err
	}
	if at.depth < len(path) {
		return d.create(at.value, path[at.depth:], slices.Concat([]byte("["), value, []byte("]")))
	}
	return d.insert(at.value, nil, value), nil
}

// Remove deletes the elements of the array at path for which match is true,
// and returns how many there were. The array stays even if empty: see Prune.
func Remove(data []byte, path []string, match func(json.RawMessage) bool) ([]byte, int, error) {
	d, at, err := openArray(data, path)
	if err != nil {
		return nil, 0, err
	}
	if at.depth < len(path) {
		return data, 0, nil
	}
	out, n := d.drop(at.value, func(it item) bool { return match(slices.Clone(d.text(it.value))) })
	return out, n, nil
}

// Delete removes the key at path, if it exists. Repeats of the key go too,
// since one of them would otherwise take effect.
func Delete(data []byte, path []string) ([]byte, error) {
	if len(path) == 0 {
		return nil, errNoPath
	}
	d, at, err := open(data, path)
	if err != nil {
		return nil, err
	}
	if at.depth < len(path) {
		return data, nil
	}
	out, _ := d.drop(at.parent, func(it item) bool { return it.key == path[len(path)-1] })
	return out, nil
}

// Prune deletes the empty arrays and objects along path, innermost first.
// The first keep keys of path stay even if empty, and so does the root.
func Prune(data []byte, path []string, keep int) ([]byte, error) {
	for n := len(path); n > max(keep, 0); n-- {
		d, at, err := open(data, path[:n])
		if err != nil {
			return nil, err
		}
		if at.depth < n {
			continue
		}
		if !d.isEmptyContainer(at.value) {
			break
		}
		data, err = Delete(data, path[:n])
		if err != nil {
			return nil, err
		}
	}
	return data, nil
}
