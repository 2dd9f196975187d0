package cli

import (
	"fmt"
	"strings"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/plumbing/wording"
)

// mergeAlike makes one finding of the pickups that are out of reach for one cause, where the first of them stood.
func mergeAlike(findings []latchkey.Finding) []latchkey.Finding {
	const opening, joint, mostNamed = "no play takes ", ": it ", 3
	type likeness struct {
		severity      latchkey.Severity
		reason, cause string
	}
	type heap struct {
		index, count int
		names        []string
	}
	var merged []latchkey.Finding
	heaps := map[likeness]*heap{}
	for _, f := range findings {
		name, cause, found := strings.Cut(strings.TrimPrefix(f.Message, opening), joint)
		if f.Kind != latchkey.FindingUnreachable || !found {
			merged = append(merged, f)
			continue
		}
		key := likeness{f.Severity, f.Reason, cause}
		if heaps[key] == nil {
			heaps[key], merged = &heap{index: len(merged)}, append(merged, f)
		}
		if h := heaps[key]; h.count < mostNamed {
			h.names = append(h.names, name)
		}
		heaps[key].count++
	}
	for key, h := range heaps {
		if h.count > mostNamed {
			h.names = append(h.names, "and "+wording.Number(h.count-mostNamed)+" more")
		}
		if h.count > 1 {
			merged[h.index].Message = fmt.Sprintf("%s%s (%s): each %s", opening, wording.Counted(h.count, "pickup"), strings.Join(h.names, "; "), key.cause)
		}
	}
	return merged
}
