package report

import (
	"encoding/json"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/latchkey/latchkey"
)

// An object is a part of a SARIF log. Its keys are written in sorted order.
type object = map[string]any

type sarifRule struct {
	id      string
	level   level
	summary string
}

var sarifRules = []sarifRule{
	{string(latchkey.FindingUnwinnable), levelError, "No play wins the level."},
	{string(latchkey.FindingOverLimit), levelError, "The cheapest win costs more than the limit."},
	{string(latchkey.FindingSoftlock), levelError, "The level can be won, but a player can also be stranded for good."},
	{string(latchkey.FindingBypass), levelError, "The level can be won without a required item."},
	{string(latchkey.FindingOrder), levelError, "An item can be gained before the one that should come first."},
	{string(latchkey.FindingUnreachable), levelWarning, "No play takes this pickup."},
	{ruleBadInput, levelError, "The file cannot be read as a world."},
	{ruleUndecided, levelError, "Time or memory ran out before every question was settled."},
	{ruleInput, levelWarning, "Something in the input looks wrong."},
	{ruleRemark, levelNote, "Something in the level is legal but looks like a slip."},
}

// writeSARIF writes a SARIF 2.1.0 log.
func writeSARIF(w io.Writer, run Run) error {
	rules, results, isComplete := []object{}, []object{}, true
	for _, rule := range sarifRules {
		rules = append(rules, object{
			"id": rule.id, "shortDescription": object{"text": rule.summary}, "defaultConfiguration": object{"level": rule.level},
		})
	}
	for _, result := range run.Results {
		for _, n := range run.notes(result) {
			results = append(results, sarifResult(n))
			isComplete = isComplete && n.rule != ruleBadInput && n.rule != ruleUndecided
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "latchkey", "version": run.Version, "rules": rules}},
			"invocations": []object{{"executionSuccessful": isComplete}},
			"columnKind":  "unicodeCodePoints",
			"results":     results,
		}},
	})
}

func sarifResult(n note) object {
	location := object{"artifactLocation": object{"uri": fileURI(n.at.File)}}
	if n.at.Line > 0 {
		region := object{"startLine": n.at.Line}
		if n.at.Column > 0 {
			region["startColumn"], region["endColumn"] = n.at.Column, n.at.Column+1
		}
		location["region"] = region
	}
	// In a SARIF message braces mark a placeholder, and [text](target) is a link.
	text := strings.NewReplacer("{", "{{", "}", "}}", "](", "] (").Replace(n.text())
	result := object{
		"ruleId":    n.rule,
		"ruleIndex": slices.IndexFunc(sarifRules, func(rule sarifRule) bool { return rule.id == n.rule }),
		"level":     n.level,
		"message":   object{"text": text},
		"locations": []object{{"physicalLocation": location}},
	}
	if n.accepted != "" {
		result["suppressions"] = []object{{"kind": "external", "status": "accepted", "justification": n.accepted}}
	}
	return result
}

func fileURI(path string) string {
	uri := url.URL{Path: path}
	if filepath.IsAbs(path) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(path, "/")
	}
	return uri.String()
}
