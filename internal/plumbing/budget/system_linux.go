package budget

import (
	"math"
	"os"
	"path"
	"strconv"
	"strings"
	"syscall"
)

// SystemMemory returns how many bytes the process can safely use within its resource limits and its cgroup's.
func SystemMemory() int64 {
	// The collector overshoots, and others in the group need some too.
	most := cgroupLimit(readShort) / 4 * 3
	// These count address space, which the runtime reserves before it starts and keeps when it frees memory.
	// Under RLIMIT_AS each thread of the C library takes some 70 MiB more, and a half of what is left still crashed.
	const statmSize, statmData = 0, 5
	return min(most, headroom(syscall.RLIMIT_DATA, statmData)/2, headroom(syscall.RLIMIT_AS, statmSize)/4)
}

// headroom returns what is left of a resource whose use is in that column of statm.
func headroom(resource, column int) int64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(resource, &limit) != nil || limit.Cur > math.MaxInt64 {
		return math.MaxInt64
	}
	return int64(limit.Cur) - mapped(column)
}

// mapped returns a column of statm in bytes.
func mapped(column int) int64 {
	var pages int64
	if columns := strings.Fields(readShort("/proc/self/statm")); column < len(columns) {
		pages, _ = strconv.ParseInt(columns[column], 10, 64)
	}
	return pages * int64(os.Getpagesize())
}

// cgroupLimit returns the lowest limit on the process's group or one above it. In a container the groups
// above are not mounted, and its own is the root.
func cgroupLimit(read func(path string) string) int64 {
	lowest := int64(math.MaxInt64)
	for line := range strings.Lines(read("/proc/self/cgroup")) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controller, group, _ := strings.Cut(line, ":")
		file := map[string]string{"": "memory.max", "memory": "memory.limit_in_bytes"}[controller] // versions 2 and 1
		for group = path.Clean("/" + group); file != ""; group = path.Dir(group) {
			text := read(path.Join("/sys/fs/cgroup", controller, group, file))
			if limit, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64); err == nil {
				lowest = min(lowest, limit)
			}
			if group == "/" {
				break
			}
		}
	}
	return lowest
}

// readShort returns the beginning of a file, or "". It is on the way of every command, and os.ReadFile would start the poller.
func readShort(path string) string {
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	defer syscall.Close(fd)
	var buffer [4096]byte
	n, _ := syscall.Read(fd, buffer[:])
	return string(buffer[:max(n, 0)])
}
