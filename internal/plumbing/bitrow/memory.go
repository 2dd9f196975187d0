package bitrow

import "unsafe"

// hugeArray is the size from which walking down a column misses the address cache at every step, unless pages are large.
const hugeArray = 2 << 20

// Resize returns a slice of length n, in the old one's memory if it fits. New memory is zero; old memory is left as it was.
func Resize[S ~[]E, E any](s S, n int) S {
	if cap(s) >= n {
		return s[:n]
	}
	s = make(S, n)
	if size := n * int(unsafe.Sizeof(s[0])); size >= hugeArray {
		askForHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), size))
	}
	return s
}

// Zeroed is Resize with every element cleared.
func Zeroed[S ~[]E, E any](s S, n int) S {
	if cap(s) >= n {
		clear(s[:n])
	}
	return Resize(s, n)
}
