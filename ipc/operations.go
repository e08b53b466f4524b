package ipc

import (
	"fmt"
	"image"

	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// opcode is the first byte of an operation.
type opcode uint8

const (
	opConfigure opcode = 1 + iota
	opDefineToken
	opDefineStyle
	opDropStyle
	opDefineImage
	opWriteImage
	opDropImage
	opCreate
	opSetRoot
	opSetChildren
	opSetStyle
	opSetText
	opSetImage
	opSetPath
	opListen
	opSetName
	opSetSemantics
	opSetIcon
)

// The opcodes of [Interactions].
const (
	opSetTraits opcode = 0x20 + iota
	opSetShortcuts
	opSetPopup
	opSetList
	opSetEditor
	opDefineKeyframes
	opFocus
	opReveal
	opScroll
	opEditText
	opSelect
	opSetClipboard
	opSetSlot
	opShowFocusRing
)

// Encoder turns [Operations] into the payload of a [Commit]. Its methods never
// fail. The zero value is ready.
type Encoder struct{ operationCoder }

var _ Operations = (*Encoder)(nil)

// Bytes returns the operations so far. They are valid until the next [Encoder.Reset].
func (e *Encoder) Bytes() []byte { return e.buf }

// Reset forgets the operations. It keeps their memory, unless that is large.
func (e *Encoder) Reset() {
	if e.buf = e.buf[:0]; cap(e.buf) > keptBuffer {
		e.buf = nil
	}
}

// Decode calls to for each operation in ops, and stops at the first error. An
// error from to is returned as it is; any other wraps [ErrMalformed].
func Decode(ops []byte, to Operations) error {
	return DecodeChecked(ops, to, func() error { return nil })
}

// DecodeChecked is [Decode] that also calls check after each operation, and stops at its error.
func DecodeChecked(ops []byte, to Operations, check func() error) error {
	c := operationCoder{coder: coder{buf: ops, reading: true}, to: to}
	for len(c.buf) > 0 {
		offset := len(ops) - len(c.buf)
		err := c.decodeNext()
		if c.err != nil {
			return fmt.Errorf("%w: operation %d at byte %d: %w", ErrMalformed, ops[offset], offset, c.err)
		}
		if err == nil {
			err = check()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// operationCoder holds the layout of each operation, as a method that codes its
// own arguments. When reading, the method is called with blank arguments, fills
// them from the input, and passes them on.
type operationCoder struct {
	coder
	to Operations

	// Lists that are read into again and again.
	changes  []property.Declaration
	children []Children
	spans    []Span
}

func (c *operationCoder) decodeNext() error {
	switch opcode(c.buf[0]) {
	case opConfigure:
		return c.Configure(Window{})
	case opSetIcon:
		return c.SetIcon(image.Point{}, nil)
	case opDefineToken:
		return c.DefineToken("", style.Color{}, style.Color{})
	case opDefineStyle:
		return c.DefineStyle(0, 0, c.changes)
	case opDropStyle:
		return c.DropStyle(0)
	case opDefineImage:
		return c.DefineImage(0, image.Point{})
	case opWriteImage:
		return c.WriteImage(0, image.Rectangle{}, nil)
	case opDropImage:
		return c.DropImage(0)
	case opCreate:
		return c.Create(0, 0, 0, 0)
	case opSetRoot:
		return c.SetRoot(0)
	case opSetChildren:
		return c.SetChildren(0, c.children)
	case opSetStyle:
		return c.SetStyle(0, 0)
	case opSetText:
		return c.SetText(0, "", c.spans)
	case opSetImage:
		return c.SetImage(0, 0)
	case opSetPath:
		return c.SetPath(0, geom.Path{}, geom.ViewBox{})
	case opSetSemantics:
		return c.SetSemantics(0, Semantics{})
	case opSetName:
		return c.SetName(0, "")
	case opListen:
		return c.Listen(0, 0)
	case opSetTraits:
		return c.SetTraits(0, 0)
	case opSetShortcuts:
		return c.SetShortcuts(0, nil)
	case opSetPopup:
		return c.SetPopup(0, Popup{})
	case opSetList:
		return c.SetList(0, List{})
	case opSetEditor:
		return c.SetEditor(0, Editor{})
	case opDefineKeyframes:
		return c.DefineKeyframes("", nil)
	case opFocus:
		return c.Focus(0)
	case opReveal:
		return c.Reveal(0, false)
	case opScroll:
		return c.Scroll(0, ScrollTarget{})
	case opEditText:
		return c.EditText(0, Edit{})
	case opSelect:
		return c.Select(0, Selection{})
	case opShowFocusRing:
		return c.ShowFocusRing()
	case opSetSlot:
		return c.SetSlot(0, Slot{})
	case opSetClipboard:
		return c.SetClipboard("")
	}
	c.fail(fmt.Errorf("version %d has no such operation", Version))
	return nil
}

// start codes an opcode and the id that it acts on.
func start[ID ~uint32](c *operationCoder, op opcode, id *ID) {
	if !c.reading {
		c.reserve(len(c.buf) / 64) // which most operations fit in
	}
	octet(&c.coder, &op)
	unsigned(&c.coder, id)
}

// done reports that there is nothing to pass on: the call wrote, or read a fault.
func (c *operationCoder) done() bool { return !c.reading || c.err != nil }

// Configure implements [Operations].
func (c *operationCoder) Configure(window Window) error {
	octet(&c.coder, new(opConfigure))
	c.string(&window.Title)
	c.float(&window.Width)
	c.float(&window.Height)
	octet(&c.coder, &window.Scheme)
	c.guest(&window.Guest)
	c.string(&window.AppID)
	for _, bound := range [...]*float32{&window.MinWidth, &window.MinHeight, &window.MaxWidth, &window.MaxHeight} {
		c.float(bound)
	}
	if c.bool(&window.FullScreen); c.done() {
		return nil
	}
	return c.to.Configure(window)
}

// SetIcon implements [Operations].
func (c *operationCoder) SetIcon(size image.Point, pixels []byte) error {
	octet(&c.coder, new(opSetIcon))
	c.pixel(&size)
	if c.bytes(&pixels); c.done() {
		return nil
	}
	return c.to.SetIcon(size, pixels)
}

// DefineToken implements [Operations].
func (c *operationCoder) DefineToken(name string, light, dark style.Color) error {
	octet(&c.coder, new(opDefineToken))
	c.string(&name)
	c.color(&light)
	if c.color(&dark); c.done() {
		return nil
	}
	return c.to.DefineToken(name, light, dark)
}

// DefineStyle implements [Operations].
func (c *operationCoder) DefineStyle(id, base StyleID, changes []property.Declaration) error {
	start(c, opDefineStyle, &id)
	unsigned(&c.coder, &base)
	if c.declarations(&changes); c.done() {
		return nil
	}
	c.changes = changes
	return c.to.DefineStyle(id, base, c.changes)
}

// DropStyle implements [Operations].
func (c *operationCoder) DropStyle(id StyleID) error {
	if start(c, opDropStyle, &id); c.done() {
		return nil
	}
	return c.to.DropStyle(id)
}

// DefineImage implements [Operations].
func (c *operationCoder) DefineImage(id ImageID, size image.Point) error {
	start(c, opDefineImage, &id)
	if c.pixel(&size); c.done() {
		return nil
	}
	return c.to.DefineImage(id, size)
}

// WriteImage implements [Operations].
func (c *operationCoder) WriteImage(id ImageID, region image.Rectangle, pixels []byte) error {
	start(c, opWriteImage, &id)
	c.pixel(&region.Min)
	c.pixel(&region.Max)
	if c.bytes(&pixels); c.done() {
		return nil
	}
	return c.to.WriteImage(id, region, pixels)
}

// DropImage implements [Operations].
func (c *operationCoder) DropImage(id ImageID) error {
	if start(c, opDropImage, &id); c.done() {
		return nil
	}
	return c.to.DropImage(id)
}

// Create implements [Operations].
func (c *operationCoder) Create(id NodeID, kind NodeKind, style StyleID, parent NodeID) error {
	start(c, opCreate, &id)
	octet(&c.coder, &kind)
	unsigned(&c.coder, &style)
	if unsigned(&c.coder, &parent); c.done() {
		return nil
	}
	return c.to.Create(id, kind, style, parent)
}

// SetRoot implements [Operations].
func (c *operationCoder) SetRoot(id NodeID) error {
	if start(c, opSetRoot, &id); c.done() {
		return nil
	}
	return c.to.SetRoot(id)
}

// SetChildren implements [Operations].
func (c *operationCoder) SetChildren(id NodeID, children []Children) error {
	start(c, opSetChildren, &id)
	list(&c.coder, &children, 1)
	for i := range children {
		stretch := &children[i]
		if unsigned(&c.coder, &stretch.Node); stretch.Node == 0 {
			unsigned(&c.coder, &stretch.First)
			unsigned(&c.coder, &stretch.Count)
		}
	}
	if c.done() {
		return nil
	}
	c.children = children
	return c.to.SetChildren(id, children)
}

// SetStyle implements [Operations].
func (c *operationCoder) SetStyle(id NodeID, style StyleID) error {
	start(c, opSetStyle, &id)
	if unsigned(&c.coder, &style); c.done() {
		return nil
	}
	return c.to.SetStyle(id, style)
}

// SetText implements [Operations].
func (c *operationCoder) SetText(id NodeID, text string, spans []Span) error {
	start(c, opSetText, &id)
	c.string(&text)
	list(&c.coder, &spans, 3)
	for i := range spans {
		unsigned(&c.coder, &spans[i].Start)
		unsigned(&c.coder, &spans[i].End)
		unsigned(&c.coder, &spans[i].Style)
	}
	if c.done() {
		return nil
	}
	c.spans = spans
	return c.to.SetText(id, text, spans)
}

// SetImage implements [Operations].
func (c *operationCoder) SetImage(id NodeID, image ImageID) error {
	start(c, opSetImage, &id)
	if unsigned(&c.coder, &image); c.done() {
		return nil
	}
	return c.to.SetImage(id, image)
}

// SetPath implements [Operations].
func (c *operationCoder) SetPath(id NodeID, path geom.Path, view geom.ViewBox) error {
	start(c, opSetPath, &id)
	if c.path(&path, &view); c.done() {
		return nil
	}
	return c.to.SetPath(id, path, view)
}

// Listen implements [Operations].
func (c *operationCoder) Listen(id NodeID, events EventMask) error {
	start(c, opListen, &id)
	if unsigned(&c.coder, &events); c.done() {
		return nil
	}
	return c.to.Listen(id, events)
}

// SetName implements [Operations].
func (c *operationCoder) SetName(id NodeID, name string) error {
	start(c, opSetName, &id)
	if c.string(&name); c.done() {
		return nil
	}
	return c.to.SetName(id, name)
}
