//go:build !purego

package judge

import "golang.org/x/sys/cpu"

// packSpacedAVX2 is packSpacedPortable for a row of at least 16 cells. It takes the whole row or reports false.
//
//go:noescape
func packSpacedAVX2(row, text *byte, cells int, top byte) bool

func packSpaced(row, text []byte, top byte) int {
	if cpu.X86.HasAVX2 && len(row) >= 16 && packSpacedAVX2(&row[0], &text[:2*len(row)][0], len(row), top) {
		return len(row)
	}
	return packSpacedPortable(row, text, top)
}
