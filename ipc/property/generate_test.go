package property

import (
	"bytes"
	"flag"
	"fmt"
	"go/format"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/compositord/compositord/layout/style"
)

var update = flag.Bool("update", false, "rewrite the files that are generated from the table")

const referenceMarker = "<!-- The rest of this page is generated: go generate ./ipc/property -->\n"

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for path, generate := range map[string]func(old []byte) ([]byte, error){
		"ids.go":               generateIDs,
		"../../docs/styles.md": generateReference,
	} {
		old, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		current, err := generate(old)
		switch {
		case err != nil:
			t.Fatal(err)
		case bytes.Equal(old, current):
		case !*update:
			t.Errorf("%s is stale; run go generate ./ipc/property", path)
		default:
			if err := os.WriteFile(path, current, 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func generateIDs([]byte) ([]byte, error) {
	out := []byte("// Code generated from table.go by go generate. DO NOT EDIT.\n\npackage property\n\n// The longhand properties.\nconst (\n")
	for _, d := range table {
		name := ""
		if d.name == "color" {
			name = "Text" // Color makes a value
		}
		for word := range strings.SplitSeq(d.name, "-") {
			name += strings.ToUpper(word[:1]) + word[1:]
		}
		out = fmt.Appendf(out, "%s ID = %d // %s\n", name, d.id, d.name)
	}
	return format.Source(append(out, ")\n"...))
}

func generateReference(old []byte) ([]byte, error) {
	prose, _, ok := bytes.Cut(old, []byte(referenceMarker))
	if !ok {
		return nil, fmt.Errorf("the reference page lacks the line %q", referenceMarker)
	}
	out := append(slices.Clone(prose), referenceMarker...)
	out = append(out, "\n## Properties\n\nEach keyword is followed by its code on the wire.\n\n"...)
	out = append(out, "| No. | Property | Values | Default | Inherits | Animates | Invalidates |\n|--:|---|---|---|---|---|---|\n"...)
	yes := map[bool]string{true: "yes"}
	for _, d := range table {
		out = fmt.Appendf(out, "| %d | `%s` | %s | `%s` | %s | %s | %s |\n",
			d.id, d.name, describeValues(d.grammar), d.initial, yes[d.inherits()], yes[d.animates()], describeEffect(d.effect))
	}
	out = append(out, "\n## Shorthands and aliases\n\n| Name | Sets |\n|---|---|\n"...)
	for _, name := range slices.Sorted(maps.Keys(shorthands)) {
		sets := "nothing: it accepts only `solid`"
		if longhands := shorthands[name].longhands; longhands != nil {
			var names []string
			for _, id := range longhands {
				names = append(names, "`"+id.String()+"`")
			}
			sets = strings.Join(names, ", ")
		}
		out = fmt.Appendf(out, "| `%s` | %s |\n", name, sets)
	}
	return out, nil
}

func describeValues(g grammar) string {
	if g.keywords == nil {
		return g.syntax
	}
	var listed []string
	suffix := ""
	for _, k := range g.keywords {
		if strings.Contains(k.name, "safe ") {
			suffix = fmt.Sprintf("; `unsafe` may precede a position, or `safe`, which adds %d", style.AlignSafe)
		} else {
			listed = append(listed, fmt.Sprintf("`%s` %d", k.name, k.code))
		}
	}
	return g.syntax + ": " + strings.Join(listed, ", ") + suffix
}

func describeEffect(effect Effect) string {
	var stages []string
	for bit, name := range []string{"layout", "shaping", "lines", "paint", "transform", "", "input", "motion"} {
		if effect&^AffectsChildren&(1<<bit) != 0 {
			stages = append(stages, name)
		}
	}
	return strings.Join(stages, ", ")
}
