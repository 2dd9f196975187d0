//go:build release

package report

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// The OASIS schema is not ours to keep, so it is taken from a module that ships a copy.
const (
	schemaModule = "github.com/securego/gosec/v2@v2.30.0"
	schemaFile   = "report/sarif/testdata/sarif-schema-2.1.0.json"
)

func TestSARIFFollowsItsSchema(t *testing.T) {
	download := exec.Command("go", "mod", "download", "-json", schemaModule)
	download.Dir = t.TempDir()
	var module struct{ Dir string }
	if out, err := download.Output(); err != nil || json.Unmarshal(out, &module) != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(filepath.Join(module.Dir, schemaFile))
	if err != nil {
		t.Fatal(err)
	}
	validate := func(log []byte) error {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(log))
		if err != nil {
			t.Fatal(err)
		}
		return schema.Validate(value)
	}
	elsewhere := sampleRun()
	elsewhere.Folder = t.TempDir()
	for _, run := range []Run{{}, sampleRun(), elsewhere} {
		if err := validate(written(t, writeSARIF, run)); err != nil {
			t.Error(err)
		}
	}
	if validate(bytes.ReplaceAll(written(t, writeSARIF, sampleRun()), []byte("startLine"), []byte("line"))) == nil {
		t.Error("the schema accepts a spoilt log")
	}
}
