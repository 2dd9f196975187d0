package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/wording"
	"github.com/latchkey/latchkey/internal/present/textmap"
)

func (a *app) solveCommand() *cobra.Command {
	var most string
	var anyWin bool
	b := &batch[latchkey.Solution]{
		app:     a,
		ask:     (*latchkey.World).Solve,
		status:  func(s latchkey.Solution) latchkey.Status { return s.Status },
		asText:  func(p *page, s latchkey.Solution) { solutionAsText(p, s, most, anyWin) },
		nothing: func(why stop) latchkey.Solution { return latchkey.Solution{Reason: why.Error()} },
	}
	cmd := &cobra.Command{
		Use:   "solve [FILE|FOLDER]...",
		Short: "Find the cheapest winning route",
		Long: `Solve finds the cheapest winning route, draws it on the map and tells it step by step.
If there is none, it says why.

Exit codes: 0 solved, 1 unsolvable or over the limit, 2 bad input, 3 undecided.`,
		Example: `  latchkey solve dungeon.txt
  latchkey solve dungeon.txt --win 'exit and all treasure' --limit 120
  latchkey solve dungeon.txt --most treasure --limit 60
  latchkey solve maze.txt --wall '*' --start S --exit E
  latchkey solve --json levels/`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch hasMost := cmd.Flags().Changed("most"); {
			case hasMost && anyWin:
				return usagef("--most asks for the best route and --any for the first: keep one")
			case anyWin:
				b.ask = (*latchkey.World).SolveAny
			case hasMost:
				b.ask = func(w *latchkey.World, ctx context.Context, opts *latchkey.Options) (latchkey.Solution, error) {
					return w.Most(ctx, most, opts)
				}
			}
			return b.run(cmd, args)
		},
	}
	cmd.Flags().StringVar(&most, "most", "", "gain the most of this `ITEM` within the limit")
	cmd.Flags().BoolVar(&anyWin, "any", false, "give any winning route within the limit now, rather than the cheapest later")
	b.addFlags(cmd)
	return cmd
}

func solutionAsText(p *page, s latchkey.Solution, most string, anyWin bool) {
	haul := ""
	if most != "" {
		haul = ", gaining " + wording.Amount(s.Gained, most)
	}
	switch s.Status {
	case latchkey.Solved:
		if anyWin {
			haul = ", though a cheaper route may exist"
		}
		p.verdict(" in %s%s%s", p.length(s.Route), haul, withinLimit(p.w))
	case latchkey.Undecided:
		p.verdict(": %s", s.Reason)
		if s.LowerBound > 0 {
			p.line("  no win costs less than %s", wording.Number(s.LowerBound))
		}
		if s.GainBound > 0 {
			p.line("  no play gains more than %s", wording.Amount(s.GainBound, most))
		}
		if s.Route != nil {
			p.line("  the best route so far takes %s%s", p.length(s.Route), haul)
		}
		p.stopped(s.Stopped)
	default:
		p.verdict(": %s", s.Reason)
	}
	if s.Route != nil {
		p.route(s.Route, 0)
	} else if s.Status == latchkey.Unsolvable {
		p.picture(textmap.Marks{})
	}
}

func withinLimit(w *world.World) string {
	if w.Limit == world.NoLimit {
		return ""
	}
	return fmt.Sprintf(" (the limit is %s)", wording.Number(w.Limit))
}
