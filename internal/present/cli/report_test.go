package cli

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

func TestReportFlag(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, grid := range map[string]string{"good.txt": "@>", "shut.txt": "\n@A>", "bad.txt": "@?"} {
		if err := os.WriteFile(name, []byte(grid), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		args           string
		code           int
		stdout, stderr string // how the one begins, and what the other has
		file, content  string
	}{
		{args: "good.txt --report github"},
		{args: "shut.txt --report github", code: 1, stdout: "::error file=shut.txt,line=2,col="},
		{args: "bad.txt good.txt --report github", code: 2, stdout: "::error file=bad.txt,line=1,col=2,", stderr: "unknown glyph"},
		{args: "- --report SARIF=-", stdout: "{\n  \"$schema\""},
		{args: "shut.txt --report sarif=out", code: 1, stdout: "shut.txt: fail", file: "out", content: `"ruleId": "unwinnable"`},
		{args: "good.txt none.txt --json --report junit=out", code: 2, stdout: `{"file":"good.txt"`, file: "out", content: `tests="2" failures="0" errors="1"`},
		{args: "good.txt --report junit=none/out", code: 2, stdout: "good.txt: pass", stderr: "none/out"},
		{args: "good.txt --report xml", code: 2, stderr: "github, sarif, junit"},
		{args: "good.txt --report sarif --json", code: 2, stderr: "cannot share"},
		{args: "good.txt --report sarif --report junit", code: 2, stderr: "the same place"},
		{args: "good.txt --report sarif=./good.txt", code: 2, stderr: "would overwrite", file: "good.txt", content: "@>"},
	} {
		var stdout, stderr bytes.Buffer
		code := Run(strings.Fields("check "+c.args), strings.NewReader("@>"), &stdout, &stderr)
		content, _ := os.ReadFile(c.file)
		if code != c.code || !strings.HasPrefix(stdout.String(), c.stdout) || c.stdout == "" && stdout.Len() > 0 ||
			!strings.Contains(stderr.String(), c.stderr) || !strings.Contains(string(content), c.content) {
			t.Errorf("%s: exit code %d\n%s\n%s\n%s", c.args, code, &stdout, &stderr, content)
		}
	}
}
