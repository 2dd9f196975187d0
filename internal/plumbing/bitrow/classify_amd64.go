//go:build !purego

package bitrow

import "golang.org/x/sys/cpu"

//go:noescape
func classifyAVX2(dst *uint64, src *byte, words int, set *ByteSet)

//go:noescape
func classifyAVX512(dst *uint64, src *byte, words int, set *ByteSet)

func classify(dst Plane, src []byte, set *ByteSet) {
	switch {
	case cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI: // processors without VBMI also slow their clocks for wide vectors
		classifyAVX512(&dst[0], &src[0], len(dst), set)
	case cpu.X86.HasAVX2:
		classifyAVX2(&dst[0], &src[0], len(dst), set)
	default:
		classifyPortable(dst, src, set)
	}
}
