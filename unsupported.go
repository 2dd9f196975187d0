package latchkey

import "github.com/latchkey/latchkey/internal/model/world"

// checkSearchable refuses a world that the engines would answer wrongly.
func checkSearchable(w *world.World) error {
	if unknown := w.Has &^ (world.Again - 1); unknown != 0 {
		return publicError(world.Source{File: w.File}.Errorf("a world with %s can be replayed, but not yet searched", unknown))
	}
	return nil
}
