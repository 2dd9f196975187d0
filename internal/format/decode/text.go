// Package decode reads files of bounded size, and turns text as people save it into the one form that readers see.
package decode

import (
	"bytes"
	"unicode/utf8"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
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
	if order, isUTF16 := utf16Order(data); isUTF16 {
		var err error
		if data, err = fromUTF16(path, data, order); err != nil {
			return nil, err
		}
		owned = true
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, world.Source{File: path}.Errorf("this is a binary file, not text").
			Hintf("give a text grid, a world file, or a Tiled or LDtk map, in UTF-8 or UTF-16")
	}
	if isTidy(data) {
		return data, nil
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

// replacements are the characters beyond ASCII that do not stay. Those that take no room on the screen must take
// none in a grid.
var replacements = [...]struct{ old, new string }{{"\u00a0", " "}, {"\u2007", " "}, {"\u202f", " "}, {"\ufeff", ""}, {"\u200b", ""}}

func isTidy(data []byte) bool {
	for _, r := range replacements {
		if bytes.Contains(data, []byte(r.old)) {
			return false
		}
	}
	return bytes.IndexByte(data, '\r') < 0 && !bytes.HasSuffix(data, []byte{dosEnd}) && utf8.Valid(data)
}

// tidy rewrites UTF-8 in place; nothing that it writes is longer than what it replaces.
func tidy(path string, data []byte) ([]byte, error) {
	data = unifyLineEnds(data)
	if !utf8.Valid(data) {
		good := 0
		for r, size := utf8.DecodeRune(data); r != utf8.RuneError || size > 1; r, size = utf8.DecodeRune(data[good:]) {
			good += size
		}
		return nil, Position(path, data, good).Errorf("byte 0x%02X is not UTF-8, so the file is in some other encoding", data[good]).Hintf(saveAsUTF8)
	}
	for _, r := range replacements {
		old := []byte(r.old)
		before, rest, found := bytes.Cut(data, old)
		for data = before; found; data = append(append(data, r.new...), before...) {
			before, rest, found = bytes.Cut(rest, old)
		}
	}
	return bytes.TrimRight(data, string(rune(dosEnd))), nil
}

func unifyLineEnds(data []byte) []byte {
	n := bytes.IndexByte(data, '\r')
	if n < 0 {
		return data
	}
	for i := n; i < len(data); {
		if data[i] != '\r' {
			line, _, _ := bytes.Cut(data[i:], []byte("\r"))
			n, i = n+copy(data[n:], line), i+len(line)
			continue
		}
		// Converting a file twice leaves "\r\r\n", which is one line end too.
		rest := data[i+1:]
		if i++; len(rest) == 0 || rest[0] != '\n' && (len(rest) < 2 || string(rest[:2]) != "\r\n") {
			data[n] = '\n'
			n++
		}
	}
	return data[:n]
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
