package rules

import (
	"fmt"
	"image"
	"slices"

	"github.com/latchkey/latchkey/internal/format/editor"
	"github.com/latchkey/latchkey/internal/format/tomlpos"
	"github.com/latchkey/latchkey/internal/model/world"
)

// readAccepts keeps the `match` of each [[accept]] that has one, by where the table was written.
func (b *Book) readAccepts(root *tomlpos.Value) {
	for _, table := range root.Get("accept").List() {
		if match := table.Get("match"); match != nil {
			match.Only("match", TestKeys...)
			b.accepts = put(b.accepts, table.Source, readTests(match))
		}
	}
}

// Matched returns the places of all that the `match` of the [[accept]] written there fits.
func (p Puzzle) Matched(accept world.Source) (places []string, err error) {
	tests := p.scene.accepts[accept]
	for _, l := range p.levels {
		note := func(runs []editor.Run) {
			for cell := range eachCell(runs) {
				places = append(places, fmt.Sprintf("%s:%d,%d", l.name(), cell.X, cell.Y))
			}
		}
		var tiles []*thing
		for _, t := range l.things {
			if _, fits := passes(tests, t); !fits || t.layer == l.spotLayer {
				continue
			} else if t.isTileKind() {
				tiles = append(tiles, t)
			} else {
				note(t.cellsOf(t.shape()))
			}
		}
		for _, t := range tiles {
			err := t.layer.Scan(func(first, y int, codes []uint32) {
				for i, code := range codes {
					if cell := image.Pt(first+i, y); code == t.Code && !t.except[cell] {
						note(t.cellsOf(editor.Rectangle(t.layer.CellBox(cell))))
					}
				}
			})
			if err != nil {
				return nil, err
			}
		}
	}
	return slices.Compact(places), nil
}
