// Package decode reads files of bounded size, and turns text as people save it into the one form that readers see.
package decode

import (
	"bytes"
	"unicode/utf8"

	"github.com/latchkey/latchkey/internal/bitrow"
	"github.com/latchkey/latchkey/internal/world"
)

const saveAsUTF8 = "save it as UTF-8 text"

// Text returns a file's content as UTF-8 with "\n" line ends, plain spaces for no-break ones, and no byte-order mark.
// It never writes to data, and returns data itself if that needs no change.
func Text(path string, data []byte) ([]byte, error) { return text(path, data, false) }

// text is Text, and may overwrite data if it is owned.
func text(path string, data []byte, owned bool) ([]byte, error) {
	if len(data) > MaxFileSize {
		return nil, tooLarge(path)
	}
	if isPlain(data) {
		return data, nil
	}
	if bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")) {
		return nil, world.Source{File: path}.Errorf("the file is in UTF-32").Hintf(saveAsUTF8)
	}
	if order := utf16Order(data); order != nil {
		var err error
		if data, err = fromUTF16(path, data, order); err != nil {
			return nil, err
		}
		owned = true
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, world.Source{File: path}.Errorf("this is a binary file, not text").
			Hintf("give a text grid, a world file, or a Tiled or LDtk map")
	}
	if !owned {
		data = bytes.Clone(data)
	}
	return tidy(path, data)
}

// dosEnd is the Ctrl-Z with which some Windows tools close a file.
const dosEnd = 0x1a

// isPlain reports whether data is ASCII that needs no change.
func isPlain(data []byte) bool {
	special := bitrow.EveryByte()
	for b := byte(1); b < utf8.RuneSelf; b++ {
		if b != '\r' && b != dosEnd {
			special.Remove(b)
		}
	}
	var found [256]uint64
	for len(data) >= 64 {
		words := found[:min(len(found), len(data)/64)]
		bitrow.Classify(words, data, &special)
		for _, word := range words {
			if word != 0 {
				return false
			}
		}
		data = data[64*len(words):]
	}
	for _, b := range data {
		if b == 0 || b == '\r' || b == dosEnd || b >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// tidy rewrites UTF-8 in place; nothing that it writes is longer than what it replaces.
func tidy(path string, data []byte) ([]byte, error) {
	n := 0
	for i := 0; i < len(data); {
		b := data[i]
		if b < utf8.RuneSelf {
			if i++; b == '\r' {
				// Converting a file twice leaves "\r\r\n", which is one line end too.
				if bytes.HasPrefix(data[i:], []byte("\r\n")) || i < len(data) && data[i] == '\n' {
					continue
				}
				b = '\n'
			}
			data[n] = b
			n++
			continue
		}
		r, size := utf8.DecodeRune(data[i:])
		switch {
		case size == 1:
			return nil, Position(path, data, n).Errorf("byte 0x%02X is not UTF-8, so the file is in some other encoding", b).Hintf(saveAsUTF8)
		case r == '\u00a0' || r == '\u2007' || r == '\u202f':
			data[n] = ' '
			n++
		case r != '\ufeff' && r != '\u200b': // these take no room on the screen, so they must not in a grid
			n += copy(data[n:], data[i:i+size])
		}
		i += size
	}
	return bytes.TrimRight(data[:n], string(rune(dosEnd))), nil
}

// Position returns the line and column of a byte of decoded text.
func Position(path string, text []byte, offset int) world.Source {
	return Advance(world.Source{File: path, Line: 1, Column: 1}, text[:min(max(offset, 0), len(text))])
}

// Advance returns the position that follows some text which begins at from. An unknown line stays unknown.
func Advance(from world.Source, text []byte) world.Source {
	if from.Line == 0 {
		return from
	}
	if lines := bytes.Count(text, []byte("\n")); lines > 0 {
		from.Line, from.Column = from.Line+lines, 1
		text = text[bytes.LastIndexByte(text, '\n')+1:]
	}
	for _, b := range text {
		if utf8.RuneStart(b) {
			from.Column++
		}
	}
	return from
}
