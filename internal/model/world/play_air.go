package world

// Air is what is left of a jump in a side view: so many moves up, and so many sideways.
type Air struct{ Rise, Drift int }

// A Jump is one entry of `jump`.
type Jump struct {
	Needs      *Condition // or nil
	Up, Across int
}

// Stands reports whether the player of a side view has something to jump from.
func (w *World) Stands(s *State) bool {
	at := s.At[0]
	if w.Tile(at).Flags&Climb != 0 || w.Tile(at+w.Step(Down)).Flags&(Climb|Bump) != 0 {
		return true
	}
	var scratch [4]Thing
	m, refusal := w.Move(at, Down, scratch[:])
	return refusal != Legal || w.refuses(s, &m, Down, false) != Legal
}

// AirNow returns the rise and drift that the next move of a side view can use.
func (w *World) AirNow(s *State) Air {
	if !w.Stands(s) {
		return s.Air
	}
	var jump Jump
	for _, j := range w.Jumps {
		if j.Needs == nil || j.Needs.Holds(s.Inventory, false) {
			jump = j
		}
	}
	if w.Tile(s.At[0]).Flags&Climb != 0 {
		jump.Up = max(jump.Up, 1)
	}
	return Air{jump.Up, max(jump.Across, 1)}
}

// airAfter returns what a move leaves, which is below 0 if there is too little for it.
func (w *World) airAfter(s *State, d Dir) Air {
	air := w.AirNow(s)
	switch d {
	case Up:
		air.Rise--
	case Down:
		air = Air{0, max(air.Drift, 1)}
	default:
		air.Drift--
	}
	return air
}
