package lower

import (
	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/model/world"
)

// A spot is what a node stands for. A player who simply stands on a cell is on the node of that number.
type spot struct {
	cell   world.Cell
	player int
	air    world.Air
	doing  activity
}

// An activity is what is left to do of a move. Below resting, it is to slide on after a step in that direction.
type activity uint8

const (
	resting   = activity(world.Onward) + iota
	goingHome // the cell is 0
	entering  // a room, after its way
)

// outside is the node from which a player who starts outside picks a cell of the ring. No floor has that cell.
const outside task.Node = 0

type spots struct {
	ownNodes bool // a move depends on who makes it, so each player has a graph of their own
	others   []spot
	nodeOf   map[uint64]task.Node
}

func (l *Lowering) node(s spot) task.Node {
	if !l.ownNodes {
		s.player = 0
	}
	if s == (spot{cell: s.cell, doing: resting}) {
		return s.cell
	}
	key := uint64(s.cell)<<32 | uint64(s.air.Rise)<<20 | uint64(s.air.Drift)<<8 | uint64(s.doing)<<2 | uint64(s.player)
	n, known := l.nodeOf[key]
	if !known {
		if l.nodeOf == nil {
			l.nodeOf = map[uint64]task.Node{}
		}
		n, l.others = task.Node(len(l.World.Codes)+len(l.others)), append(l.others, s)
		l.nodeOf[key] = n
	}
	return n
}

func (l *Lowering) spotOf(n task.Node) spot {
	if cells := len(l.World.Codes); int(n) >= cells {
		return l.others[int(n)-cells]
	}
	return spot{cell: n, doing: resting}
}

// CellOf returns where a node of this package's own graph is, or 0 if it is on the way home or outside.
func (l *Lowering) CellOf(n task.Node) world.Cell { return l.spotOf(n).cell }

// Mark makes a lowering a [task.Source].
func (l *Lowering) Mark(n task.Node) task.Mark {
	switch s := l.spotOf(n); {
	case s.doing != resting:
		return task.Transit
	case l.World.Tile(s.cell).Flags&world.Exit != 0:
		return task.Exit
	}
	return 0
}
