package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/latchkey/latchkey/internal/format/decode"
	"github.com/latchkey/latchkey/internal/format/judge"
	"github.com/latchkey/latchkey/internal/verdict/contest"
)

func (a *app) judgeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "judge FORMAT [FILE]",
		Short: "Answer an online judge's input",
		Long: `Judge reads an online judge's input, case after case, and prints only its answers, one a line.
Without FILE it reads standard input. --timeout is for each case.

Formats:
  boj-9328        documents that can be taken, starting outside
  boj-1194        moves to an exit, past keys and doors
  boj-17836       moves to the far corner in time, with a sword that breaks walls
  boj-2206        cells on the route, breaking one wall
  boj-14442       cells on the route, breaking K walls
  leetcode-864    moves to take every key
  leetcode-1293   moves to the far corner, removing k walls
  aoc-2019-18     moves to take every key, with one player and then four
  sokoban         moves to have a block on every goal

Exit codes: 0 on any well-formed input, 2 bad input, 3 if some answer is "undecided".`,
		Example: `  latchkey judge boj-1194 < input.txt
  latchkey judge aoc-2019-18 day18.txt
  latchkey solve --format boj-1194 input.txt    # to see the route`,
		Args: argCount(1, 2),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveDefault
			}
			return judge.Names(), cobra.ShellCompDirectiveNoFileComp
		},
	}
	l := addLimitFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		name, in := stdinName, a.input(ctx)
		if len(args) == 2 && args[1] != "-" {
			file, err := os.Open(args[1])
			if err != nil {
				return decode.Unreadable(args[1], err)
			}
			defer file.Close()
			name, in = args[1], file
		}
		l.enforce()
		err := contest.Run(ctx, args[0], name, in, a.stdout, contest.Limits{Timeout: l.timeout, Memory: l.searchMemory(0)})
		if errors.Is(err, contest.ErrUndecided) || ctx.Err() != nil {
			a.exitWith(exitUndecided)
			return nil
		}
		return err
	}
	return cmd
}
