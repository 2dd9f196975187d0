package format

import (
	"github.com/latchkey/latchkey/internal/format/worldfile"
	"github.com/latchkey/latchkey/internal/world"
)

// editorKeys are the keys of a world file that concern an editor's maps.
var editorKeys = worldfile.Keys{Top: []string{"rule", "adjoin", "markup"}}

// editorWorlds builds the worlds of a plan in which some floor is an editor's map.
//
// For each world: b := p.newBuilder(); add each of p.floors (f.addGrid(b) unless f.isEditorMap); put the maps' own
// settings in b.Rules; then p.build(b), which lays the world files' settings and the options over them.
// The rules are in the Root of each of p.files, and p.read reads whatever a map refers to.
func (p *plan) editorWorlds() ([]*world.World, error) {
	return nil, world.Source{File: p.path}.Errorf("Tiled and LDtk maps cannot be read yet")
}
