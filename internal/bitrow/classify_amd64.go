//go:build !purego

package bitrow

import "golang.org/x/sys/cpu"

//go:noescape
func classifyAVX2(dst *uint64, src *byte, words int, set *ByteSet)

func classify(dst Plane, src []byte, set *ByteSet) {
	if cpu.X86.HasAVX2 {
		classifyAVX2(&dst[0], &src[0], len(dst), set)
		return
	}
	classifyPortable(dst, src, set)
}
