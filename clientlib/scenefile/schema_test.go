package scenefile

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/ipc/property"
)

var update = flag.Bool("update", false, "rewrite the files that are generated from the tables")

const (
	schemaPath      = "../../docs/scene.schema.json"
	referencePath   = "../../docs/scene-reference.md"
	referenceMarker = "<!-- The rest of this page is generated: go generate ./clientlib/scenefile -->\n"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	schema, err := Schema()
	testenv.Must(t, err)
	page, err := os.ReadFile(referencePath)
	testenv.Must(t, err)
	prose, _, _ := bytes.Cut(page, []byte(referenceMarker))
	for path, current := range map[string][]byte{schemaPath: schema, referencePath: fmt.Appendf(nil, "%s%s%s", prose, referenceMarker, reference())} {
		if *update {
			testenv.Must(t, os.WriteFile(path, current, 0o644))
		} else if old, _ := os.ReadFile(path); !bytes.Equal(old, current) {
			t.Errorf("%s is stale; run go generate ./clientlib/scenefile", path)
		}
	}
}

func reference() (page []byte) {
	list := func(keys keySet) string {
		var names []string
		for ; keys != 0; keys &= keys - 1 {
			names = append(names, "`"+keys.first().name+"`")
		}
		return strings.Join(names, ", ")
	}
	row := func(name, doc string, s schema) {
		if items, isList := s["items"].(schema); isList {
			s = items
		}
		if names, closed := s["enum"].([]string); closed && name != "type" {
			doc += " From `" + strings.Join(names, "`, `") + "`."
		}
		page = fmt.Appendf(page, "| `%s` | %s |\n", name, doc)
	}
	page = append(page, "\n## Keys of the window\n\n| Key | Meaning |\n|---|---|\n"...)
	for _, k := range windowKeys {
		row(k.name, k.doc, k.schema)
	}
	page = fmt.Appendf(page, "\n## Types\n\nEvery type takes %s.\n\n| Type | Further keys |\n|---|---|\n", list(commonKeys))
	for _, k := range kinds {
		page = fmt.Appendf(page, "| `%s` | %s |\n", k.name, list(k.keys))
	}
	page = append(page, "\n## Keys of nodes\n\n| Key | Meaning |\n|---|---|\n"...)
	for _, k := range nodeKeys {
		row(k.name, k.doc, k.schema)
	}
	return page
}

func validator(t *testing.T, part string) func(json []byte) error {
	compiled, err := jsonschema.NewCompiler().Compile(schemaPath + part)
	testenv.Must(t, err)
	return func(json []byte) error {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(json))
		testenv.Must(t, err)
		return compiled.Validate(value)
	}
}

func TestTheExamplesAreValid(t *testing.T) {
	scene, line := validator(t, ""), validator(t, "#/$defs/line")
	scenes, _ := filepath.Glob("../../examples/sc*/*.json")
	if len(scenes) < 4 {
		t.Fatal("too few examples:", scenes)
	}
	for _, path := range scenes {
		source, err := os.ReadFile(path)
		testenv.Must(t, err)
		testenv.Must(t, scene(source))
		_, err = ReadFile(path, ipc.Limits{})
		testenv.Must(t, err)
	}
	updates, err := os.ReadFile("../../examples/scenes/status.jsonl")
	testenv.Must(t, err)
	for update := range bytes.Lines(updates) {
		testenv.Must(t, line(update))
	}
}

func TestTheSchemaAndTheReaderAgree(t *testing.T) {
	validate := validator(t, "")
	agree := func(root string, valid bool) {
		t.Helper()
		source := `{"root": ` + root + `}`
		_, err := Read(strings.NewReader(source), Options{})
		if verdict := validate([]byte(source)); (verdict == nil) != valid || (err == nil) != valid {
			t.Errorf("of %s the schema says %v, and the reader %v", root, verdict, err)
		}
	}
	for _, p := range property.Descriptions() {
		agree(fmt.Sprintf(`{"style": {%q: "inherit", ":hover": {%[1]q: null}}}`, p.Name), true)
		for _, keyword := range p.Keywords {
			agree(fmt.Sprintf(`{"style": {%q: %q}}`, p.Name, keyword), true)
		}
	}
	for _, root := range []string{
		`null`, `{"txet": "a"}`, `{"type": "buton"}`, `{"children": [{"style": {"pading": 1}}]}`, `{"style": {"flex-direction": "colum"}}`,
		`{"style": {":hovered": {}}}`, `{"style": {":hover": {":focus": {}}}}`, `{"type": "select", "options": [{"txet": "a"}]}`, `{"disabled": "perhaps"}`,
	} {
		agree(root, false)
	}
}
