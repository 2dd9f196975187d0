//go:build !linux

package budget

import "math"

// SystemMemory returns how many bytes the process can safely use. Only Linux has limits that a process is held to.
func SystemMemory() int64 { return math.MaxInt64 }
