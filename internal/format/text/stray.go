package text

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/latchkey/latchkey/internal/world"
)

// CheckStrayLines refuses lines that are probably not rows. Letters are keys and doors, so a title would otherwise
// be read, silently, as a part of the map.
func (g Grid) CheckStrayLines(legend *world.Legend, isOrdinary func(glyph rune) bool) error {
	last := len(g.Rows) - 1
	if last == 0 {
		return nil
	}
	if isSize(g.Rows[0], legend) && !sameWidth(g.Rows[0], g.Rows[last]) {
		return g.Source.Errorf("the line %q above the grid looks like a count or a size", g.Rows[0]).
			Hintf("delete it, or name the judge whose input this is with --format")
	}
	if isProse(g.Rows[0], isOrdinary) && !sameWidth(g.Rows[0], g.Rows[1]) {
		return g.Source.Errorf("the line %.60q above the grid looks like a title", bytes.TrimSpace(g.Rows[0])).Hintf(proseHint)
	}
	if isProse(g.Rows[last], isOrdinary) && !sameWidth(g.Rows[last], g.Rows[last-1]) {
		return g.rowSource(last).Errorf("the line %.60q below the grid looks like a note", bytes.TrimSpace(g.Rows[last])).Hintf(proseHint)
	}
	for y, row := range g.Rows {
		if len(row) == 0 {
			return g.rowSource(y).Errorf("there is a blank line inside the grid").
				Hintf("delete it, or fill it with # or . if it is a row; a second map needs a file or a [[floor]] of its own")
		}
	}
	return nil
}

const proseHint = "delete it, or make it as wide as the other rows if it is one; a world file can hold comments"

// longestStray is in bytes; nobody writes a longer title.
const longestStray = 400

func sameWidth(a, b []byte) bool {
	return len(b) <= 4*longestStray && utf8.RuneCount(a) == utf8.RuneCount(b)
}

func isSize(row []byte, legend *world.Legend) bool {
	first, _ := utf8.DecodeRune(bytes.TrimSpace(row))
	return len(row) < 40 && len(bytes.Trim(row, "0123456789 x,\t")) == 0 && unicode.IsDigit(first) && !legend.Knows(first)
}

// isProse reports whether a row has a word and, but for a comment mark or a full stop, nothing that maps are made of.
func isProse(row []byte, isOrdinary func(rune) bool) bool {
	if len(row) > longestStray {
		return false
	}
	row = bytes.TrimSpace(row)
	if bytes.HasPrefix(bytes.TrimLeft(row, "#"), []byte(" ")) {
		row = bytes.TrimLeft(row, "#")
		if bytes.HasSuffix(row, []byte("#")) {
			return false
		}
	}
	letters, hasWord := 0, false
	for _, r := range string(bytes.TrimSuffix(row, []byte("."))) {
		switch {
		case r == '#' || r == '@':
			return false
		case !unicode.IsLetter(r) || !isOrdinary(r):
			letters = 0
		case r < utf8.RuneSelf:
			letters++
		default:
			letters += 2
		}
		hasWord = hasWord || letters >= 3
	}
	return hasWord
}
