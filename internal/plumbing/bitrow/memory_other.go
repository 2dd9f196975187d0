//go:build !linux

package bitrow

func askForHugePages([]byte) {}
