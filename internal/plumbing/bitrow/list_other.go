//go:build !amd64 || purego

package bitrow

func listCells(dst []int32, p Plane, first int32) int { return listCellsPortable(dst, p, first) }
