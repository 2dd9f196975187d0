//go:build !amd64 || purego

package judge

func packSpaced(row, text []byte, top byte) int { return packSpacedPortable(row, text, top) }
