package bus

import (
	"cmp"
	"reflect"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"
)

// dictionary is a{sv}: a struct with its fields under their JSON names.
type dictionary = map[string]dbus.Variant

// entry is a field that has a JSON name.
type entry struct {
	key   string
	index []int
}

var entries sync.Map // of []entry, by reflect.Type

// entriesOf returns nil for a struct that is no dictionary.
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

// load stores what godbus has read in a value of the type that was marshalled. Keys
// that only one of the two has are passed over.
func load(from any, into reflect.Value) (err error) {
	d, isDictionary := from.(dictionary)
	switch v, kind := reflect.ValueOf(from), into.Kind(); {
	case isDictionary && kind == reflect.Struct:
		for _, e := range entriesOf(into.Type()) {
			if element, found := d[e.key]; found {
				err = cmp.Or(err, load(element.Value(), into.FieldByIndex(e.index)))
			}
		}
	case isDictionary && kind == reflect.Map:
		into.Set(reflect.MakeMap(into.Type()))
		for key, element := range d {
			value := reflect.New(into.Type().Elem()).Elem()
			err = cmp.Or(err, load(element.Value(), value))
			into.SetMapIndex(reflect.ValueOf(key), value)
		}
	case v.Kind() == reflect.Slice && kind == reflect.Slice:
		into.Set(reflect.MakeSlice(into.Type(), v.Len(), v.Len()))
		for i := range v.Len() {
			err = cmp.Or(err, load(v.Index(i).Interface(), into.Index(i)))
		}
	default:
		return dbus.Store([]any{from}, into.Addr().Interface())
	}
	return err
}
