//go:build !purego

package wave

// These need only the instructions that every amd64 processor has.

//go:noescape
func approachAMD64(r *records, slots []slot, level uint16, free, paid *[]slot)

//go:noescape
func spreadAMD64(r *records, slots []slot, level uint16, nearer, further *[]slot) (done int)

func (r *records) approach(slots []slot, level uint16, free, paid *[]slot) {
	approachAMD64(r, slots, level, free, paid)
}

func (r *records) spread(slots []slot, level uint16, nearer, further *[]slot) int {
	return spreadAMD64(r, slots, level, nearer, further)
}
