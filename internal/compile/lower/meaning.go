package lower

import "github.com/latchkey/latchkey/internal/model/world"

// Meaning says what a variable that counts no item stands for, and in which cell. By the trait:
//
//	Block        a block is there
//	Hole         the hole is filled
//	Plate        some player stands there
//	Checkpoint   it is some player's home
//	Crumbles     a thing has crumbled; the cell is 0
func (l *Lowering) Meaning(v int32) (world.Flags, world.Cell) {
	within := func(first int32, count int) bool { return v >= first && int(v-first) < count }
	switch {
	case within(l.firstCrumble, len(l.crumbling)):
		return world.Crumbles, 0
	case within(l.firstBlock, len(l.blockCells)):
		return world.Block, l.blockCells[v-l.firstBlock]
	case within(l.firstHole, len(l.holes)):
		return world.Hole, l.holes[v-l.firstHole]
	case within(l.firstTracked, l.Players*len(l.tracked)):
		return world.Plate, l.tracked[int(v-l.firstTracked)%len(l.tracked)]
	}
	for player, first := range l.homeVars {
		if within(first, len(l.homeCells[player])) {
			return world.Checkpoint, l.homeCells[player][v-first]
		}
	}
	return 0, 0
}

// NodesMade returns how many nodes have a number so far. The first are the cells.
func (l *Lowering) NodesMade() int { return len(l.World.Codes) + len(l.others) }
