package fileset

import (
	"strings"
	"testing"
)

func FuzzPatterns(f *testing.F) {
	for _, pattern := range []string{"*.tmx", "f{1..3}.tmx", "{08..10}_{1..-1}*", "[a]*"} {
		f.Add(pattern, "f10.tmx")
	}
	folder := Folder{Path: f.TempDir(), ListFiles: func(string) []string { return strings.Fields(files) }}
	f.Fuzz(func(t *testing.T, pattern, other string) {
		if Compare(pattern, other) != -Compare(other, pattern) {
			t.Errorf("%q and %q are in no one order", pattern, other)
		}
		if strings.ContainsAny(pattern, `/\:`) {
			return // it might leave the folder
		}
		paths := folder.Expand(pattern, 5)
		if len(paths) > 5 || !IsPattern(pattern) && (len(paths) != 1 || paths[0] != pattern) {
			t.Errorf("%q stands for %q", pattern, paths)
		}
	})
}
