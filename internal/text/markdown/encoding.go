package markdown

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

// Encoding is how an editor saved a file. The zero value is UTF-8.
type Encoding struct {
	wide    byteOrder // UTF-16
	windows bool      // Windows-1252
	cr      bool      // lines end in a lone carriage return
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

// windowsHigh maps bytes 0x80 to 0x9f; the other bytes are their own code points.
const windowsHigh = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ"

// Decode returns a file as UTF-8, and the way back: Encode gives the same bytes.
func Decode(raw []byte) ([]byte, Encoding, error) {
	enc := Encoding{wide: utf16Order(raw)}
	text := raw
	if enc.wide != nil {
		text = fromUTF16(raw, enc.wide)
		if back, _ := enc.Encode(text); !bytes.Equal(back, raw) {
			return nil, enc, errors.New("it is damaged UTF-16")
		}
	} else if !utf8.Valid(raw) && !hasMultibyte(raw) {
		enc.windows = true
		text = fromWindows(raw)
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return nil, enc, errors.New("it holds NUL bytes, so it is not text")
	}
	if bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(text, '\r') >= 0 {
		enc.cr = true
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return text, enc, nil
}

// utf16Order returns the byte order of UTF-16 text, or nil for any other. Without
// a byte order mark it goes by the zero bytes of the first two characters.
func utf16Order(raw []byte) byteOrder {
	switch {
	case bytes.HasPrefix(raw, []byte{0xff, 0xfe}):
		return binary.LittleEndian
	case bytes.HasPrefix(raw, []byte{0xfe, 0xff}):
		return binary.BigEndian
	case len(raw) < 4:
		return nil
	case raw[0] != 0 && raw[1] == 0 && raw[3] == 0:
		return binary.LittleEndian
	case raw[0] == 0 && raw[1] != 0 && raw[2] == 0:
		return binary.BigEndian
	}
	return nil
}

func fromUTF16(raw []byte, order byteOrder) []byte {
	units := make([]uint16, len(raw)/2)
	for i := range units {
		units[i] = order.Uint16(raw[2*i:])
	}
	return []byte(string(utf16.Decode(units)))
}

func fromWindows(raw []byte) []byte {
	high := []rune(windowsHigh)
	text := make([]byte, 0, len(raw)+len(raw)/8)
	for _, b := range raw {
		r := rune(b)
		if b >= 0x80 && b < 0xa0 {
			r = high[b-0x80]
		}
		text = utf8.AppendRune(text, r)
	}
	return text
}

// hasMultibyte reports whether raw is UTF-8 with a few bad bytes, which are
// best left as they are.
func hasMultibyte(raw []byte) bool {
	for len(raw) > 0 {
		_, size := utf8.DecodeRune(raw)
		if size > 1 {
			return true
		}
		raw = raw[1:]
	}
	return false
}

// Encode turns UTF-8 text into the bytes to save.
func (enc Encoding) Encode(text []byte) ([]byte, error) {
	if enc.cr {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r"))
	}
	var raw []byte
	switch {
	case enc.wide != nil:
		for _, unit := range utf16.Encode(bytes.Runes(text)) {
			raw = enc.wide.AppendUint16(raw, unit)
		}
	case enc.windows:
		high := []rune(windowsHigh)
		for _, r := range string(text) {
			if r < 0x80 || r >= 0xa0 && r <= 0xff {
				raw = append(raw, byte(r))
			} else if i := slices.Index(high, r); i >= 0 {
				raw = append(raw, byte(0x80+i))
			} else {
				return nil, fmt.Errorf("it is saved as Windows-1252, which cannot hold %q", r)
			}
		}
	default:
		raw = text
	}
	return raw, nil
}
