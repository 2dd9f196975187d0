package budget

import (
	"math"
	"strings"
	"testing"
)

func TestCgroupLimit(t *testing.T) {
	for name, c := range map[string]struct {
		groups string
		files  map[string]string
		want   int64
	}{
		"none":           {"0::/a\n", map[string]string{"a/memory.max": "max\n"}, math.MaxInt64},
		"above":          {"0::/a/b\n", map[string]string{"a/b/memory.max": "900\n", "a/memory.max": "500\n", "c/memory.max": "1\n"}, 500},
		"in a container": {"0::/docker/1f\n", map[string]string{"memory.max": "300\n"}, 300},
		"version 1":      {"5:cpu:/c\n4:memory:/a\n0::/\n", map[string]string{"memory/a/memory.limit_in_bytes": "700\n"}, 700},
	} {
		c.files["/proc/self/cgroup"] = c.groups
		if got := cgroupLimit(func(path string) string { return c.files[strings.TrimPrefix(path, "/sys/fs/cgroup/")] }); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}
