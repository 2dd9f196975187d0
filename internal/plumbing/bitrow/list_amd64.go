//go:build !purego

package bitrow

import "golang.org/x/sys/cpu"

// listCellsBMI is listCellsPortable, but returns -1 where that would panic.
//
//go:noescape
func listCellsBMI(dst []int32, p Plane, first int32) int

func listCells(dst []int32, p Plane, first int32) int {
	if cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT {
		return listCellsBMI(dst, p, first)
	}
	return listCellsPortable(dst, p, first)
}
