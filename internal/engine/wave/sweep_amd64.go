//go:build !purego

package wave

import "golang.org/x/sys/cpu"

// sweepBMI is sweepPortable.
//
//go:noescape
func sweepBMI(s *sweeper) (work int)

func (s *sweeper) sweep() int {
	if cpu.X86.HasBMI1 && cpu.X86.HasBMI2 {
		return sweepBMI(s)
	}
	return s.sweepPortable()
}
