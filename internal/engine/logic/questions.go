package logic

import (
	"errors"

	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

var errNoWalk = errors.New("internal error: a play on the graph of rooms does not fit the map")

// onwardStates bounds the search for one more pickup from where the last was found, which is only a shortcut.
const onwardStates = 256

// ask begins a question. The function that it returns ends it, and gives back the memory of its searches.
func (s *Solver) ask(question string) (end func()) {
	mark := s.b.Mark()
	s.err, s.b.Question = nil, question
	return func() {
		s.scratch = scratch{before: map[int32]*region{}}
		s.hope.parked = nil
		s.b.Release(mark)
	}
}

// Reach returns what some play can get, ignoring `win` and `limit`.
func (s *Solver) Reach() (answer.Reach, error) {
	defer s.ask("reach")()
	reach := answer.Reach{Round: make([]int32, len(s.w.Pickups))}
	missing := s.newThingSet()
	for _, t := range s.thingOf {
		missing.Add(t)
	}
	// What cannot meet a goal cannot meet a part of it, so one quest serves while its goal shrinks.
	q := s.newQuest(goal{marked: missing, enough: 1, exit: len(s.w.Exits) > 0})
	wanted := s.newQuest(goal{}).useful
	for st, most := q.start.clone(), unbounded; s.err == nil && (q.exit || missing.Count() > 0); {
		_, found := s.search(q, st, most)
		if found != yes && most == unbounded {
			break
		} else if found != yes {
			st.set(q.start)
			most = unbounded
			continue
		}
		most = onwardStates
		if s.moodOf(st)&1 != 0 {
			reach.Exit, q.exit = true, false
		}
		for i := range missing {
			missing[i] &^= st.used[i]
			q.useful[i] = wanted[i] | missing[i]
		}
	}
	for i, t := range s.thingOf {
		if !missing.Has(t) {
			reach.Round[i] = 1
		}
	}
	reach.Decided = s.err == nil
	return reach, s.err
}

// Win returns some winning play, which is Found but not Decided, or decides that there is none.
func (s *Solver) Win() (answer.Route, error) {
	defer s.ask("win")()
	play, cost := s.find(goal{win: true}, s.w.Won)
	return answer.Route{Decided: play == nil && s.err == nil, Found: play != nil, Cost: cost, Play: play}, s.err
}

// Winnable is Win without the play.
func (s *Solver) Winnable() (bool, error) {
	defer s.ask("win")()
	q := s.newQuest(goal{win: true})
	_, found := s.search(q, q.start.clone(), unbounded)
	return found == yes && s.err == nil, s.err
}

// Bypass returns a winning play that never gains the item, or nil.
func (s *Solver) Bypass(item world.Item) (*world.Play, error) {
	defer s.ask("bypass")()
	if s.w.Gained(s.begin().inv, item) {
		return nil, nil
	}
	play, _ := s.find(goal{win: true, banned: s.givers(item)}, s.w.Won)
	return play, s.err
}

// OutOfOrder returns a play that has gained the later item and not the earlier, or nil.
func (s *Solver) OutOfOrder(earlier, later world.Item) (*world.Play, error) {
	defer s.ask("order")()
	w := s.w
	switch inv := s.begin().inv; {
	case w.Gained(inv, earlier):
		return nil, nil
	case w.Gained(inv, later):
		return &world.Play{Starts: s.startCells()}, nil
	}
	// Prunings are stronger when a win cannot get in the way, and it seldom does.
	g, cutShort := goal{marked: s.givers(later), enough: 1, banned: s.givers(earlier)}, false
	done := func(st *world.State) bool {
		gained := w.Gained(st.Inventory, later)
		cutShort = cutShort || !gained && w.Won(st)
		return gained || cutShort
	}
	play, _ := s.find(g, done)
	if cutShort {
		g.endAtWin, cutShort = true, false
		play, _ = s.find(g, done)
	}
	return play, s.err
}

func (s *Solver) givers(item world.Item) bitrow.Plane {
	givers := s.newThingSet()
	for i, p := range s.w.Pickups {
		if p.Gift(item) > 0 {
			givers.Add(s.thingOf[i])
		}
	}
	return givers
}

// find returns a short play to the goal and its cost, or nil.
func (s *Solver) find(g goal, done func(*world.State) bool) (*world.Play, int) {
	q := s.newQuest(g)
	steps, found := s.search(q, q.start.clone(), unbounded)
	if found != yes {
		return nil, 0
	}
	play, cost, _ := s.walk(q, s.essentials(q, q.start, steps), done)
	return play, cost
}
