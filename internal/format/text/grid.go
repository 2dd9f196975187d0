// Package text finds the rows of a typed grid.
package text

import (
	"bytes"

	"github.com/latchkey/latchkey/internal/format/decode"
	"github.com/latchkey/latchkey/internal/world"
)

// maxRows keeps the list of rows small. No taller floor fits a world, whose rows take 64 cells at least.
const maxRows = world.MaxCells / 32

const blanks = " \t\f\v"

// A Grid is rows of glyphs. They share the memory of the text that they were found in.
type Grid struct {
	Rows   [][]byte
	Source world.Source // of the top left glyph
}

// Split finds the grid in decoded text that begins at the source. It drops the blank lines around the grid,
// the white space that ends each row, and the indent that all rows share.
func Split(text []byte, at world.Source) (Grid, error) {
	text = bytes.TrimRight(text, blanks+"\n")
	if len(text) == 0 {
		return Grid{}, at.Errorf("the grid is empty").Hintf("draw a map such as #@.a.A.>#")
	}
	leading := len(text) - len(bytes.TrimLeft(text, blanks+"\n"))
	top := bytes.LastIndexByte(text[:leading], '\n') + 1
	at, text = decode.Advance(at, text[:top]), text[top:]
	height := bytes.Count(text, []byte("\n")) + 1
	if height > maxRows {
		return Grid{}, at.Errorf("the grid is too tall: %d rows", height).Hintf("split it, or lay it on its side")
	}
	rows, indent := make([][]byte, 0, height), text[:leading-top]
	for row := range bytes.SplitSeq(text, []byte("\n")) {
		if row = bytes.TrimRight(row, blanks); len(row) > 0 {
			indent = commonPrefix(indent, row)
		}
		rows = append(rows, row)
	}
	for y, row := range rows {
		rows[y] = row[min(len(indent), len(row)):]
	}
	if height > 1 && at.Column > 1 {
		at.Column = 1 // the first row follows an opening quote; the others begin their lines
	}
	return Grid{rows, decode.Advance(at, indent)}, nil
}

func commonPrefix(a, b []byte) []byte {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return a[:n]
}

// rowSource returns where a row was written.
func (g Grid) rowSource(y int) world.Source {
	at := g.Source
	if at.Line > 0 {
		at.Line += y
	}
	return at
}

// Has reports whether the glyph occurs.
func (g Grid) Has(glyph rune) bool {
	for _, row := range g.Rows {
		if bytes.ContainsRune(row, glyph) {
			return true
		}
	}
	return false
}
