package scenefile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/compositord/compositord/clientlib/icon"
	"github.com/compositord/compositord/clientlib/widget"
	"github.com/compositord/compositord/internal/suggest"
)

// field is a key of an object that is read into a T.
type field[T any] struct {
	schema schema
	read   func(*reader, *T) error
}

func fieldOf[T, V any](t valueType[V], place func(*T) *V) field[T] {
	return field[T]{t.schema, func(r *reader, into *T) (err error) {
		*place(into), err = t.read(r)
		return err
	}}
}

// recordOf makes the type of an object, which may also be written as its main field alone.
func recordOf[T any](main string, fields map[string]field[T]) valueType[T] {
	keys := schema{}
	for name, f := range fields {
		keys[name] = f.schema
	}
	return valueType[T]{anyOf(fields[main].schema, record(keys)), func(r *reader) (value T, err error) {
		if r.json.PeekKind() != '{' {
			err = fields[main].read(r, &value)
			return value, err
		}
		err = r.object("an object", func(name []byte) error {
			f, known := fields[string(name)]
			if !known {
				return suggest.Unknown("key", string(name), slices.Sorted(maps.Keys(fields)))
			}
			if null, err := r.null(); null {
				return err
			}
			return f.read(r, &value)
		})
		return value, err
	}}
}

// option is something to choose: an entry of a select, a menu or a list, a tab, a
// dialog's button, or a table's row.
type option struct {
	text, value, hint string
	cells             []string
	icon              *icon.Icon
	variant           widget.Kind
	disabled          bool
}

var (
	iconNames = namesOf(icon.All(), (*icon.Icon).String)
	iconType  = parsed(schema{"enum": iconNames}, func(name string) (*icon.Icon, error) {
		i, err := choose("icon", name, iconNames)
		return icon.Named(iconNames[i]), err
	})
	// The names are in the order of [widget.Kind].
	variantType = oneOf[widget.Kind]("variant", "standard", "primary", "destructive", "flat")

	optionValue = fieldOf(textType, func(o *option) *string { return &o.value })
	optionType  = recordOf("text", map[string]field[option]{
		"text":     fieldOf(textType, func(o *option) *string { return &o.text }),
		"value":    optionValue,
		"hint":     fieldOf(textType, func(o *option) *string { return &o.hint }),
		"icon":     fieldOf(iconType, func(o *option) **icon.Icon { return &o.icon }),
		"variant":  fieldOf(variantType, func(o *option) *widget.Kind { return &o.variant }),
		"disabled": fieldOf(flagType, func(o *option) *bool { return &o.disabled }),
	})
)

// choices are options with their values. They are immutable.
type choices struct {
	all     []option
	indices []int // 0, 1, 2 and so on, which is what widgets are given
	first   map[string]int
}

func choicesOf(item valueType[option]) valueType[choices] {
	list := listOf(item)
	return valueType[choices]{list.schema, func(r *reader) (c choices, err error) {
		c.all, err = list.read(r)
		c.indices, c.first = make([]int, len(c.all)), make(map[string]int, len(c.all))
		for i := len(c.all) - 1; i >= 0; i-- {
			o := &c.all[i]
			if len(o.cells) > 0 {
				o.text = o.cells[0]
			}
			o.value, o.text = cmp.Or(o.value, o.text), cmp.Or(o.text, o.value)
			c.indices[i], c.first[strings.TrimSpace(o.value)] = i, i
		}
		return c, err
	}}
}

// find returns the index of the first option with a value, or -1.
func (c choices) find(value string) int {
	if i, found := c.first[strings.TrimSpace(value)]; found {
		return i
	}
	return -1
}

func (c choices) text(index int) string { return c.all[index].text }

// key follows an option when others come and go. Those that repeat a value have only their places.
func (c choices) key(index int) any {
	if value := c.all[index].value; c.find(value) == index {
		return value
	}
	return index
}
