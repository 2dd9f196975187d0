package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/model/world"
)

// sampleRun has every kind of note, and names that would break each format if they were not escaped.
func sampleRun() Run {
	folder, _ := filepath.Abs("game")
	return Run{Version: "1.2.3", Folder: folder, Results: []Result{
		{File: "./ok.txt", Report: &latchkey.Report{Status: latchkey.Pass}},
		{File: filepath.Join(folder, "a,b: 문%.toml"), Report: &latchkey.Report{Status: latchkey.Fail, Findings: []latchkey.Finding{
			{
				Kind: latchkey.FindingSoftlock, Severity: latchkey.SeverityError, Message: "100% <stuck> {0} [a](b)\n::error::\x1b",
				Source: latchkey.Source{File: "maps/one.txt", Line: 3, Column: 5},
				Story:  []string{"take the key"}, Witness: &latchkey.Route{Moves: "RR"},
			},
			{Kind: latchkey.FindingUnreachable, Severity: latchkey.SeverityAccepted, Message: "sealed", Object: "17", Reason: "a teaser"},
		}}},
		{File: "big.ldtk", Name: "Level_1", Warnings: []string{"no match"},
			Report: &latchkey.Report{Open: []string{"can it be won?"}, Remarks: []string{"a slip"}}},
		{File: "bad.toml", BadInput: world.Source{File: "bad.toml", Line: 2}.Errorf("broken").Hintf("mend it")},
	}}
}

func written(t *testing.T, write func(io.Writer, Run) error, run Run) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out, run); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestGitHub(t *testing.T) {
	const want = `::error file=maps/one.txt,line=3,col=5,title=latchkey softlock::100%25 <stuck> {0} [a](b)\n::error::\x1b%0A- take the key%0Amoves: RR
::notice file=a%2Cb%3A 문%25.toml,title=latchkey unreachable::sealed%0Aaccepted: a teaser%0Aobject: 17
::error file=big.ldtk,title=latchkey undecided::Level_1: the check did not finish; raise --timeout or --memory%0Acan it be won?
::warning file=big.ldtk,title=latchkey input_warning::Level_1: no match
::notice file=big.ldtk,title=latchkey remark::Level_1: a slip
::error file=bad.toml,line=2,title=latchkey bad_input::broken; mend it
`
	if got := string(written(t, writeGitHub, sampleRun())); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestSARIF(t *testing.T) {
	var log struct {
		Runs []struct {
			Tool struct {
				Driver struct{ Rules []struct{ ID string } }
			}
			Results []struct {
				RuleID, Level string
				RuleIndex     int
				Message       struct{ Text string }
				Suppressions  []struct{ Justification string }
				Locations     []struct {
					PhysicalLocation struct {
						ArtifactLocation struct{ URI string }
						Region           struct{ StartLine, StartColumn int }
					}
				}
			}
		}
	}
	if err := json.Unmarshal(written(t, writeSARIF, sampleRun()), &log); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, r := range log.Runs[0].Results {
		got = append(got, fmt.Sprint(r.RuleID, " ", r.Level, " ", r.Locations[0].PhysicalLocation, r.Suppressions))
		if id := log.Runs[0].Tool.Driver.Rules[r.RuleIndex].ID; id != r.RuleID {
			t.Errorf("%s has the index of %s", r.RuleID, id)
		}
	}
	want := []string{
		"softlock error {{maps/one.txt} {3 5}} []", "unreachable note {{./a,b:%20%EB%AC%B8%25.toml} {0 0}} [{a teaser}]",
		"undecided error {{big.ldtk} {0 0}} []", "input_warning warning {{big.ldtk} {0 0}} []", "remark note {{big.ldtk} {0 0}} []",
		"bad_input error {{bad.toml} {2 0}} []",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%q\nwant\n%q", got, want)
	}
	if text := log.Runs[0].Results[0].Message.Text; !strings.HasPrefix(text, "100% <stuck> {{0}} [a] (b)") {
		t.Errorf("the message is %q", text)
	}
}

func TestJUnit(t *testing.T) {
	var suites junitSuites
	if err := xml.Unmarshal(written(t, writeJUnit, sampleRun()), &suites); err != nil {
		t.Fatal(err)
	}
	if want := (junitCounts{"latchkey check", 4, 1, 2}); suites.junitCounts != want || suites.Suite.junitCounts != want {
		t.Errorf("the counts are %+v", suites)
	}
	pass, fail, open, bad := suites.Suite.Cases[0], suites.Suite.Cases[1], suites.Suite.Cases[2], suites.Suite.Cases[3]
	if pass != (junitCase{Name: "ok.txt", Class: "latchkey", File: "ok.txt"}) {
		t.Errorf("the pass is %+v", pass)
	}
	if fail.File != "maps/one.txt" || fail.Line != 3 || !strings.Contains(fail.Output, "accepted: a teaser") ||
		!strings.HasPrefix(fail.Failure.Text, "maps/one.txt:3:5: error: softlock: 100% <stuck>") {
		t.Errorf("the failure is %+v, %+v", fail, fail.Failure)
	}
	if open.Name != "big.ldtk: Level_1" || open.Error.Type != "undecided" || bad.Error.Message != "broken; mend it" {
		t.Errorf("the errors are %+v and %+v", open.Error, bad.Error)
	}
}
