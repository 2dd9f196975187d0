package session

import (
	"context"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/model/trace"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/verdict/explain"
)

// moves are a whole play of the user's, so the session keeps nothing between them.
type moves struct {
	Moves []string        `json:"moves"` // each by itself: "2U", or the name of a way
	Start *latchkey.Place `json:"start"` // on the ring of an outside start; if it is not, the first cell there
}

// A game is the legal part of a play.
type game struct {
	w      *world.World
	play   *world.Play
	walker *trace.Walker
	made   []string
}

// on makes the moves as far as they are legal.
func (m moves) on(w *world.World) *game {
	g := &game{w: w, play: &world.Play{Starts: w.Starts}, made: []string{}}
	if len(w.Ring) > 0 {
		g.play = w.PlayFrom(w.Ring[0])
		if m.Start != nil {
			if chosen, err := trace.Parse(w, "", []latchkey.Place{*m.Start}); err == nil {
				g.play = chosen
			}
		}
	}
	g.walker, _ = trace.Begin(w, g.play.Starts)
	for _, move := range m.Moves {
		if g.try(move) != "" {
			break
		}
	}
	return g
}

// isWon is never so in a level with no goal, which can then be walked.
func (g *game) isWon() bool { return g.w.CheckGoal() == nil && g.w.Won(g.walker.State) }

// try makes a move, or says why it cannot.
func (g *game) try(move string) (refusal string) {
	turns, err := g.w.ParseTurns(move)
	switch {
	case err != nil || len(turns) != 1 || turns[0].Player() >= len(g.walker.At):
		return "this level has no such move"
	case g.isWon():
		return "the play is already won"
	}
	if _, _, why := g.walker.Step(turns[0]); why != world.Legal {
		return explain.Refusal(g.w, g.walker.State, turns[0], why)
	}
	g.play.Turns, g.made = append(g.play.Turns, turns[0]), append(g.made, move)
	return ""
}

type playRequest struct {
	Revision int64 `json:"revision"`
	moves
	Tries []string `json:"tries"` // further moves, of which the illegal ones are passed over
}

type playReply struct {
	Moves   []string `json:"moves"`
	Cost    int      `json:"cost"`
	Won     bool     `json:"won"`
	Refusal string   `json:"refusal"` // of the last try
	Room    string   `json:"room"`    // in a room graph
	Options []option `json:"options"` // its moves
}

// An option is a move of a room graph.
type option struct {
	Move    string `json:"move"`
	Label   string `json:"label"`
	Refusal string `json:"refusal"`
}

func (s *Session) play(_ context.Context, r playRequest) (*playReply, error) {
	l, err := s.levelAt(r.Revision)
	if err != nil {
		return nil, err
	}
	g, reply := r.on(l.w), &playReply{}
	for _, move := range r.Tries {
		reply.Refusal = g.try(move)
	}
	reply.Moves, reply.Cost, reply.Won = g.made, g.walker.Cost, g.isWon()
	if l.w.Has&world.Rooms != 0 {
		reply.Room, reply.Options = l.w.Where(g.walker.At[0]), g.options()
	}
	return reply, nil
}

func (g *game) options() (options []option) {
	if g.isWon() {
		return nil
	}
	for _, turn := range g.w.Turns(0, g.walker.At[0], nil) {
		o := option{Move: g.w.Spell([]world.Turn{turn}), Label: "go home"}
		if turn.Dir() == world.Into {
			switch site := g.w.Site(turn.Cell()); {
			case site.Role == world.ThingRole:
				o.Label = "use " + o.Move
			case site.From == g.walker.At[0]:
				o.Label = "go to " + g.w.Where(site.To)
			default:
				o.Label = "go to " + g.w.Where(site.From)
			}
		}
		if _, why := g.w.Play(g.walker.Clone(), turn, nil); why != world.Legal {
			o.Refusal = explain.Refusal(g.w, g.walker.State, turn, why)
		}
		options = append(options, o)
	}
	return options
}
