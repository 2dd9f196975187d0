//go:build !purego

package flood

import "golang.org/x/sys/cpu"

// spreadBMI2 is spreadPortable, and returns the number of finds.
//
//go:noescape
func spreadBMI2(f *front) int

func (f *front) spread() []find {
	if cpu.X86.HasBMI1 && cpu.X86.HasBMI2 {
		return f.finds[:spreadBMI2(f)]
	}
	return f.spreadPortable()
}
