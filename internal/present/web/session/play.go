package session

import (
	"context"
	"errors"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/model/trace"
	"github.com/latchkey/latchkey/internal/model/world"
)

// moves are a whole play of the user's, so the session keeps nothing between them.
type moves struct {
	Moves []string        `json:"moves"` // each by itself: "2U", or the name of a way
	Start *latchkey.Place `json:"start"` // on the ring of an outside start; if it is not, the first cell there
}

// openingOf returns a game before its first move. An outside start is at the top left of the ring.
func openingOf(w *latchkey.World) *latchkey.Game {
	var starts []latchkey.Place
	if inner := world.Of(w); len(inner.Ring) > 0 {
		corner := inner.PlaceOf(inner.Ring[0])
		starts = []latchkey.Place{{X: corner.X, Y: corner.Y}}
	}
	game, _ := w.Begin(starts...) // the start is the world's own
	return game
}

// play makes the moves as far as they are legal, and returns those.
func (l *level) play(m moves) (game *latchkey.Game, made []string, err error) {
	if l.public == nil {
		return nil, nil, errors.New("this level cannot be played yet")
	}
	game = l.opening.Clone()
	if m.Start != nil {
		if chosen, err := l.public.Begin(*m.Start); err == nil {
			game = chosen
		}
	}
	for i, move := range m.Moves {
		if _, err := game.Play(move); err != nil {
			return game, m.Moves[:i], nil
		}
	}
	return game, m.Moves, nil
}

// trace returns a game's play as pictures and causes take it.
func (l *level) trace(game *latchkey.Game) *world.Play {
	route := game.Route()
	play, _ := trace.Parse(l.w, route.Moves, route.Starts) // the library wrote the route
	return play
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
	game, made, err := l.play(r.moves)
	if err != nil {
		return nil, err
	}
	reply := &playReply{Moves: append([]string{}, made...)}
	for _, move := range r.Tries {
		if reply.Refusal = game.Refusal(move); reply.Refusal == "" {
			_, _ = game.Play(move) // it is legal
			reply.Moves = append(reply.Moves, move)
		}
	}
	if reply.Cost, reply.Won = game.Cost(), game.Won(); l.w.Has&world.Rooms != 0 && !reply.Won {
		reply.Room, reply.Options = game.At()[0].Floor, options(l.w, game)
	}
	return reply, nil
}

// options returns the moves from the player's room, those that are shut too.
func options(w *world.World, game *latchkey.Game) (list []option) {
	room, _ := trace.Cell(w, game.At()[0])
	add := func(move, label string) { list = append(list, option{move, label, game.Refusal(move)}) }
	for _, lead := range w.Leads(room) {
		switch site, name := w.Site(lead), w.Where(lead); {
		case site.Role == world.ThingRole:
			add(name, "use "+name)
		case site.From == room:
			add(name, "go to "+w.Where(site.To))
		default:
			add(name, "go to "+w.Where(site.From))
		}
	}
	if w.Has&world.Warps != 0 {
		add(world.HomeMove, "go home")
	}
	return list
}
