//go:build release

package release

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const (
	module = "github.com/latchkey/latchkey"
	tag    = "v0.0.1"
)

// run returns the output of a command that must succeed.
func run(t *testing.T, folder string, command ...string) string {
	t.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = folder
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(command, " "), err, out)
	}
	return strings.TrimSpace(string(out))
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// clone returns a tagged clone of the last commit.
func clone(t *testing.T) string {
	folder := filepath.Join(t.TempDir(), "latchkey")
	run(t, "../../..", "git", "clone", "--quiet", "--no-tags", ".", folder)
	run(t, folder, "git", "tag", tag)
	return folder
}

// doMainJob solves and checks a map, away from any checkout.
func doMainJob(t *testing.T, binary string) {
	t.Helper()
	folder := t.TempDir()
	write(t, filepath.Join(folder, "map.txt"), "#######\n#a.@A>#\n#######\n")
	for command, want := range map[string]string{"solve": `"moves":"LLRRRR"`, "check": `"status":"pass"`} {
		if out := run(t, folder, binary, command, "--json", "map.txt"); !strings.Contains(out, want) {
			t.Errorf("%s printed %s, want %s", command, out, want)
		}
	}
}

func TestInstallFromAClone(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("GOBIN", bin)
	run(t, clone(t), "go", "install", "./cmd/latchkey")
	doMainJob(t, filepath.Join(bin, "latchkey"))
}

// serveModuleFromGit makes the go command fetch the module from a clone, and its dependencies from those that are
// downloaded already. It gets a cache of its own, so that the made-up tag is forgotten.
func serveModuleFromGit(t *testing.T) {
	run(t, "../../..", "go", "mod", "download")
	for name, value := range map[string]string{
		"GOPROXY":    "file://" + filepath.ToSlash(run(t, ".", "go", "env", "GOMODCACHE")) + "/cache/download",
		"GOMODCACHE": t.TempDir(), "GOFLAGS": "-modcacherw", "GOPRIVATE": module, "GONOPROXY": module, "GONOSUMDB": "*",
		"GIT_ALLOW_PROTOCOL": "file", "GIT_CONFIG_COUNT": "1",
		"GIT_CONFIG_KEY_0": "url.file://" + filepath.ToSlash(clone(t)) + ".insteadOf", "GIT_CONFIG_VALUE_0": "https://" + module,
	} {
		t.Setenv(name, value)
	}
}

const importer = `package main

import (
	"context"
	"fmt"
	"strings"

	"` + module + `"
)

func main() {
	w, err := latchkey.Read("map", strings.NewReader("a.@A>"), nil)
	if err != nil {
		panic(err)
	}
	solution, err := w.Solve(context.Background(), nil)
	fmt.Println(solution.Route.Moves, err)
}
`

func TestInstallAndImportFromAGitURL(t *testing.T) {
	serveModuleFromGit(t)
	folder := t.TempDir()
	t.Setenv("GOBIN", folder)
	run(t, folder, "go", "install", module+"/cmd/latchkey@"+tag)
	doMainJob(t, filepath.Join(folder, "latchkey"))
	if version := run(t, folder, filepath.Join(folder, "latchkey"), "--version"); !strings.Contains(version, tag) {
		t.Errorf("the version is %q", version)
	}

	write(t, filepath.Join(folder, "main.go"), importer)
	run(t, folder, "go", "mod", "init", "game")
	run(t, folder, "go", "get", module+"@"+tag)
	if out := run(t, folder, "go", "run", "."); out != "LLRRRR <nil>" {
		t.Errorf("the importing program printed %q", out)
	}
}

func TestArchive(t *testing.T) {
	source := clone(t)
	config, err := os.ReadFile(filepath.Join(source, ".goreleaser.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	ownSystem := filepath.Join(t.TempDir(), "goreleaser.yaml")
	write(t, ownSystem, strings.Replace(string(config), "[linux, darwin, windows]", "["+runtime.GOOS+"]", 1))
	run(t, source, "goreleaser", "release", "--snapshot", "--config", ownSystem)
	archives, _ := filepath.Glob(filepath.Join(source, "dist", "latchkey_*_"+runtime.GOOS+"_"+runtime.GOARCH+".tar.gz"))
	if len(archives) != 1 {
		t.Fatalf("the archives are %q", archives)
	}
	folder := t.TempDir()
	run(t, folder, "tar", "-xzf", archives[0])
	binary := filepath.Join(folder, "latchkey")
	doMainJob(t, binary)
	if version := run(t, folder, binary, "--version"); !strings.Contains(version, tag[1:]+"-SNAPSHOT") {
		t.Errorf("the version is %q", version)
	}
	for _, shipped := range []string{"LICENSE", "docs/install.md", "examples", "playground/index.html", "playground/engine.bin", "schema/world.schema.json"} {
		if _, err := os.Stat(filepath.Join(folder, shipped)); err != nil {
			t.Error(err)
		}
	}
}
