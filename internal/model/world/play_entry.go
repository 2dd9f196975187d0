package world

import "slices"

// isShut returns why one of the things cannot be entered, payment aside, or Legal.
func (s *State) isShut(things []Thing) Refusal {
	for _, t := range things {
		if t.Needs != nil && !t.Needs.Holds(s.Inventory, false) {
			return NeedsUnmet
		}
		if t.Flags&Crumbles != 0 && s.Crumbled[t.ID] {
			return HasCrumbled
		}
	}
	return Legal
}

// canPay reports whether the inventory covers all that the things ask together.
func (s *State) canPay(things []Thing) bool {
	solvent := s.charge(things, 1)
	s.charge(things, -1)
	return solvent
}

func (s *State) charge(things []Thing, sign int) (solvent bool) {
	solvent = true
	for _, t := range things {
		if t.Flags&Spends == 0 || !s.IsDue(t) {
			continue
		}
		for _, price := range t.Spends {
			s.Inventory[price.Item.Count()] -= sign * price.N
			solvent = solvent && s.Inventory[price.Item.Count()] >= 0
		}
	}
	return solvent
}

// entrySteps are what entering does, in order. Each is done for all the things in a cell before the next.
var entrySteps = [...]Flags{Spends, Gives, Toggles, Sets, Crumbles, Checkpoint, Resets, Deadly}

// enter does what the things in a cell do to a player whom they let in, and returns false if they sent the player home.
func (p *mover) enter(things []Thing, at Cell) bool {
	var acting Flags
	for _, t := range things {
		acting |= t.Flags
	}
	for _, trait := range entrySteps {
		for i := 0; acting&trait != 0 && i < len(things); i++ {
			if t := things[i]; trait == Deadly && t.Acts(Deadly, p.s.Inventory) {
				p.goHome(Effect{Trait: Deadly, Thing: t, At: at})
				return false
			} else if t.Flags&trait != 0 {
				p.apply(trait, t, at)
			}
		}
	}
	return true
}

func (p *mover) apply(trait Flags, t Thing, at Cell) {
	s := p.s
	switch trait {
	case Spends:
		p.pay(t, at)
	case Gives:
		p.take(t, at)
	case Toggles:
		p.set(Toggles, t, Amount{t.Toggles, 1 - min(s.Inventory[t.Toggles.Count()], 1)}, at)
	case Sets:
		for _, level := range t.Sets {
			p.set(Sets, t, level, at)
		}
	case Crumbles:
		s.Crumbled[t.ID] = true
		p.tell(Effect{Trait: Crumbles, Thing: t, At: at})
	case Checkpoint:
		if s.Homes != nil && s.Homes[p.player] != at {
			s.Homes[p.player] = at
			p.tell(Effect{Trait: Checkpoint, Thing: t, At: at})
		}
	case Resets:
		p.reset(t, at)
	}
}

func (p *mover) pay(t Thing, at Cell) {
	if !p.s.IsDue(t) {
		return
	}
	for _, price := range t.Spends {
		p.s.Inventory[price.Item.Count()] -= price.N
		p.tell(Effect{Trait: Spends, Thing: t, Amount: price, At: at})
	}
	if t.Flags&(Gives|Again) == 0 { // a pickup is still due to give
		p.s.Used[t.ID] = true
	}
}

func (p *mover) take(t Thing, at Cell) {
	s := p.s
	if !s.IsDue(t) {
		return
	}
	for _, change := range t.Adds {
		if !change.Slot.IsTally() || !s.Used[t.ID] {
			s.Inventory[change.Slot] += change.N
		}
	}
	s.Used[t.ID] = true
	for _, gift := range t.Gives {
		p.tell(Effect{Trait: Gives, Thing: t, Amount: gift, At: at})
		if lost := s.Inventory[gift.Item.Count()] - p.w.Cap(gift.Item); lost > 0 {
			s.Inventory[gift.Item.Count()] -= lost
			p.tell(Effect{Trait: Capped, Thing: t, Amount: Amount{gift.Item, lost}, At: at})
		}
	}
}

func (p *mover) set(trait Flags, t Thing, level Amount, at Cell) {
	if count := &p.s.Inventory[level.Item.Count()]; *count != level.N {
		*count = level.N
		p.tell(Effect{Trait: trait, Thing: t, Amount: level, At: at})
	}
}

// reset puts back every block, hole and crumbled thing.
func (p *mover) reset(by Thing, at Cell) {
	s := p.s
	if len(s.Crumbled) == 0 && slices.Equal(s.Blocks, p.w.Blocks) {
		return
	}
	s.Blocks = append(s.Blocks[:0], p.w.Blocks...)
	clear(s.Filled)
	clear(s.Crumbled)
	p.weighPlates()
	p.tell(Effect{Trait: Resets, Thing: by, At: at})
}
