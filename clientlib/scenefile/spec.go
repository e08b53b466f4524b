package scenefile

import (
	"cmp"
	"fmt"
	"slices"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/suggest"
)

// spec is a node, or an update of one, as a document wrote it. It is immutable once read.
type spec struct {
	offset int
	id     string
	given  keySet // the keys that were written, with null or with a value
	rivals keySet // the keys that they replace
	content
	sheet    *sheet
	children []*spec
}

// merge applies the keys that s gives to c.
func (s *spec) merge(c *content) {
	c.drop(s.given | s.rivals)
	c.keys, c.kind, c.text = c.keys|s.keys, cmp.Or(s.kind, c.kind), cmp.Or(s.text, c.text)
	if len(c.settings) == 0 {
		c.settings = s.settings
	} else if len(s.settings) > 0 {
		c.settings = slices.Concat(c.settings, s.settings)
	}
}

// count returns how many children a node has after s.
func (s *spec) count(old []ui.Child) int {
	if s.given&keyChildren != 0 {
		return len(s.children)
	}
	return len(old)
}

func (r *reader) node() (*spec, error) {
	s := &spec{offset: r.next()}
	return s, r.object("a node, which is an object", func(name []byte) error { return r.nodeKey(s, name) })
}

func (r *reader) nodeKey(s *spec, name []byte) error {
	key := keysByName[string(name)]
	switch {
	case key == nil:
		return unknownNodeKey(string(name))
	case s.given&key.bit != 0:
		return fmt.Errorf("duplicate key %q", key.name)
	}
	s.given |= key.bit
	if null, err := r.null(); null {
		return err
	}
	if s.has(key.rival) {
		return fmt.Errorf("a node cannot have both %q and %q", key.rival.first().name, key.name)
	}
	s.keys, s.rivals = s.keys|key.bit, s.rivals|key.rival
	return key.read(r, s)
}

func unknownNodeKey(name string) error {
	if isProperty(name) {
		return fmt.Errorf(`unknown key %s; properties go inside "style"`, suggest.Quote(name))
	}
	if _, isState := stateOf(":" + name); isState {
		return fmt.Errorf(`unknown key %s; write ":%s" inside "style"`, suggest.Quote(name), name)
	}
	if name == "checked" || name == "selected" {
		return fmt.Errorf(`unknown key %q; did you mean "value"?`, name)
	}
	if name == "hidden" || name == "visible" {
		return fmt.Errorf(`unknown key %q; hide a node with "style": {"display": "none"}`, name)
	}
	return suggest.Unknown("key", name, namesOf(nodeKeys, func(k *key) string { return k.name }))
}

func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

func (r *reader) id(s *spec) (err error) {
	r.ids++
	s.id, err = nameType.read(r)
	return err
}

func (r *reader) kind(s *spec) (err error) {
	s.kind, err = parseText(&r.cursor, parseKind)
	return err
}

func (r *reader) plainText(s *spec) (err error) {
	s.text, err = textType.read(r)
	return err
}

func (r *reader) style(s *spec) (err error) {
	s.sheet, err = r.sheet()
	return err
}

func (r *reader) children(s *spec) error {
	r.depth++
	err := r.list(func() error {
		// The edit checks the scene as a whole. This refuses a vast document early.
		r.nodes++
		if err := checkSize(r.options.Limits, r.nodes, r.depth+1); err != nil {
			return r.errorAt(r.next(), err)
		}
		child, err := r.node()
		s.children = append(s.children, child)
		return err
	})
	if r.depth--; len(s.children) == 0 {
		s.keys &^= keyChildren // any node may have none
	}
	return err
}
