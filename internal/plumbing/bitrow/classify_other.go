//go:build !amd64 || purego

package bitrow

func classify(dst Plane, src []byte, set *ByteSet) { classifyPortable(dst, src, set) }
