package judge

import (
	"bytes"
	"io"
	"slices"
	"strconv"
	"sync"

	"github.com/latchkey/latchkey/internal/model/world"
)

const sokobanGlyphs = "#@+$*. -_"

var sokobanLegend = sync.OnceValue(func() *world.Legend {
	const goal = "goal"
	return world.MustLegend(map[rune]world.Traits{
		'#': {Wall: true}, ' ': {}, '-': {}, '_': {}, '@': {Start: true}, '$': {Block: true},
		'.': {Plate: goal, Heavy: true}, '+': {Plate: goal, Heavy: true, Start: true}, '*': {Plate: goal, Heavy: true, Block: true},
	})
})

// isLevelRow tells a row of a level from a title, a comment or a rule of dashes. A line that has only a wall at each
// end to go by is a row if it has one stray glyph, so that a typo is reported. So is a row in another notation.
func isLevelRow(line []byte) bool {
	strays := 0
	for _, glyph := range string(line) {
		if !bytes.ContainsRune([]byte(sokobanGlyphs), glyph) {
			strays++
		}
	}
	if line = bytes.Trim(line, " -_"); strays == 0 {
		return len(line) > 0
	}
	isWalled := len(line) > 2 && line[0] == '#' && line[len(line)-1] == '#'
	isLettered := len(bytes.Trim(line, sokobanGlyphs+"pPbB")) == 0
	return isWalled && (strays == 1 || isLettered) || isRunLength(line)
}

// isRunLength reports whether a line is like 3#2-$#, and not like the title "## 12 ##".
func isRunLength(line []byte) bool {
	if !bytes.HasSuffix(line, []byte("#")) || len(bytes.Trim(line, sokobanGlyphs+"0123456789|()")) > 0 {
		return false
	}
	for i, glyph := range line[:len(line)-1] {
		if '0' <= glyph && glyph <= '9' && bytes.IndexByte([]byte("#$*.-_("), line[i+1]) >= 0 {
			return true
		}
	}
	return false
}

// readLevel reads the next run of rows. One of walls alone, or of dots and stars alone, is an ornament.
func (r *Reader) readLevel() *world.Error {
	for width, hasPieces := 0, false; ; {
		begin := r.lineStart
		line, at, ok := r.nextLine()
		text := r.text()[line.begin:line.end]
		if comment := bytes.IndexByte(text, ';'); comment >= 0 {
			text = bytes.TrimRight(text[:comment], " \t")
		}
		switch {
		case ok && isLevelRow(text):
			if len(r.spans) == 0 {
				r.origin = world.Source{File: r.name, Line: at.Line, Column: 1}
			}
			r.spans, width = append(r.spans, span{begin, line.begin + len(text)}), max(width, line.begin+len(text)-begin)
			if err := world.CheckSize(width, len(r.spans), r.origin); err != nil {
				return err
			}
			hasPieces = hasPieces || bytes.ContainsAny(text, "@+$pP") || bytes.ContainsAny(text, "*.") && bytes.ContainsRune(text, '#')
		case hasPieces:
			return r.addLevel(width)
		case !ok:
			return nil
		default:
			r.spans, width = r.spans[:0], 0
		}
	}
}

// addLevel fills short rows with floor, since editors drop the spaces at the end of a line.
func (r *Reader) addLevel(width int) *world.Error {
	goals := 0
	r.cells = slices.Grow(r.cells, width*len(r.spans))
	for y, line := range r.spans {
		row := r.text()[line.begin:line.end]
		for x, glyph := range string(row) {
			if !sokobanLegend().Knows(glyph) {
				return world.UnknownGlyph(world.Source{File: r.name, Line: r.origin.Line + y, Column: x + 1}, x, y, glyph).
					Hintf("a level has # wall, @ player, $ block, . goal, + and * those on a goal, and space, - or _ for floor")
			}
			if glyph == '.' || glyph == '*' || glyph == '+' {
				goals++
			}
		}
		r.cells = append(append(r.cells, row...), bytes.Repeat([]byte{' '}, width-len(row))...)
		r.rows = append(r.rows, r.cells[y*width:][:width])
	}
	if goals == 0 {
		return r.origin.Errorf("the level has no goal").Hintf("mark where the blocks must go with dots")
	}
	r.builder.Win = world.Setting{Text: "goal >= " + strconv.Itoa(goals), Source: r.origin}
	r.builder.Players, r.builder.StartHint = 1, "mark it with @, or with + on a goal"
	r.builder.AddASCII("", r.rows, r.origin)
	return nil
}

// LooksLikeSokoban reports whether a text begins with a level that has a goal for each block, and plain floor that
// is not written as a dot.
func LooksLikeSokoban(text []byte) bool {
	const sample = 1 << 13
	text = text[:min(len(text), sample)]
	if !bytes.ContainsAny(text, "$*") || !bytes.ContainsAny(text, " -_*+") {
		return false
	}
	for line := range bytes.Lines(text) {
		if line = bytes.TrimSpace(line); bytes.HasPrefix(line, []byte("#")) && bytes.HasSuffix(line, []byte("#")) && !isLevelRow(line) {
			return false
		}
	}
	r := &Reader{Format: &formats[slices.Index(Names(), "sokoban")], scanner: scanner{buffer: text, line: 1, err: io.EOF}}
	w, err := r.Next()
	return err == nil && len(w.Blocks) == len(w.Plates) &&
		slices.ContainsFunc(r.rows, func(row []byte) bool { return bytes.ContainsAny(bytes.TrimSpace(row), " -_*+") })
}
