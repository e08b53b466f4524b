package bus

import (
	"encoding/json"
	"reflect"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"
)

// dictionary is a{sv}: a struct with its fields under their JSON names. Going
// by reflection rather than through JSON keeps each number's type.
type dictionary = map[string]dbus.Variant

// entry is a field that has a JSON name.
type entry struct {
	key   string
	index []int
}

var entries sync.Map // of []entry, by reflect.Type

func entriesOf(t reflect.Type) (list []entry) {
	if known, ok := entries.Load(t); ok {
		return known.([]entry)
	}
	for _, field := range reflect.VisibleFields(t) {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
			list = append(list, entry{key, field.Index})
		}
	}
	entries.Store(t, list)
	return list
}

func encodeStruct(value any) dictionary { return dictionaryOf(reflect.ValueOf(value)) }

func encodeSlice(structs any) []dictionary { return dictionariesOf(reflect.ValueOf(structs)) }

func dictionaryOf(v reflect.Value) dictionary {
	fields := entriesOf(v.Type())
	d := make(dictionary, len(fields))
	for _, field := range fields {
		d[field.key] = encode(v.FieldByIndex(field.index))
	}
	return d
}

func dictionariesOf(structs reflect.Value) []dictionary {
	list := make([]dictionary, structs.Len())
	for i := range list {
		list[i] = dictionaryOf(structs.Index(i))
	}
	return list
}

func encode(v reflect.Value) dbus.Variant {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		return dbus.MakeVariant(dictionaryOf(v))
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Struct:
		return dbus.MakeVariant(dictionariesOf(v))
	case kind == reflect.Map:
		d := dictionary{}
		for key, element := range v.Seq2() {
			d[cleanString(key.String())] = encode(element)
		}
		return dbus.MakeVariant(d)
	case kind == reflect.String:
		return dbus.MakeVariant(cleanString(v.String()))
	default:
		return dbus.MakeVariant(v.Interface())
	}
}

// cleanString shortens a name or a message, and replaces what D-Bus forbids in a
// string. Otherwise one client's would turn everyone's reply into an error.
func cleanString(s string) string {
	const longest = 4096
	return strings.ToValidUTF8(strings.ReplaceAll(s[:min(len(s), longest)], "\x00", "\uFFFD"), "\uFFFD")
}

// decode stores a dictionary, or a list of them, in the struct or slice at into.
func decode(from, into any) error {
	text, err := json.Marshal(unwrap(from))
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// unwrap returns value without its variants.
func unwrap(value any) any {
	switch value := value.(type) {
	case dictionary:
		plain := map[string]any{}
		for key, element := range value {
			plain[key] = unwrap(element.Value())
		}
		return plain
	case []dictionary:
		plain := make([]any, len(value))
		for i, element := range value {
			plain[i] = unwrap(element)
		}
		return plain
	default:
		return value
	}
}
