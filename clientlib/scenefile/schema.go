package scenefile

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/compositord/compositord/ipc/property"
)

// schema is part of a JSON Schema.
type schema map[string]any

func ref(name string) schema         { return schema{"$ref": "#/$defs/" + name} }
func anyOf(choices ...schema) schema { return schema{"anyOf": choices} }
func mapOf(values schema) schema     { return schema{"type": "object", "additionalProperties": values} }

// record is an object with no other keys than these.
func record(keys schema, required ...string) schema {
	s := schema{"type": "object", "properties": keys, "additionalProperties": false}
	if required != nil {
		s["required"] = required
	}
	return s
}

// optional describes a key that may also be null.
func optional(s schema, doc string) schema {
	described := anyOf(s, schema{"type": "null"})
	described["description"] = doc
	return described
}

// Schema returns the JSON Schema of scene files, which is made of the same tables
// as the reader. It describes their plain spelling; the reader forgives more. A
// line of updates is its #/$defs/line.
func Schema() ([]byte, error) {
	node, window := schema{}, schema{}
	for _, key := range nodeKeys {
		node[key.name] = optional(key.schema, key.doc)
	}
	for _, key := range windowKeys {
		window[key.name] = optional(key.schema, key.doc)
	}
	scene := schema{
		"$schema":   schema{"type": "string"},
		"version":   schema{"const": Version},
		"keep":      optional(flagType.schema, "Keeps the window open after its script has gone."),
		"keyframes": optional(keyframesSchema, "The courses of animations by name, each with styles at from, to or a percentage."),
		"root":      ref("node"),
	}
	maps.Copy(scene, window)
	root := record(scene, "root")
	root["$schema"], root["title"] = "https://json-schema.org/draft/2020-12/schema", "A compositord scene file"
	root["$defs"] = styleSchemas(schema{
		"node":   record(node),
		"update": anyOf(schema{"$ref": "#/$defs/node", "required": []string{"id"}}, record(schema{"window": record(window)}, "window")),
		"line":   anyOf(ref("update"), schema{"type": "array", "items": ref("update")}, record(schema{"sync": true}, "sync")),
	})
	text, err := json.MarshalIndent(root, "", " ")
	return append(text, '\n'), err
}

// styleSchemas adds to defs a style with states, one without, and the properties that they share.
func styleSchemas(defs schema) schema {
	properties, states := schema{}, schema{}
	for _, p := range property.Descriptions() {
		s := schema{"description": p.Summary}
		if p.Closed {
			var values []any
			for _, keyword := range slices.Concat(p.Keywords, []string{"inherit", "initial", "unset"}) {
				values = append(values, keyword)
			}
			s["enum"] = append(values, nil)
		} else if s["type"] = []string{"string", "number", "null"}; len(p.Keywords) > 0 {
			s["examples"] = p.Keywords
		}
		properties[p.Name] = s
	}
	for _, name := range stateNames {
		states[name] = optional(ref("properties"), "Properties that apply in this state.")
	}
	defs["css"] = schema{"type": "object", "properties": properties}
	defs["properties"] = schema{"$ref": "#/$defs/css", "unevaluatedProperties": false}
	defs["style"] = schema{"$ref": "#/$defs/css", "properties": states, "unevaluatedProperties": false}
	return defs
}
