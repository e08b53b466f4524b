package bus

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/godbus/dbus/v5"
)

// dictionary is a{sv}: a struct with its fields under their JSON names. Going
// by reflection rather than through JSON keeps each number's type.
type dictionary = map[string]dbus.Variant

func encodeStruct(value any) dictionary {
	v, d := reflect.ValueOf(value), dictionary{}
	for _, field := range reflect.VisibleFields(v.Type()) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			d[name] = encode(v.FieldByIndex(field.Index))
		}
	}
	return d
}

func encodeSlice(structs any) []dictionary {
	var list []dictionary
	for _, element := range reflect.ValueOf(structs).Seq2() {
		list = append(list, encodeStruct(element.Interface()))
	}
	return list
}

func encode(v reflect.Value) dbus.Variant {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		return dbus.MakeVariant(encodeStruct(v.Interface()))
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Struct:
		return dbus.MakeVariant(encodeSlice(v.Interface()))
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
