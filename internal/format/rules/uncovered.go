package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/latchkey/latchkey/internal/format/editor"
)

// A tally is what has and has not been given a meaning, of one class or of the things without a class in one layer.
type tally struct {
	covered, left int
	kinds         []string // of the tiles or values that are left, in the order of the layer's own
}

// uncovered lists what no rule, markup or wire describes: first the classes, then the layers.
func uncovered(levels []*level) (list []string) {
	classes, layers := map[string]*tally{}, map[string]*tally{}
	for _, l := range levels {
		for _, t := range l.things {
			if t.Implied || t.layer == l.spotLayer || t.count() == 0 || t.isBackdrop() {
				continue
			}
			tallies, name := classes, t.Class
			if name == "" {
				tallies, name = layers, t.layer.Name
			}
			if tallies[name] == nil {
				tallies[name] = new(tally)
			}
			tallies[name].add(t)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(classes)) {
		if n := classes[name]; n.covered == 0 {
			list = append(list, name)
		} else if n.left > 0 {
			list = append(list, fmt.Sprintf("%s (%d of %d)", name, n.left, n.left+n.covered))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(layers)) {
		if n := layers[name]; n.left > 0 {
			list = append(list, strings.TrimSpace("layer "+name)+n.details())
		}
	}
	return list
}

// isBackdrop reports whether the thing is one tile in every cell of its level, which tells no place from another.
func (t *thing) isBackdrop() bool {
	size := t.level.Bounds.Touched(t.layer.Grid).Size()
	return t.isTileKind() && t.Class == "" && t.Count >= size.X*size.Y
}

// mostKinds is how many of a layer's tiles, values or objects are named.
const mostKinds = 6

func (n *tally) add(t *thing) {
	if t.covered {
		n.covered += t.count()
		return
	}
	n.left += t.count()
	if kind := t.kind(); len(n.kinds) <= mostKinds && !slices.Contains(n.kinds, kind) {
		n.kinds = append(n.kinds, kind)
	}
}

// kind returns how a rule could single out a thing that has no class.
func (t *thing) kind() string {
	switch {
	case t.Value != nil:
		return "value " + t.Value[len(t.Value)-1]
	case t.Tile != nil && t.Tile.File != "":
		return editor.Stem(t.Tile.Image)
	case t.Tile != nil:
		return "tile " + strconv.Itoa(t.Tile.ID)
	}
	return strings.TrimSpace("object " + cmp.Or(t.Name, t.ID))
}

// details says which of a layer's things are meant, unless that is all of a long list.
func (n *tally) details() string {
	switch {
	case len(n.kinds) <= mostKinds:
		return " (" + strings.Join(n.kinds, ", ") + ")"
	case n.covered > 0:
		return " (" + strings.Join(n.kinds[:mostKinds], ", ") + " and more)"
	}
	return ""
}

// looseLinks remarks on the things that were to be links, and do nothing because their target is empty.
func looseLinks(levels []*level) []string {
	var remarks notes
	for _, l := range levels {
		for _, t := range l.things {
			if t.lacksTarget && t.count() > 0 && !t.isTarget && !t.ignored && !t.actsOnEntry() && !t.Start && !t.Exit {
				remarks.add("link", "%v is a link with no target, so it leads nowhere", t)
			}
		}
	}
	return remarks.list()
}
