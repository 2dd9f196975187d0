//go:build !amd64 || purego

package wave

func (s *sweeper) sweep() int { return s.sweepPortable() }
