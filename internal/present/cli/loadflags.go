package cli

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/format/judge"
	"github.com/latchkey/latchkey/internal/plumbing/suggest"
)

// addLoadFlags gives a command the flags that change how a file is read, and returns the options that they set.
func addLoadFlags(cmd *cobra.Command) *latchkey.LoadOptions {
	opts := &latchkey.LoadOptions{}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&opts.Win, "win", "", "win when this `CONDITION` holds, such as 'exit and all treasure'")
	flags.Func("limit", "the most that a winning route may `COST`", func(text string) error {
		limit, err := strconv.Atoi(text)
		if opts.Limit = &limit; err != nil || limit < 0 {
			return errors.New("use a whole number from 0")
		}
		return nil
	})
	flags.Func("have", "start with this `NAME[=N]`; repeat it for more items", func(text string) error { return addHave(opts, text) })
	flags.Func("wall", "these `GLYPHS` are walls too", func(glyphs string) error { opts.Walls += glyphs; return nil })
	flags.StringVar(&opts.Start, "start", "", "start `AT` a glyph, a place (3,1 or hall:3,1) or outside")
	flags.StringVar(&opts.Exit, "exit", "", "exit `AT` a glyph or a place")
	flags.StringVar(&opts.Legend, "legend", "", "apply the legend, rules and settings of this world `FILE` to each map")
	flags.Func("format", "read the cases of a judge's `FORMAT` (see latchkey judge --help)", func(name string) error {
		opts.Format = name
		return checkFormat(name)
	})
	_ = cmd.MarkFlagFilename("legend", "toml") // these fail only for a flag that does not exist
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(judge.Names(), cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("start", cobra.FixedCompletions([]string{"outside"}, cobra.ShellCompDirectiveNoFileComp))
	return opts
}

func addHave(opts *latchkey.LoadOptions, text string) error {
	name, n := text, 1
	if equals := strings.LastIndexByte(text, '='); equals >= 0 {
		var err error
		name = text[:equals]
		if n, err = strconv.Atoi(strings.TrimSpace(text[equals+1:])); err != nil || n < 0 {
			return errors.New("write NAME, or NAME=N with a whole number from 0")
		}
	}
	if name = strings.TrimSpace(name); name == "" {
		return errors.New("name an item")
	}
	if opts.Have == nil {
		opts.Have = map[string]int{}
	}
	opts.Have[name] = n
	return nil
}

func checkFormat(name string) error {
	if slices.Contains(judge.Names(), name) {
		return nil
	}
	if nearest := suggest.Nearest(name, judge.Names()); nearest != "" {
		return errors.New("did you mean " + nearest + "?")
	}
	return errors.New("the formats are " + strings.Join(judge.Names(), ", "))
}
