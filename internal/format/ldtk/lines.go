package ldtk

import "bytes"

// linesByIID returns the line of each level, layer and entity of a file, which the JSON decoder does not tell.
func linesByIID(data []byte) map[string]int {
	lines := map[string]int{}
	for line := 1; ; {
		before, rest, found := bytes.Cut(data, []byte(`"iid"`))
		if !found {
			return lines
		}
		line, data = line+bytes.Count(before, []byte("\n")), rest
		if iid, _, ok := bytes.Cut(bytes.TrimLeft(rest, ": \t\""), []byte(`"`)); ok {
			lines[string(iid)] = line
		}
	}
}
