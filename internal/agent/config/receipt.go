package config

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/daybook/daybook/internal/jsonedit"
)

// Receipt holds what an uninstall cannot tell from the files. The caller stores
// it as JSON, one for each project and one for the user. The zero value works:
// it then takes everything that looks like daybook's for daybook's.
type Receipt struct {
	Files map[string]trace `json:"files,omitempty"`
}

type trace struct {
	// Empty is the text of a file that existed with nothing in it.
	Empty *string `json:"empty,omitempty"`
	// Had names the rules and empty containers that were the user's.
	Had []string `json:"had,omitempty"`
	// Added names the rules that were not.
	Added []string `json:"added,omitempty"`
	// Wrote is a hash of the skill or block, which a later version words anew.
	Wrote string `json:"wrote,omitempty"`
}

// fingerprint ignores line endings, which git may convert.
func fingerprint(text string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n")))
	return hex.EncodeToString(sum[:12])
}

// unedited reports whether found is what this or an earlier daybook wrote.
func (f *file) unedited(found, template string) bool {
	return fingerprint(found) == fingerprint(template) || fingerprint(found) == f.Wrote
}

// claim records that something was the user's before daybook came. In a file
// that already calls daybook's hooks, an earlier install is the likelier author.
func (f *file) claim(name string) {
	if !bytes.Contains(f.Old, []byte("daybook hook ")) && !slices.Contains(f.Had, name) {
		f.Had = append(f.Had, name)
	}
}

// mark records the empty containers on path, which pruning must spare.
func (f *file) mark(path []string) {
	if jsonedit.Empty(f.Old) {
		f.keepEmpty()
	}
	for depth := 1; depth <= len(path); depth++ {
		value, _ := jsonedit.Get(f.Old, path[:depth])
		if value != nil && len(bytes.Trim(value, "{}[] \t\r\n")) == 0 {
			f.claim(strings.Join(path[:depth], "."))
		}
	}
}

// keepEmpty notes that the file was there, although it had nothing in it.
func (f *file) keepEmpty() {
	if f.Old != nil {
		f.Empty = new(string(f.Old))
	}
}
