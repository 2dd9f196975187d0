//go:build !amd64 || purego

package flood

func (f *front) spread() []find { return f.spreadPortable() }
