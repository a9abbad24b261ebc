package transcript

import (
	"bufio"
	"errors"
	"io"
)

// A row may embed images and whole files. These bounds keep memory flat.
const (
	bufferSize = 64 << 10
	maxString  = 1 << 20  // a longer JSON string loses its tail
	maxRow     = 16 << 20 // a row that is longer even so is passed over
)

// lines splits a transcript into rows.
type lines struct {
	in  *bufio.Reader
	row []byte
	cut shortener
}

func newLines(r io.Reader) *lines { return &lines{in: bufio.NewReaderSize(r, bufferSize)} }

// next returns a row, valid until the next call, and its size in the file.
// A row over maxRow comes back as nil, with its size.
// A last line without a newline is still being written, and gives io.EOF.
func (l *lines) next() (row []byte, size int64, err error) {
	l.row, l.cut = l.row[:0], shortener{}
	for {
		chunk, err := l.in.ReadSlice('\n')
		more := errors.Is(err, bufio.ErrBufferFull)
		if err != nil && !more {
			return nil, 0, err
		}
		if size == 0 && !more { // the whole row is in the buffer
			return chunk, int64(len(chunk)), nil
		}
		l.add(chunk, size)
		size += int64(len(chunk))
		if more {
			continue
		}
		if len(l.row) > maxRow {
			return nil, size, nil
		}
		return l.row, size, nil
	}
}

// add appends the chunk that begins at offset in its row.
func (l *lines) add(chunk []byte, offset int64) {
	switch {
	case offset+int64(len(chunk)) <= maxString: // no string can be too long yet
		l.row = append(l.row, chunk...)
	case offset <= maxString: // the shortener starts, and has to see the row from its beginning
		l.row = append(l.row, chunk...)
		l.row = l.cut.append(l.row[:0], l.row)
	case len(l.row) <= maxRow:
		l.row = l.cut.append(l.row, chunk)
	}
}

// shortener copies JSON in pieces, and cuts its strings at maxString bytes.
type shortener struct {
	inString bool
	escaped  bool // the last byte was a backslash
	dropping bool // the string is past maxString
	hex      int  // digits still to come in a \u escape
	length   int  // bytes of the string so far
}

func (s *shortener) append(dst, src []byte) []byte {
	for _, c := range src {
		switch {
		case !s.inString:
			s.inString, s.length = c == '"', 0
		case s.escaped:
			s.escaped = false
			if c == 'u' {
				s.hex = 4
			}
		case s.hex > 0:
			s.hex--
		case c == '"':
			s.inString, s.dropping = false, false
		default:
			s.escaped, s.dropping = c == '\\', s.length > maxString
		}
		if !s.dropping {
			dst = append(dst, c)
			s.length++
		}
	}
	return dst
}
