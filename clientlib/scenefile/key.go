package scenefile

import (
	"math/bits"
	"slices"
)

// key is a key of a node.
type key struct {
	name   string
	doc    string
	bit    keySet
	rival  keySet // another key for the same thing, which this one replaces
	schema schema
	read   func(*reader, *spec) error
}

// keySet is a set of keys, each with the bit of its place in nodeKeys.
type keySet uint64

// These keys have fields of their own, because most nodes have them.
const (
	keyID keySet = 1 << iota
	keyType
	keyText
	keyStyle
	keyChildren

	firstAttribute
	attributeKeys = ^(firstAttribute - 1)
)

func (s keySet) first() *key { return nodeKeys[bits.TrailingZeros64(uint64(s))] }

// nodeKeys grows with each attribute that is defined. Its first keys are filled in
// by init, because reading children refers back to it.
var (
	nodeKeys   = make([]*key, bits.TrailingZeros64(uint64(firstAttribute)))
	keysByName = map[string]*key{}
)

func init() {
	copy(nodeKeys, []*key{
		{"id", "Names the node in updates and events. It is unique in the scene.", keyID, 0, nameType.schema, (*reader).id},
		{"type", "The primitive or widget. Without it, a node is text if it has text, and else a box.", keyType, 0, schema{"enum": kindNames}, (*reader).kind},
		{"text", "What the node says. It is never read as markup.", keyText, spans.bit, textType.schema, (*reader).plainText},
		{"style", "CSS properties under their CSS names.", keyStyle, 0, ref("style"), (*reader).style},
		{"children", "The nodes inside. In an update they replace the old ones, matched by id.", keyChildren, 0, schema{"type": "array", "items": ref("node")}, (*reader).children},
	})
	spans.rival, pathData.rival, points.rival = keyText, points.bit, pathData.bit
	samples.rival, series.rival = series.bit, samples.bit
	for _, k := range nodeKeys {
		keysByName[k.name] = k
	}
}

// attribute is a key whose value, of type T, an update simply replaces.
type attribute[T any] struct{ *key }

// setting is the value of an attribute.
type setting struct {
	bit    keySet
	value  any
	weight int
}

func define[T any](name string, t valueType[T], doc string) attribute[T] {
	bit := keySet(1) << len(nodeKeys)
	if bit == 0 {
		panic("scenefile: more keys than a keySet holds")
	}
	k := &key{name: name, doc: doc, bit: bit, schema: t.schema, read: func(r *reader, s *spec) error {
		from := r.next()
		value, err := t.read(r)
		if err == nil {
			s.settings = append(s.settings, setting{bit, value, r.weighSince(from)})
		}
		return err
	}}
	nodeKeys = append(nodeKeys, k)
	return attribute[T]{k}
}

// of returns the attribute's value in c, or the zero value.
func (a attribute[T]) of(c *content) (value T) { return a.or(c, value) }

func (a attribute[T]) or(c *content, otherwise T) T {
	if !c.has(a.bit) {
		return otherwise
	}
	return c.setting(a.bit).(T)
}

// content holds the values of the keys that an update simply replaces. Its parts are immutable.
type content struct {
	keys     keySet // those that have a value
	kind     *kind
	text     string
	settings []setting
}

func (c *content) has(anyOf keySet) bool { return c.keys&anyOf != 0 }

// setting returns the value of an attribute, or nil.
func (c *content) setting(bit keySet) any {
	for _, s := range c.settings {
		if s.bit == bit {
			return s.value
		}
	}
	return nil
}

// drop removes the values of some keys.
func (c *content) drop(keys keySet) {
	if keys&keyType != 0 {
		c.kind = nil
	}
	if keys&keyText != 0 {
		c.text = ""
	}
	if c.has(keys & attributeKeys) {
		c.settings = slices.DeleteFunc(slices.Clone(c.settings), func(s setting) bool { return s.bit&keys != 0 })
	}
	c.keys &^= keys
}
