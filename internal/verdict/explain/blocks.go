package explain

import (
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/model/world"
)

// unmoved says why a block, a hole, a floor or a player is never as wanted. help, a reset or a plate that is out of reach, may be nil.
func (q *inquiry) unmoved(a want, help *goal) clause {
	w := q.w
	trait, cell := q.Lowering.Meaning(a.v)
	at := ""
	if cell != 0 {
		at = w.Where(cell)
	}
	switch {
	case trait == world.Crumbles && !a.value && help != nil:
		return clause{text: "it comes back with a reset, and ", next: help}
	case trait == world.Crumbles && !a.value:
		return says("nothing puts it back", lost("crumbled", 0))
	case trait == world.Block && !a.value:
		return says("the block at "+at+" cannot be pushed off", lost("stuck", cell))
	case trait == world.Plate && a.value && help != nil:
		return clause{next: help}
	case trait == world.Plate && a.value && w.Tile(cell).Flags&world.Plate != 0:
		return clause{next: &goal{thing: thingWith(w, cell, world.Plate), at: cell, number: aSwitch}}
	case trait == world.Plate && !a.value:
		return says("the player cannot get off the plate at "+at+" first", lost("kept", cell))
	case trait == world.Hole && a.value:
		return q.withStuckBlocks(says("no block can be pushed into it", lost("no_block", cell)))
	case trait == world.Block && w.Tile(cell).Flags&world.Plate != 0:
		c := says("no block can be pushed onto "+nameBy(w, cell, world.Plate), lost("no_block", cell))
		if w.Tile(cell).Flags&world.Heavy == 0 {
			c.text += ", and no player can hold it down meanwhile"
		}
		return q.withStuckBlocks(c)
	}
	return says("no play gets "+q.spell(a), lost("missing", cell))
}

// withStuckBlocks adds the first block that no pushes bring to a plate or a hole, if there is one.
func (q *inquiry) withStuckBlocks(c clause) clause {
	if stuck, ok := q.stuckBlock(); ok {
		return stuck.after(c.text+": ", c.links...)
	}
	return c
}

func (q *inquiry) stuckBlock() (clause, bool) {
	w := q.w
	var blocks, useful []world.Cell
	comesFrom, moves := map[world.Cell][]world.Cell{}, map[world.Cell]bool{}
	nearest, touched := map[world.Cell]way{}, map[world.Cell]bool{}
	for v := range int32(len(q.Vars)) {
		trait, cell := q.Lowering.Meaning(v)
		if trait != world.Block {
			continue
		}
		if q.from.Values[v] > 0 {
			blocks = append(blocks, cell)
		}
		if w.Tile(cell).Flags&(world.Plate|world.Hole) != 0 {
			useful = append(useful, cell)
		}
		for _, e := range q.writersOf(v) {
			// A push lifts the block, and then sets it down.
			if r := &q.Rules[e.Rule]; len(r.Assign) > 1 && r.Assign[0] == (task.Amount{Var: v}) && e.Label == cell {
				if _, to := q.Lowering.Meaning(r.Assign[1].Var); q.crossed(e) {
					comesFrom[to], moves[cell] = append(comesFrom[to], cell), true
				}
				if y := q.wayOver(e); y.found && (!nearest[cell].found || y.toll < nearest[cell].toll) {
					nearest[cell] = y
				}
				touched[cell] = touched[cell] || q.hope.Has[e.From]
			}
		}
	}
	serves := map[world.Cell]bool{}
	for ; len(useful) > 0; useful = useful[1:] {
		if !serves[useful[0]] {
			serves[useful[0]], useful = true, append(useful, comesFrom[useful[0]]...)
		}
	}
	blocks = slices.DeleteFunc(blocks, func(c world.Cell) bool { return serves[c] })
	if len(blocks) == 0 {
		return clause{}, false
	}
	block := blocks[0]
	if q.past != nil && slices.Contains(blocks, q.past.pushedTo) {
		block = q.past.pushedTo
	}
	if moves[block] {
		return says("the block at "+w.Where(block)+" can be pushed to no plate or hole", lost("stuck", block)), true
	}
	if y := nearest[block]; y.found && !touched[block] {
		return clause{next: &goal{way: y, at: block, called: "the block at " + w.Where(block), number: aSwitch}, want: want{v: -1}}, true
	}
	return says("the block at "+w.Where(block)+" cannot be moved", lost("stuck", block)), true
}
