// Package suggest finds the name that a misspelt one was probably meant to be.
package suggest

import "strings"

// longestName bounds the quadratic comparison; nobody misspells a name this long.
const longestName = 128

// Nearest returns the candidate closest to name, or "" if none is close. The earliest wins a tie.
func Nearest(name string, candidates []string) string {
	typed := []rune(strings.ToLower(name))
	best, fewest := "", min((len(typed)+1)/3, 3)+1
	for _, candidate := range candidates {
		other := []rune(strings.ToLower(candidate))
		if candidate == name || max(len(typed), len(other)) > longestName {
			continue
		}
		if n := edits(typed, other); n < fewest {
			best, fewest = candidate, n
		}
	}
	return best
}

// edits counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func edits(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
