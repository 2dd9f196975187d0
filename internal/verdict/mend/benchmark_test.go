package mend_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/testkit/worldtest"
)

// brokenDungeons returns some that are one key away from sound.
func brokenDungeons(b *testing.B, d worldtest.Dungeon, count int) (broken []*latchkey.World) {
	for r := rand.New(rand.NewPCG(1, 15)); len(broken) < count; {
		before := len(broken)
		d.ToTheEdge(r, 20, func(sketch worldtest.Sketch) string {
			w, err := latchkey.Read("dungeon.toml", strings.NewReader(sketch.String()), nil)
			if err != nil {
				b.Fatal(err)
			}
			report, _ := w.Check(context.Background(), nil)
			if report.Status == latchkey.Pass {
				return "sound"
			} else if report.More && len(broken) == before {
				broken = append(broken, w)
			}
			return "broken"
		})
	}
	return broken
}

// BenchmarkBrokenDungeons reports the median time to list every soft-lock, and to mend. Run it with -benchtime 1x.
func BenchmarkBrokenDungeons(b *testing.B) {
	for _, d := range []worldtest.Dungeon{
		{Doors: 12, Loops: 2}, {Doors: 40, Loops: 5}, {Doors: 12, Colours: 2, Loops: 2, Switches: 6, Barriers: 12},
	} {
		b.Run(fmt.Sprintf("%d doors, %d switches", d.Doors, d.Switches), func(b *testing.B) {
			worlds, times := brokenDungeons(b, d, 7), map[string][]time.Duration{}
			for b.Loop() {
				for _, w := range worlds {
					began := time.Now()
					report, _ := w.CheckAll(context.Background(), nil)
					listed := time.Now()
					repair, _ := w.Mend(context.Background(), 0, nil)
					if report.More || repair.Status != latchkey.Mended {
						b.Fatalf("the list is incomplete, or the status is %s", repair.Status)
					}
					times["all"], times["mend"] = append(times["all"], listed.Sub(began)), append(times["mend"], time.Since(listed))
				}
			}
			for question, spent := range times {
				slices.Sort(spent)
				b.ReportMetric(spent[len(spent)/2].Seconds()*1000, "median-ms/"+question)
			}
		})
	}
}
