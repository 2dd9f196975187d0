package lower

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
)

// accepted gives a tag to each set of accepted soft-locks that name one place. The zero value tags nothing.
type accepted struct {
	whole *world.World // with the things that are not relevant, since a wide one is accepted by any of its cells
	sets  [][]int      // by tag, from 1
}

// Acceptances returns the indexes of the world's accepted soft-locks that name the cell, or a thing of several cells in it.
func Acceptances(w *world.World, c world.Cell) (indexes []int) {
	for i := range w.Accepted {
		if a := &w.Accepted[i]; a.Kind == "softlock" && a.Covers(w, c) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (a *accepted) tagOf(place world.Cell) int32 {
	set := Acceptances(a.whole, place)
	if set == nil {
		return 0
	}
	i := slices.IndexFunc(a.sets, func(other []int) bool { return slices.Equal(other, set) })
	if i < 0 {
		i, a.sets = len(a.sets), append(a.sets, set)
	}
	return int32(i + 1)
}
