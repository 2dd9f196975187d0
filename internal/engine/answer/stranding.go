package answer

import "github.com/latchkey/latchkey/internal/model/world"

// A Stranding says why no win remains after a soft-lock. The zero value is "for no simple reason".
type Stranding struct {
	Lost    world.Cell // an exit, or a pickup that the win asks for, that can no longer be reached
	IsExit  bool
	Door    world.Cell      // what shuts the way to it, or 0 if there is no way
	Most    world.Inventory // with Lost: no later state holds more
	Starved bool            // without Lost: the doors that are still needed cost more than can be had
}
