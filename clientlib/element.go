package clientlib

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/compositord/compositord/ipc"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// Element describes a box, a text, an image, a path, an editor or a list. It is an
// immutable value: each method returns a changed copy. The zero value is an empty box.
type Element struct {
	_      [0]func() // equal pointers would not mean equal elements
	rule   *rule
	detail *detail
	body   body
}

// body is an element's form with its text or its children, whichever the form has.
// They share two words, as the values of package slog do, because elements are
// copied by every method and allocated by every render.
type body struct {
	first  unsafe.Pointer
	length uint32
	form   form
}

func parentOf(f form, r *rule, children []Child) Element {
	return Element{rule: r, body: body{unsafe.Pointer(unsafe.SliceData(children)), uint32(len(children)), f}}
}

// text is for formText and formEditor, and children for any other.
func (b body) text() string      { return unsafe.String((*byte)(b.first), b.length) }
func (b body) children() []Child { return unsafe.Slice((*Child)(b.first), b.length) }

// Style is an [Element] that is used only for its properties, to share them
// through [Element.Apply] or give them to [Element.Hover]:
//
//	var card = ui.Style{}.Padding(12).Radius(8)
type Style = Element

// detail holds what few elements have. It is immutable, and copied to be changed.
type detail struct {
	key       any
	name      string
	listeners *listener
	graphic   *graphic
	behavior  *behavior
	semantics *Semantics
}

// graphic is what an image or a path shows.
type graphic struct {
	picture *Picture
	outline Outline
	view    ViewBox
}

// form is the constructor that made an element.
type form uint8

const (
	formBox form = iota
	formRow
	formColumn
	formGrid
	formText
	formRich
	formImage
	formPath
	formEditor
	formList
	formSlot
)

var forms = [...]struct {
	name string
	kind ipc.NodeKind
}{
	formBox:    {"Box", ipc.KindBox},
	formRow:    {"Row", ipc.KindBox},
	formColumn: {"Column", ipc.KindBox},
	formGrid:   {"Grid", ipc.KindBox},
	formText:   {"Text", ipc.KindText},
	formRich:   {"Rich", ipc.KindText},
	formImage:  {"Image", ipc.KindImage},
	formPath:   {"Path", ipc.KindPath},
	formEditor: {"Editor", ipc.KindEditor},
	formList:   {"List", ipc.KindList},
	formSlot:   {"Slot", ipc.KindSlot},
}

func (f form) kind() ipc.NodeKind { return forms[f].kind }

// hasChildren reports whether a body of the form holds children or spans.
func (f form) hasChildren() bool { return f <= formGrid || f == formRich || f == formSlot }

var (
	columnRule = Style{}.FlexDirection(style.Column).rule
	gridRule   = Style{}.Display(style.DisplayGrid).rule
	// nothing stands in for a view that renders nil.
	nothing = Box().Display(style.DisplayNone)
)

// Box returns a flex container that declares nothing.
func Box(children ...Child) Element { return parentOf(formBox, nil, children) }

// Row returns a box that sets its children side by side.
func Row(children ...Child) Element { return parentOf(formRow, nil, children) }

// Column returns a box that stacks its children.
func Column(children ...Child) Element { return parentOf(formColumn, columnRule, children) }

// Grid returns a grid container. See [Element.Columns].
func Grid(children ...Child) Element { return parentOf(formGrid, gridRule, children) }

// Spacer returns an empty box that takes up the free room in a row or column.
func Spacer() Element { return Box().Grow(1) }

// Text returns a paragraph. It is never read as markup.
func Text(text string) Element {
	// A text too long for the length is far past any daemon's limit, and stays so.
	length := uint32(min(len(text), math.MaxInt32))
	return Element{body: body{unsafe.Pointer(unsafe.StringData(text)), length, formText}}
}

// Textf returns a paragraph formatted by [fmt.Sprintf].
func Textf(format string, args ...any) Element { return Text(fmt.Sprintf(format, args...)) }

// Rich returns one paragraph made of spans, each a [Text] with its own font,
// colour, decoration or background. A span's keys and handlers have no effect.
func Rich(spans ...Child) Element { return parentOf(formRich, nil, spans) }

// Image returns an element that shows picture, or nothing if that is nil. See [Element.Fit].
func Image(picture *Picture) Element {
	return Element{body: body{form: formImage}, detail: &detail{graphic: &graphic{picture: picture}}}
}

// Path returns an element that draws outline. The part of the outline's
// coordinates given by view is fitted to the element; with a zero view they are
// logical pixels. See [Element.Fill] and [Element.Stroke].
func Path(outline Outline, view ViewBox) Element {
	return Element{body: body{form: formPath}, detail: &detail{graphic: &graphic{outline: outline, view: view}}}
}

// Polyline returns the outline that joins points.
func Polyline(points []Vec) Outline { return geom.Polyline(points) }

// ParseOutline reads SVG path data.
func ParseOutline(data string) (Outline, error) { return geom.ParsePath(data) }

// Render returns e, which makes an element a [Child].
func (e Element) Render() Child { return e }

// Key identifies e among its siblings from one render to the next, so that it
// keeps its node when they are reordered. Without one, its position does. A key
// is any comparable value that no sibling has. A view needs none.
func (e Element) Key(key any) Element {
	e.detail = e.detail.clone()
	e.detail.key = key
	return e
}

// Name labels e in error messages, and as its id in the tree that inspection tools show.
func (e Element) Name(name string) Element {
	e.detail = e.detail.clone()
	e.detail.name = name
	return e
}

func (d *detail) clone() *detail { return new(*d.get()) }

var noDetail detail

// get returns the detail, which for nil is empty.
func (d *detail) get() *detail {
	if d == nil {
		return &noDetail
	}
	return d
}
