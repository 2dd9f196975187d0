package decode

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/latchkey/latchkey/internal/model/world"
)

// utf16Order returns the byte order of UTF-16 text, or nil for anything else. With no byte-order mark it goes by
// the zero halves of ASCII characters, which UTF-8 text never has.
func utf16Order(data []byte) binary.ByteOrder {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return binary.BigEndian
	case len(data)%2 != 0:
		return nil
	}
	const sample = 1 << 16
	isText := func(b byte) bool { return b >= ' ' && b < utf8.RuneSelf || b == '\n' || b == '\r' || b == '\t' }
	little, big := 0, 0
	for i := 0; i < min(len(data), sample); i += 2 {
		switch first, second := data[i], data[i+1]; {
		case first == 0 && second == 0:
			return nil
		case second == 0 && isText(first):
			little++
		case first == 0 && isText(second):
			big++
		}
	}
	switch {
	case 4*max(little, big) < min(len(data), sample)/2:
		return nil
	case little > big:
		return binary.LittleEndian
	}
	return binary.BigEndian
}

// fromUTF16 converts to UTF-8. It measures first, so that it allocates once and can refuse before it does.
func fromUTF16(path string, data []byte, order binary.ByteOrder) ([]byte, error) {
	size := 0
	if !eachRune(data, order, func(r rune) { size += utf8.RuneLen(r) }) {
		return nil, world.Source{File: path}.Errorf("the file begins as UTF-16, but is cut off or damaged").Hintf(saveAsUTF8)
	}
	if size > MaxFileSize/2 {
		return nil, world.Source{File: path}.Errorf("the file is in UTF-16 and holds more than %d MiB of text", MaxFileSize>>21).Hintf(saveAsUTF8)
	}
	text := make([]byte, 0, size)
	eachRune(data, order, func(r rune) { text = utf8.AppendRune(text, r) })
	return text, nil
}

// eachRune visits the characters, and reports whether all were whole.
func eachRune(data []byte, order binary.ByteOrder, visit func(rune)) bool {
	for ; len(data) >= 2; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) {
			if data = data[2:]; len(data) < 2 {
				return false
			}
			if r = utf16.DecodeRune(r, rune(order.Uint16(data))); r == utf8.RuneError {
				return false
			}
		}
		visit(r)
	}
	return len(data) == 0
}
