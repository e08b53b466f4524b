package scenefile

import (
	"errors"
	"fmt"
	"math/bits"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/suggest"
)

// spec is a node, or an update of one, as a document wrote it. It is immutable once read.
type spec struct {
	offset int
	id     string
	given  keySet // the keys that were written, with null or with a value
	content
	sheet    *sheet
	children []*spec
}

// keySet is a set of the keys of a node.
type keySet uint16

// The keys, in the order of nodeKeys.
const (
	keyID keySet = 1 << iota
	keyType
	keyText
	keyStyle
	keyChildren
	keySpans
	keySource
	keyData
	keyPoints
	keyViewBox

	commonKeys = keyID | keyType | keyStyle
)

func (s keySet) first() *nodeKey { return &nodeKeys[bits.TrailingZeros16(uint16(s))] }

// nodeKey says how a key is read, and how it changes a node's content.
type nodeKey struct {
	name  string
	bit   keySet
	rival keySet // another key for the same thing, which this one replaces
	read  func(*reader, *spec) error
	copy  func(to, from *content)
}

var nodeKeys []nodeKey

// The table is filled here because reading children refers back to it.
func init() {
	copyText := func(to, from *content) { to.text, to.spans = from.text, from.spans }
	copyOutline := func(to, from *content) { to.outline = from.outline }
	nodeKeys = []nodeKey{
		{"id", keyID, 0, (*reader).id, nil},
		{"type", keyType, 0, (*reader).kind, func(to, from *content) { to.kind = from.kind }},
		{"text", keyText, keySpans, (*reader).plainText, copyText},
		{"style", keyStyle, 0, (*reader).style, nil},
		{"children", keyChildren, 0, (*reader).children, nil},
		{"spans", keySpans, keyText, (*reader).spans, copyText},
		{"src", keySource, 0, (*reader).source, func(to, from *content) { to.picture = from.picture }},
		{"d", keyData, keyPoints, (*reader).pathData, copyOutline},
		{"points", keyPoints, keyData, (*reader).points, copyOutline},
		{"view-box", keyViewBox, 0, (*reader).viewBox, func(to, from *content) { to.viewBox = from.viewBox }},
	}
}

// merge applies the keys that s gives to c.
func (s *spec) merge(c *content) {
	for i := range nodeKeys {
		key := &nodeKeys[i]
		if s.given&key.bit == 0 || s.keys&key.bit == 0 && c.keys&key.rival != 0 {
			continue
		}
		if c.keys = c.keys&^(key.bit|key.rival) | s.keys&key.bit; key.copy != nil {
			key.copy(c, &s.content)
		}
	}
}

func (r *reader) node() (*spec, error) {
	s := &spec{offset: r.next()}
	return s, r.object("a node, which is an object", func(name []byte) error { return r.nodeKey(s, name) })
}

func (r *reader) nodeKey(s *spec, name []byte) error {
	for i := range nodeKeys {
		key := &nodeKeys[i]
		if key.name != string(name) {
			continue
		}
		s.given |= key.bit
		if null, err := r.null(); null {
			return err
		}
		if s.keys&key.rival != 0 {
			return fmt.Errorf("a node cannot have both %q and %q", key.rival.first().name, key.name)
		}
		s.keys |= key.bit
		return key.read(r, s)
	}
	return unknownNodeKey(string(name))
}

func unknownNodeKey(name string) error {
	if isProperty(name) {
		return fmt.Errorf(`unknown key %s; properties go inside "style"`, suggest.Quote(name))
	}
	return suggest.Unknown("key", name, namesOf(nodeKeys, func(k nodeKey) string { return k.name }))
}

func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

// maxIDBytes keeps ids fit to be repeated in events and errors.
const maxIDBytes = 256

func (r *reader) id(s *spec) (err error) {
	if s.id, err = r.text(); err == nil && (s.id == "" || len(s.id) > maxIDBytes) {
		return fmt.Errorf("an id is 1 to %d bytes long", maxIDBytes)
	}
	return err
}

var kindList = namesOf(kinds, func(k *kind) string { return k.name })

func (r *reader) kind(s *spec) error {
	i, err := r.choose("type", kindList)
	s.kind = kinds[i]
	return err
}

func (r *reader) style(s *spec) (err error) {
	s.sheet, err = r.sheet()
	return err
}

func (r *reader) children(s *spec) error {
	r.depth++
	err := r.array("an array of nodes", func() error {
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

func (r *reader) plainText(s *spec) (err error) {
	if s.text, err = r.text(); err != nil {
		return err
	}
	return r.checkText(len(s.text))
}

func (r *reader) checkText(size int) error {
	return checkLimit("text is %d bytes", size, r.options.Limits.TextBytes, "text_bytes")
}

func (r *reader) spans(s *spec) error {
	size := 0
	err := r.array("an array of spans", func() error {
		text, sheet, err := r.span()
		span := ui.Text(text)
		if sheet != nil {
			span = span.Declare(sheet.changes...)
		}
		s.spans, size = append(s.spans, span), size+len(text)
		return err
	})
	if err != nil {
		return err
	}
	return r.checkText(size)
}

// span reads a text, or an object with a text and a style.
func (r *reader) span() (text string, style *sheet, err error) {
	if r.json.PeekKind() != '{' {
		text, err = r.text()
		return text, nil, err
	}
	at, hasText := r.next(), false
	err = r.object("a span", func(name []byte) (err error) {
		switch string(name) {
		case "text":
			text, err = r.text()
			hasText = true
		case "style":
			style, err = r.sheet()
		default:
			err = suggest.Unknown("key", string(name), []string{"text", "style"})
		}
		return err
	})
	if err == nil && !hasText {
		err = r.errorAt(at, errors.New(`a span needs a "text"`))
	}
	return text, style, err
}
