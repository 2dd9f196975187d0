//go:build !amd64 || purego

package wave

func (r *records) approach(slots []slot, level uint16, free, paid *[]slot) {
	r.approachPortable(slots, level, free, paid)
}

func (r *records) spread(slots []slot, level uint16, nearer, further *[]slot) int {
	return r.spreadPortable(slots, level, nearer, further)
}
