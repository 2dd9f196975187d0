package budget

import (
	"io/fs"
	"math"
	"os"
	"path"
	"strconv"
	"strings"
	"syscall"
)

// SystemMemory returns how many bytes the process can safely use within its resource limits and its cgroup's.
func SystemMemory() int64 {
	root := os.DirFS("/")
	// The collector overshoots, and others in the group need some too.
	most := cgroupLimit(root) / 4 * 3
	// These two count address space, which the runtime reserves before it starts, and keeps when it frees memory.
	for resource, column := range map[int]int{syscall.RLIMIT_AS: 0, syscall.RLIMIT_DATA: 5} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil && limit.Cur < math.MaxInt64 {
			most = min(most, (int64(limit.Cur)-mapped(root, column))/2)
		}
	}
	return max(most, 1)
}

// mapped returns a column of statm in bytes.
func mapped(root fs.FS, column int) int64 {
	text, _ := fs.ReadFile(root, "proc/self/statm")
	var pages int64
	if columns := strings.Fields(string(text)); column < len(columns) {
		pages, _ = strconv.ParseInt(columns[column], 10, 64)
	}
	return pages * int64(os.Getpagesize())
}

// cgroupLimit returns the lowest limit on the process's group or one above it. In a container the groups
// above are not mounted, and its own is the root.
func cgroupLimit(root fs.FS) int64 {
	lowest := int64(math.MaxInt64)
	groups, _ := fs.ReadFile(root, "proc/self/cgroup")
	for line := range strings.Lines(string(groups)) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controller, group, _ := strings.Cut(line, ":")
		file := map[string]string{"": "memory.max", "memory": "memory.limit_in_bytes"}[controller] // versions 2 and 1
		for group = path.Clean("/" + group); file != ""; group = path.Dir(group) {
			text, _ := fs.ReadFile(root, path.Join("sys/fs/cgroup", controller, group, file))
			if limit, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil {
				lowest = min(lowest, limit)
			}
			if group == "/" {
				break
			}
		}
	}
	return lowest
}
