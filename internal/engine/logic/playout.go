package logic

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

const mostPlayouts = 12

// A style is a way to play badly. Whatever the style, a step that wins is never taken.
type style struct {
	frugal bool         // skips pickups while there is anything else to do
	shuns  bitrow.Plane // things that it does not use
}

// playBadly tries some careless plays, and reports whether one ended the hunt.
func (h *hunt) playBadly() bool {
	for i, effort := 0, 0; i < mostPlayouts && (i < 2 || effort < smallWork) && !h.over && h.err == nil; i++ {
		steps := h.playOut(h.q.start.clone(), nil, style{frugal: i%2 == 1 && !h.reversible()})
		h.accuse(steps, quickStates)
		effort += len(steps) * len(h.edges)
	}
	return h.over
}

// playOut plays on from a state at random until nothing new happens, and appends the steps.
func (h *hunt) playOut(st *state, steps []step, how style) []step {
	const mostIdle = 12 // steps in a row that use nothing up
	q := *h.q
	q.banned = how.shuns
	var options []step
	after := st.clone()
	for idle := 0; idle < mostIdle && h.err == nil; idle++ {
		if !how.frugal {
			h.settle(&q, st, takePickups, &steps)
		}
		if h.won(st) {
			break
		}
		options = slices.DeleteFunc(h.allOptions(st, options), func(move step) bool {
			return h.touches(&move.edge, how.shuns, st.used)
		})
		h.random.Shuffle(len(options), func(i, j int) { options[i], options[j] = options[j], options[i] })
		choice := -1
		for i := 0; i < len(options) && h.work(len(st.used)); i++ {
			after.set(st)
			if h.cross(after, options[i]); h.won(after) {
				continue
			}
			if choice = i; !how.frugal || h.fresh(&options[i].edge, st.used)&world.Gives == 0 {
				break
			}
		}
		if choice < 0 {
			break
		}
		if h.fresh(&options[choice].edge, st.used) != 0 {
			idle = 0
		}
		h.cross(st, options[choice])
		steps = append(steps, options[choice])
	}
	return steps
}
