package worldtest

import (
	"os"
	"strconv"
)

// Rounds returns how many cases a property test tries: the usual number, times LATCHKEY_ROUNDS if that is set.
func Rounds(usual int) int {
	factor, _ := strconv.Atoi(os.Getenv("LATCHKEY_ROUNDS"))
	return usual * max(factor, 1)
}
