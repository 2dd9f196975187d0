// Package lazy puts off work that would otherwise run before main, in every command.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a pattern that is compiled when it is first used. Five of them took 0.5 ms of the start.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
