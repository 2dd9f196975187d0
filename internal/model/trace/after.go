package trace

import "github.com/latchkey/latchkey/internal/model/world"

// After returns a walker that has made the first so many moves of a legal play.
func After(w *world.World, play *world.Play, moves int) *Walker {
	walker, _ := Begin(w, play.Starts)
	for _, turn := range play.Turns[:moves] {
		walker.Step(turn)
	}
	return walker
}
