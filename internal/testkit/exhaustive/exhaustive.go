// Package exhaustive visits every state of a world, one move at a time, by the rules in package world alone.
// It applies to any world, is slow on purpose, and is the oracle that the engines are tested against.
package exhaustive

import (
	"container/heap"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/model/world"
)

// A Node is a state that some play reaches.
type Node struct {
	*world.State
	Cost     int // of the cheapest play to it
	Won      bool
	Winnable bool   // some play from here wins
	Next     []Edge // every legal move
	held     string
	parent   *Node
	turn     world.Turn
	before   []*Node
}

// An Edge is a legal move.
type Edge struct {
	To     *Node
	Target world.Cell // the cell that the move acts on
}

// A Space is every state of a world, cheapest first.
type Space struct {
	World *world.World
	Nodes []*Node
	index map[key]*Node
}

// Explore returns the states that plays reach, or false if there are more than most.
// With stopAtWin a play ends when it is won; without, `win` is ignored.
func Explore(w *world.World, stopAtWin bool, most int) (*Space, bool) {
	space := &Space{World: w, index: map[key]*Node{}}
	var open frontier
	for _, c := range w.Ring {
		heap.Push(&open, &arrival{state: w.Begin([]world.Cell{c})})
	}
	if len(w.Starts) > 0 {
		heap.Push(&open, &arrival{state: w.Begin(w.Starts)})
	}
	for len(open) > 0 {
		a := heap.Pop(&open).(*arrival)
		name := keyOf(a.state, a.held)
		n, seen := space.index[name]
		if !seen {
			if len(space.Nodes) == most {
				return nil, false
			}
			n = &Node{State: a.state, Cost: a.cost, Won: w.Won(a.state), held: name.held, parent: a.from, turn: a.turn}
			space.index[name], space.Nodes = n, append(space.Nodes, n)
		}
		if a.from != nil {
			a.from.Next, n.before = append(a.from.Next, Edge{n, a.target}), append(n.before, a.from)
		}
		if !seen && !(stopAtWin && n.Won) {
			open.addMoves(w, n)
		}
	}
	space.markWinnable()
	return space, true
}

func (s *Space) markWinnable() {
	todo := slices.DeleteFunc(slices.Clone(s.Nodes), func(n *Node) bool { return !n.Won })
	for ; len(todo) > 0; todo = todo[1:] {
		if n := todo[0]; !n.Winnable {
			n.Winnable = true
			todo = append(todo, n.before...)
		}
	}
}

type key struct {
	at   [world.MaxPlayers]world.Cell
	held string
}

// keyOf writes out the state's holdings, unless they are given.
func keyOf(s *world.State, held string) key {
	k := key{held: held}
	if copy(k.at[:], s.At); held != "" {
		return k
	}
	var b []byte
	for _, n := range s.Inventory {
		b = binary.AppendVarint(b, int64(n))
	}
	for _, id := range slices.Sorted(maps.Keys(s.Used)) {
		b = binary.AppendVarint(b, int64(id))
	}
	k.held = string(b)
	return k
}

// Find returns the node of a state, or nil if no play reaches it.
func (s *Space) Find(state *world.State) *Node { return s.index[keyOf(state, "")] }

// Play returns a cheapest play to the node.
func (n *Node) Play() *world.Play {
	play := &world.Play{}
	for ; n.parent != nil; n = n.parent {
		play.Turns = append(play.Turns, n.turn)
	}
	slices.Reverse(play.Turns)
	play.Starts = n.At
	return play
}

// Solve returns the cheapest win.
func (s *Space) Solve() answer.Route {
	for _, n := range s.Nodes {
		if n.Won {
			return answer.Route{Decided: true, Found: true, Cost: n.Cost, Play: n.Play()}
		}
	}
	return answer.Route{Decided: true}
}

// Most returns the win within the limit that gains the most of the item; with anywhere, any play will do.
func (s *Space) Most(item world.Item, anywhere bool) answer.Route {
	best := answer.Route{Decided: true}
	for _, n := range s.Nodes {
		if gained := s.World.Haul(n.State, item); (n.Won || anywhere) && n.Cost <= s.World.Limit && (!best.Found || gained > best.Gained) {
			best = answer.Route{Decided: true, Found: true, Cost: n.Cost, Play: n.Play(), Gained: gained}
		}
	}
	return best
}

// Reach returns what the states hold between them, with no rounds.
func (s *Space) Reach() answer.Reach {
	w := s.World
	reach := answer.Reach{Decided: true, Round: make([]int32, len(w.Pickups))}
	for _, n := range s.Nodes {
		reach.Exit = reach.Exit || w.OnExit(n.State)
		for i, p := range w.Pickups {
			if n.Used[p.ID] {
				reach.Round[i] = 1
			}
		}
	}
	return reach
}

type arrival struct {
	state  *world.State
	held   string // or "" if it is yet to be written
	cost   int
	from   *Node
	turn   world.Turn
	target world.Cell
}

type frontier []*arrival

func (f *frontier) addMoves(w *world.World, n *Node) {
	for player := range n.At {
		for d := range world.Dirs {
			m, refusal := w.Move(n.At[player], d, nil)
			if refusal != world.Legal {
				continue
			}
			// A move that enters no thing leaves the holdings as they are, so they can be shared.
			next, held := &world.State{At: slices.Clone(n.At), Inventory: n.Inventory, Used: n.Used}, n.held
			if len(m.Entered) > 0 {
				next, held = n.Clone(), ""
			}
			if _, refusal := w.Play(next, player, d, nil); refusal == world.Legal {
				heap.Push(f, &arrival{next, held, n.Cost + m.Cost, n, world.NewTurn(player, d), m.Target})
			}
		}
	}
}

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].cost < f[j].cost }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(a any)        { *f = append(*f, a.(*arrival)) }
func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
