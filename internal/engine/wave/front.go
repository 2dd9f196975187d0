package wave

// The inner loops of Charges have no branch that a random map could mispredict: they write in any case,
// and count only what is to be kept. So each list must have room for all that could be added to it.

// below is 1 if a < b, and otherwise 0.
func below(a, b uint16) int { return int((uint64(a) - uint64(b)) >> 63) }

// approachPortable raises the slots to the level, and adds those that rose to free, or to paid if they are breakable.
func (r *records) approachPortable(slots []slot, level uint16, free, paid *[]slot) {
	all, frees, paids := r.all, (*free)[:cap(*free)], (*paid)[:cap(*paid)]
	f, p := len(*free), len(*paid)
	for _, s := range slots {
		frees[f], paids[p] = s, s
		old := all[s.index()]
		rose := below(old, level)
		all[s.index()] = old ^ (old^level)&solid&-uint16(rose)
		f, p = f+rose&^int(old), p+rose&int(old)
	}
	*free, *paid = frees[:f], paids[:p]
}

// spreadPortable adds each slot's neighbours that are below the level to nearer or to further.
// It stops before the first unusual slot, and returns how many it has done.
func (r *records) spreadPortable(slots []slot, level uint16, nearer, further *[]slot) (done int) {
	all, near, far := r.all, (*nearer)[:cap(*nearer)], (*further)[:cap(*further)]
	n, f := len(*nearer), len(*further)
	for ; done < len(slots) && all[slots[done].index()]&unusual == 0; done++ {
		s := slots[done]
		steps := &r.steps[s%bearings]
		by := func(step int32) slot { return s + slot(step)<<indexShift }
		a, b, c, d := by(steps.nearer[0]), by(steps.nearer[1]), by(steps.further[0]), by(steps.further[1])
		near[n], n = a, n+below(all[a.index()], level)
		near[n], n = b, n+below(all[b.index()], level)
		far[f], f = c, f+below(all[c.index()], level)
		far[f], f = d, f+below(all[d.index()], level)
	}
	*nearer, *further = near[:n], far[:f]
	return done
}
