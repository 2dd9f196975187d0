package pipe

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"
)

// A parser reads requests. A generator's differ only in their grids, so it cuts the grid out and decodes the rest only
// when that changes: decoding it all takes a quarter of the time of a small check.
type parser struct {
	rest []byte
	last *request
}

func (p *parser) parse(line []byte) (*request, error) {
	grid, rest, ok := cutGrid(line)
	if !ok {
		return parseRequest(line)
	}
	if !bytes.Equal(rest, p.rest) {
		r, err := parseRequest(rest)
		if err != nil || bytes.Contains(bytes.ToLower(rest), []byte(`"text"`)) || r.Text != nil { // the later of two counts
			return parseRequest(line)
		}
		p.rest, p.last = rest, r
	}
	r := *p.last
	r.Text = &grid
	return &r, nil
}

// cutGrid takes the text out of a line that begins {"ask":"…","text":"…", if line breaks are its only escapes.
func cutGrid(line []byte) (grid string, rest []byte, ok bool) {
	afterAsk, begins := bytes.CutPrefix(line, []byte(`{"ask":"`))
	ask, afterKey, _ := bytes.Cut(afterAsk, []byte(`","text":"`))
	written, tail, ends := bytes.Cut(afterKey, []byte(`"`))
	if !begins || !ends || bytes.ContainsAny(ask, `"\`) || !utf8.Valid(written) {
		return "", nil, false
	}
	var text strings.Builder
	text.Grow(len(written))
	for more := true; more; {
		var row []byte
		if row, written, more = bytes.Cut(written, []byte(`\`)); slices.ContainsFunc(row, func(b byte) bool { return b < ' ' }) {
			return "", nil, false
		}
		if text.Write(row); more {
			if written, ok = bytes.CutPrefix(written, []byte("n")); !ok {
				return "", nil, false
			}
			text.WriteByte('\n')
		}
	}
	return text.String(), slices.Concat([]byte(`{"ask":"`), ask, []byte(`"`), tail), true
}
