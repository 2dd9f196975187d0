package explain

import "github.com/latchkey/latchkey/internal/model/world"

// A Cause says why something cannot be had: in words, and as the chain of places and items that the words name.
type Cause struct {
	Text  string
	At    world.Cell // what it is chiefly about, or 0
	Links []Link
}

// A Link is one place or item of a chain.
type Link struct {
	Role  Role
	Why   string     // for Blocks and Lost, one of a fixed set of words
	At    world.Cell // or 0
	Item  string     // or ""
	Count int        // for Lacks and Holds: the count that the item does not get across
}

// A Role is the part that a link plays.
type Role string

// The roles, in the order in which they follow each other. A link that Lies is the next goal, and the chain goes on from it.
const (
	Goal   Role = "goal"   // the exit or pickup that is out of reach
	Blocks Role = "blocks" // what is in the way
	Lacks  Role = "lacks"  // an item of which that asks for more
	Holds  Role = "holds"  // or for less
	Lies   Role = "lies"   // where that is to be had, or to be switched
	Lost   Role = "lost"   // why it cannot be, and where that comes about
)

// A clause is part of a cause. If next is not nil, the text leads up to its name, and the cause goes on with why that is out of reach.
type clause struct {
	text  string
	links []Link
	next  *goal
	want  want // with next: what that would give
	first want // of a clause about a lack: what it begins with
}

func says(text string, links ...Link) clause { return clause{text: text, links: links} }

func lost(why string, at world.Cell) Link { return Link{Role: Lost, Why: why, At: at} }

// but goes on with why a demand is not met.
func (c clause) but(lack clause) clause {
	joint := ", but "
	if lack.next != nil {
		joint = "; "
	}
	return lack.after(c.text+joint, c.links...)
}

func (c clause) after(text string, links ...Link) clause {
	c.text, c.links = text+c.text, append(links[:len(links):len(links)], c.links...)
	return c
}

// A goal is a pickup, a switch or an exit, and the best way to it.
type goal struct {
	way
	thing  world.Thing
	at     world.Cell
	called string // its name, if it is no thing
	number int32  // of its thing in the task, or anExit or aSwitch
}

const anExit, aSwitch = -1, -2
