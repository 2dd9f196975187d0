package cli

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/format/decode"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/plumbing/term"
)

const (
	// trialTime is short because the draft is about to change.
	trialTime = 5 * time.Second
	// mostTrials is how many of a draft's separate puzzles, and of the warnings about each, are told.
	mostTrials = 3
)

// tryDraft checks a world file's text as if it lay at the path, and tells the outcome in brief. It sets no exit code.
func (a *app) tryDraft(ctx context.Context, path, text string) error {
	read := func(file string) ([]byte, error) {
		if file == path {
			return []byte(text), nil
		}
		return decode.RegularFile(file, 0)
	}
	b := &batch[latchkey.Report]{
		app: a, loading: &latchkey.LoadOptions{ReadFile: read}, limits: &limits{timeout: trialTime, memory: budget.DefaultMemory},
		ask: (*latchkey.World).Check, status: func(r latchkey.Report) latchkey.Status { return r.Status }, asText: trialAsText,
		screen: term.Of(a.stdout), progress: startProgress(a.stderr, 1),
	}
	ctx, stop := interruptible(ctx)
	defer stop()
	results := b.answerFile(ctx, input{path: path})
	b.progress.stop()

	var counts tally
	var told bytes.Buffer
	// Faults come first, but a pass is told too, for its note of what the draft ignores.
	passed := func(r result[latchkey.Report]) bool { return r.err == nil && r.status == latchkey.Pass }
	faults := slices.DeleteFunc(slices.Clone(results), passed)
	passes := slices.DeleteFunc(slices.Clone(results), func(r result[latchkey.Report]) bool { return !passed(r) })
	for i, r := range slices.Concat(faults, passes) {
		counts.add(r.heading, false)
		if i >= mostTrials {
			continue
		}
		told.WriteByte('\n')
		if told.Write(r.output); r.err != nil {
			fmt.Fprintf(&told, "the draft cannot be checked yet: %s\n", term.Clean(withoutAdviceToInit(r.err)))
		}
	}
	if len(results) > 1 {
		told.Write(counts.summary(b.screen))
	}
	_, err := told.WriteTo(a.stdout)
	return err
}

func withoutAdviceToInit(err error) string {
	if bad := badInput(err); bad != nil && (strings.Contains(bad.Hint, "latchkey init") || strings.Contains(bad.Hint, " in a [[rule]]")) {
		return bad.Message
	}
	return err.Error()
}

func trialAsText(p *page, r latchkey.Report) {
	p.Warnings = p.Warnings[:min(len(p.Warnings), mostTrials)]
	p.verdict(" as drafted, with win = \"%s\"", r.Win)
	if i := slices.IndexFunc(r.Findings, func(f latchkey.Finding) bool { return f.Severity == latchkey.SeverityError }); i >= 0 {
		p.labelled(term.Red, "  error:", " %s [%s]", r.Findings[i].Message, r.Findings[i].Kind)
	} else if len(r.Findings) > 0 {
		p.labelled(term.Yellow, "  warning:", " %s [%s]", r.Findings[0].Message, r.Findings[0].Kind)
	}
	for _, sentence := range r.Remarks {
		p.labelled(term.Cyan, "  remark:", " %s", sentence)
	}
}
