package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/latchkey/latchkey/internal/plumbing/term"
)

// writeGitHub writes a workflow command for each note, which GitHub Actions shows on the line that it is about.
func writeGitHub(w io.Writer, run Run) error {
	message := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	commands := map[level]string{levelError: "error", levelWarning: "warning", levelNote: "notice"}
	out := bufio.NewWriter(w)
	for _, result := range run.Results {
		for _, n := range run.notes(result) {
			fmt.Fprintf(out, "::%s file=%s", commands[n.level], property.Replace(term.Clean(n.at.File)))
			if n.at.Line > 0 {
				fmt.Fprintf(out, ",line=%d", n.at.Line)
			}
			if n.at.Line > 0 && n.at.Column > 0 {
				fmt.Fprintf(out, ",col=%d", n.at.Column)
			}
			fmt.Fprintf(out, ",title=latchkey %s::%s\n", n.rule, message.Replace(n.text()))
		}
	}
	return out.Flush()
}
