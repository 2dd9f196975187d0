package world

import (
	"math/bits"
	"slices"

	"github.com/latchkey/latchkey/internal/bitrow"
)

// listed are the traits whose cells a world lists.
const listed = Start | Exit | Gives | Link | Grouped | unknownGlyph

// surveyChunk is how many words are classified at a time. The first chunks are smaller, until the common tiles are known.
const surveyChunk = 16

// survey finds the tiles that occur and the cells to list. It visits only those cells, and the first few of every other tile.
func (a *assembly) survey() error {
	w := a.w
	w.Tiles = a.table.tiles
	w.Has, w.Used, w.Starts, w.Exits, w.Pickups, a.links = 0, w.Used[:0], w.Starts[:0], w.Exits[:0], w.Pickups[:0], a.links[:0]
	if a.groups > 0 {
		w.groupFirst = make([]Cell, a.groups+1)
	}
	var narrow [Escape]bool
	seen := narrow[:]
	if len(w.Tiles) > len(seen) {
		seen = make([]bool, len(w.Tiles))
	}
	wanted := bitrow.EveryByte()
	use := func(id TileID) {
		seen[id], w.Used = true, append(w.Used, id)
		flags := w.Tiles[id].Flags
		if flags&Wall == 0 {
			w.Has |= flags
		}
		if flags&listed == 0 && id < Escape {
			wanted.Remove(byte(id))
		}
	}
	use(Void)
	var chunk [surveyChunk]uint64
	for first, size := w.Stride>>6, 1; first < w.Words(); first, size = first+size, min(size+1, surveyChunk) {
		found := chunk[:min(size, w.Words()-first)]
		bitrow.Classify(found, w.Codes[first<<6:], &wanted)
		for i, word := range found {
			for ; word != 0; word &= word - 1 {
				c := Cell((first+i)<<6 + bits.TrailingZeros64(word))
				id := w.TileID(c)
				tile := w.Tiles[id]
				if !seen[id] {
					use(id)
				}
				if flags := tile.Flags & listed; flags == Gives && len(tile.Parts) == 1 && len(w.Pickups) < MaxListed { // the usual case
					w.Pickups = append(w.Pickups, w.thing(c, 0, tile.Parts[0]))
				} else if flags != 0 {
					if err := a.list(c, tile); err != nil {
						return err
					}
				}
			}
		}
	}
	if w.adjoined {
		slices.SortFunc(w.Starts, w.Compare)
		slices.SortFunc(w.Exits, w.Compare)
		slices.SortStableFunc(w.Pickups, func(p, q Thing) int { return w.Compare(p.First, q.First) })
	}
	return nil
}

func (a *assembly) list(c Cell, tile *Tile) error {
	w := a.w
	if tile.Flags&unknownGlyph != 0 {
		p := w.PlaceOf(c)
		f := &w.Floors[p.Floor]
		return unknownGlyphError(f, p.X-f.MinX, p.Y-f.MinY, rune(w.Codes[c]))
	}
	if tile.Flags&Start != 0 && len(w.Starts) <= MaxListed {
		w.Starts = append(w.Starts, c)
	}
	if tile.Flags&Exit != 0 {
		w.Exits = append(w.Exits, c)
	}
	if tile.Flags&Link != 0 {
		a.links = append(a.links, c)
	}
	for i, p := range tile.Parts {
		if p.Group > 0 {
			if w.groupFirst[p.Group] != 0 {
				continue
			}
			w.groupFirst[p.Group] = c
		}
		if p.Flags&Gives != 0 {
			w.Pickups = append(w.Pickups, w.thing(c, i, p))
		}
	}
	if max(len(w.Pickups), len(w.Exits), len(a.links)) > MaxListed {
		return tooMany("pickups, exits or links", w.SourceOf(c))
	}
	return nil
}
