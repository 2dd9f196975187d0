package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	et "github.com/latchkey/latchkey/internal/testkit/editortest"
)

// Only the project at the repository's root says that a Door is locked.
func TestTheDocsHookChecksWhatIsStaged(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs git and sh")
	}
	page, err := os.ReadFile("../../../docs/ci.md")
	hook := regexp.MustCompile("(?s)```sh\n(#!/bin/sh\n.*?)```").FindSubmatch(page)
	if hook == nil {
		t.Fatalf("the page has no hook: %v", err)
	}
	t.Chdir(t.TempDir())
	git := func(args ...string) (string, error) {
		cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
		cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "GIT_CONFIG_NOSYSTEM=1"}
		out, err := cmd.CombinedOutput()
		return string(out), err
	}
	write := func(path, text string) {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	stage := func(path, text string) {
		write(path, text)
		if out, err := git("add", path); err != nil {
			t.Fatal(out, err)
		}
	}
	commit := func(what string, passes bool) {
		t.Helper()
		if out, err := git("commit", "-m", what); (err == nil) != passes || !passes && !strings.Contains(out, "[unwinnable]") {
			t.Fatalf("%s: %v\n%s", what, err, out)
		}
	}
	project := func(needs string) string {
		return `{"folders":["."],"propertyTypes":[{"name":"Door","useAs":["object"],"members":[{"name":"needs","value":"` + needs + `"}]}]}`
	}
	level := func(class string) string {
		return et.TMX("@.>#", `<tileset firstgid="9" source="../art/set.tsx"/>`, et.Objects("o", et.Object(1, class, 1, 0)))
	}
	if out, err := git("init"); err != nil {
		t.Fatal(out, err)
	}
	write(".git/hooks/pre-commit", string(hook[1]))

	stage("notes.md", "")
	commit("no level yet", true)
	stage("art/set.tsx", "<tileset/>")
	stage("game.tiled-project", project("key"))
	stage("levels/my level.tmx", level("Door"))
	write("levels/my level.tmx", level("Rug"))
	commit("a locked door, mended but not staged", false)
	stage("game.tiled-project", project(""))
	commit("doors are open", true)
	stage("game.tiled-project", project("key"))
	commit("only the project changes", false)
}
