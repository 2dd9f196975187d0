package world

import "slices"

// An Effect is one thing that a move did, beyond its first step. By its Trait:
//
//	Spends, Gives   Amount was paid or received
//	Capped          Amount, of what was just received, was lost
//	Toggles, Sets   Amount is the new count; a `sets` that changes nothing is not told
//	Crumbles        Thing cannot be entered again
//	Checkpoint      At is the player's new home
//	Resets          some block, hole or crumbled thing was put back
//	Deadly, Warps   the player went from At to the home To
//	Block, Hole     a block was pushed from At to To, or into the hole at To
//	Slide           the player is about to step in direction Dir, from At into To
type Effect struct {
	Trait Flags
	Thing Thing // which has the trait; zero for a block, a warp and the reset of going home
	Amount
	At, To Cell
	Dir    Dir
}

// Play makes one move, and tells observe, which may be nil, of each effect in turn. An illegal move changes nothing.
// The Move is that of the first step, but for Landing, which is where the player ends up; its Entered is valid until
// the state's next move. This is the definition of the rules: every engine is tested against it.
func (w *World) Play(s *State, turn Turn, observe func(Effect)) (m Move, refusal Refusal) {
	p := mover{w, s, turn.Player(), observe}
	switch d := turn.Dir(); {
	case s.Caught:
		return m, SlidesForEver
	case d == Warp:
		m, refusal = p.warp()
	case d == Into:
		if m, refusal = w.MoveBy(s.At[p.player], turn, s.entered); refusal == Legal {
			refusal = p.pass(&m)
		}
	default:
		m.Entered = s.entered[:0]
		if refusal = w.aim(&m, s.At[p.player], d); refusal == Legal {
			refusal = p.walk(&m, d)
		}
	}
	if cap(m.Entered) > cap(s.entered) {
		s.entered = m.Entered
	}
	if refusal == Legal {
		m.Landing = s.At[p.player]
	}
	return m, refusal
}

// A mover makes one move of one player.
type mover struct {
	w       *World
	s       *State
	player  int
	observe func(Effect)
}

func (p *mover) tell(e Effect) {
	if p.observe != nil {
		p.observe(e)
	}
}

// An arrival is how a step ended.
type arrival uint8

const (
	walked  arrival = iota // onto its target
	bumped                 // where it began
	carried                // by a link, or home
)

// walk makes a move on a grid: a step, and then any slide.
func (p *mover) walk(m *Move, d Dir) Refusal {
	w, s := p.w, p.s
	var air Air
	if w.Has&SideView != 0 {
		if air = w.airAfter(s, d); air.Rise < 0 || air.Drift < 0 {
			return OutOfAir
		}
	}
	if refusal := w.refuses(s, m, d, true); refusal != Legal {
		return refusal
	}
	how := p.step(m, d)
	if w.Has&Slide != 0 && how == walked {
		p.slide(d)
	}
	if s.Air = (Air{}); w.Has&SideView != 0 && how != carried && !w.Stands(s) {
		s.Air = air
	}
	return Legal
}

// refuses returns why the state does not allow a step that the ground does, or Legal.
func (w *World) refuses(s *State, m *Move, d Dir, mayPush bool) Refusal {
	if w.Has&Hole != 0 && w.IsOpenHole(s, m.Target) {
		return IntoHole
	}
	if refusal := s.isShut(m.Entered); refusal != Legal {
		return refusal
	}
	if len(s.Blocks) > 0 && s.HasBlock(m.Target) && !(mayPush && w.canPush(s, m.Target, d)) {
		return BlockStuck
	}
	if m.Acting&Spends != 0 && !s.canPay(m.Entered) {
		return CannotPay
	}
	return Legal
}

// step makes a step that is not refused.
func (p *mover) step(m *Move, d Dir) arrival {
	if len(p.s.Blocks) > 0 && p.s.HasBlock(m.Target) {
		p.push(m.Target, d)
	}
	if m.Acting != 0 && !p.enter(m.Entered, m.Target) {
		return carried
	}
	switch p.put(m.Landing); {
	case m.Acting&Link != 0:
		return carried
	case m.Acting&Bump != 0:
		return bumped
	}
	return walked
}

func (p *mover) put(c Cell) {
	if p.s.At[p.player] = c; p.w.Has&Plate != 0 {
		p.weighPlates()
	}
}

// slide takes the steps that ice and belts add to one in direction d.
func (p *mover) slide(d Dir) {
	type corner struct {
		Key
		Dir
	}
	w, s := p.w, p.s
	seen := map[corner]bool{} // every loop has a corner, so only the states there are compared
	for how := walked; how == walked; {
		from := s.At[p.player]
		next, slides := w.Tile(from).SlideAfter(d, s.Inventory)
		if !slides {
			return
		}
		if next != d {
			here := corner{s.Key(), next}
			if s.Caught = seen[here]; s.Caught {
				return
			}
			seen[here], d = true, next
		}
		m, refusal := w.Move(from, d, nil)
		if refusal != Legal || w.refuses(s, &m, d, false) != Legal {
			return
		}
		p.tell(Effect{Trait: Slide, At: from, To: m.Target, Dir: d})
		how = p.step(&m, d)
	}
}

// pass makes a move in a room graph.
func (p *mover) pass(m *Move) Refusal {
	split := slices.IndexFunc(m.Entered, func(t Thing) bool { return t.First != m.Target })
	if split < 0 {
		split = len(m.Entered)
	}
	stages := [...][]Thing{m.Entered[:split], m.Entered[split:]}
	// The way may change what the room tests, and the room may then refuse.
	if split > 0 && split < len(m.Entered) && m.Entered[0].Flags&OnEntry != Needs && p.w.Tile(m.Landing).Flags&(Needs|Spends|Crumbles) != 0 {
		trial := mover{w: p.w, s: p.s.Clone()}
		if refusal := trial.enterInTurn(stages, m.Landing); refusal != Legal {
			return refusal
		}
	}
	return p.enterInTurn(stages, m.Landing)
}

func (p *mover) enterInTurn(stages [2][]Thing, room Cell) Refusal {
	for _, things := range stages {
		switch refusal := p.s.isShut(things); {
		case refusal != Legal:
			return refusal
		case !p.s.canPay(things):
			return CannotPay
		case len(things) > 0 && !p.enter(things, things[0].First):
			return Legal
		}
	}
	p.put(room)
	return Legal
}

func (p *mover) warp() (Move, Refusal) {
	w, s := p.w, p.s
	if w.Has&Warps == 0 {
		return Move{}, NoSuchMove
	}
	from, home := s.At[p.player], s.Homes[p.player]
	m := Move{Target: home, Landing: home, Cost: 1}
	switch {
	case w.Tile(from).Flags&Final != 0:
		return m, FromFinal
	case w.WarpNeeds != nil && !w.WarpNeeds.Holds(s.Inventory, false):
		return m, WarpUnmet
	}
	p.goHome(Effect{Trait: Warps, At: from})
	s.Air = Air{}
	return m, Legal
}

func (p *mover) goHome(why Effect) {
	why.To = p.s.Homes[p.player]
	p.tell(why)
	p.reset(Thing{}, why.To)
	p.put(why.To)
}
