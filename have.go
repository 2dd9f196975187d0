package latchkey

import (
	"fmt"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/suggest"
)

// idleItems returns a warning for each starting item that the world never mentions, and that is so probably misspelt.
func idleItems(w *world.World, have map[string]int) (warnings []string) {
	if len(have) == 0 {
		return nil
	}
	used := mentionedItems(w)
	for _, count := range world.Counts(have) {
		if slices.Contains(used, count.Name) {
			continue
		}
		warning := fmt.Sprintf("--have names %q, which nothing in the world uses", count.Name)
		if nearest := suggest.Nearest(count.Name, used); nearest != "" {
			warning += fmt.Sprintf("; did you mean %q?", nearest)
		} else if strings.Contains(count.Name, ",") {
			warning += "; give each item a --have of its own"
		}
		warnings = append(warnings, warning)
	}
	return warnings
}

func mentionedItems(w *world.World) (names []string) {
	mentioned := make([]bool, len(w.Items))
	note := func(atom *world.Condition, _ bool) {
		if item := atom.Slot.Item(); atom.Op == world.AtLeast && item >= 0 {
			mentioned[item] = true
		}
	}
	w.Win.Atoms(note)
	for _, id := range w.Used {
		for _, p := range w.Tiles[id].Parts {
			if p.Needs != nil {
				p.Needs.Atoms(note)
			}
			for _, amount := range slices.Concat(p.Spends, p.Gives) {
				mentioned[amount.Item] = true
			}
			if p.Flags&world.Toggles != 0 {
				mentioned[p.Toggles] = true
			}
		}
	}
	for item, name := range w.Items {
		if mentioned[item] {
			names = append(names, name)
		}
	}
	return names
}
