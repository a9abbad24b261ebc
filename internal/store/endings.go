package store

import "bytes"

// SameLines reports whether two files are equal but for their line endings, which
// git converts on checkout.
func SameLines(a, b []byte) bool { return bytes.Equal(a, b) || bytes.Equal(UnixLines(a), UnixLines(b)) }

// UnixLines returns text with each CRLF as LF.
func UnixLines(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }

// WithEndingsOf returns text with CRLF endings if most lines of another file have them.
func WithEndingsOf(other, text []byte) []byte {
	if 2*bytes.Count(other, []byte("\r\n")) <= bytes.Count(other, []byte("\n")) {
		return text
	}
	return bytes.ReplaceAll(UnixLines(text), []byte("\n"), []byte("\r\n"))
}
