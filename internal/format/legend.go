package format

import (
	"maps"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/internal/world"
)

// compileLegend settles what the glyphs mean, and checks the grids and the options against that.
func (p *plan) compileLegend() (err error) {
	own := map[rune]world.Traits{}
	for _, file := range p.files {
		maps.Copy(own, file.Legend)
	}
	if len(own) == 0 && !p.options.namesGlyphs() {
		p.legend = world.DefaultLegend()
	} else {
		entries := world.DefaultEntries()
		maps.Copy(entries, own)
		p.options.mark(entries, own)
		if p.legend, err = world.NewLegend(entries); err != nil {
			return err
		}
	}
	isOrdinary := func(glyph rune) bool { return !own[glyph].Wall && !strings.ContainsRune(p.options.Walls, glyph) }
	for _, f := range p.floors {
		if !f.isEditorMap {
			if err := f.grid.CheckStrayLines(p.legend, isOrdinary); err != nil {
				return err
			}
		}
	}
	return p.checkNamedGlyphs()
}

// checkNamedGlyphs refuses a glyph in the options that could have no effect.
func (p *plan) checkNamedGlyphs() error {
	at := world.Source{File: p.path}
	if p.options.Walls != "" && !slices.ContainsFunc(p.floors, func(f floor) bool { return !f.isEditorMap }) {
		return at.Errorf("--wall takes glyphs, and an editor's map has none").Hintf("mark its walls with a [[rule]] in a world file")
	}
	for _, option := range [][2]string{{"--start", p.options.Start}, {"--exit", p.options.Exit}} {
		switch glyph, isGlyph := asGlyph(option[1]); {
		case !isGlyph:
		case p.hasEditorMap():
			return at.Errorf("%s names a glyph, and an editor's map has none", option[0]).Hintf("name a place, like 3,1 or Level_0:3,1")
		case !slices.ContainsFunc(p.floors, func(f floor) bool { return f.grid.Has(glyph) }):
			return at.Errorf("%s names %q, which is not in the grid", option[0], glyph).Hintf("name a glyph that is, or a place like 3,1")
		}
	}
	return nil
}
