package ipc

import (
	"image"

	"github.com/compositord/compositord/ipc/property"
	"github.com/compositord/compositord/layout/geom"
	"github.com/compositord/compositord/layout/style"
)

// The client chooses these ids, so creating something needs no reply. Node,
// style and image ids belong to one surface. 0 means none.
type (
	// SurfaceID names one of a connection's windows.
	SurfaceID uint32
	// NodeID names a node. It is free again after the commit that destroys the node.
	NodeID uint32
	// StyleID names an interned style. Style 0 declares nothing.
	StyleID uint32
	// ImageID names an image.
	ImageID uint32
)

// Serial numbers the commits of a surface, rising from 1.
type Serial uint64

// NodeKind is one of the daemon's primitives.
type NodeKind uint8

// The kinds of node. A box, a list and a slot have children.
const (
	KindBox NodeKind = iota
	KindText
	KindImage
	KindPath
	KindEditor
	KindList
	KindSlot
)

// Operations is what a commit can do to a surface. An [Encoder] turns calls
// into bytes, and [Decode] turns the bytes into the same calls. Strings may be
// kept by the receiver; slices are valid during the call only, except a path's.
//
// A node that is not below the root when the commit ends is destroyed.
type Operations interface {
	Interactions

	// Configure sets the window's properties.
	Configure(window Window) error
	// SetIcon gives the window an icon, as unpadded rows of premultiplied RGBA.
	// One with no pixels removes it.
	SetIcon(size image.Point, pixels []byte) error
	// DefineToken sets the two values of a theme colour.
	DefineToken(name string, light, dark style.Color) error

	// DefineStyle interns base with changes applied, under an unused id.
	DefineStyle(id, base StyleID, changes []property.Declaration) error
	// DropStyle frees an id. Nodes that have the style keep it.
	DropStyle(id StyleID) error

	// DefineImage makes a transparent image, under an unused id.
	DefineImage(id ImageID, size image.Point) error
	// WriteImage replaces a region with unpadded rows of premultiplied RGBA.
	WriteImage(id ImageID, region image.Rectangle, pixels []byte) error
	// DropImage frees an id. Nodes that show the image keep it.
	DropImage(id ImageID) error

	// Create makes a node under an unused id. It becomes the last child of
	// parent, or stays detached if that is 0.
	Create(id NodeID, kind NodeKind, style StyleID, parent NodeID) error
	// SetRoot makes a detached node the root, and detaches the old one.
	SetRoot(id NodeID) error
	// SetChildren replaces a box's children, and detaches those left out.
	SetChildren(id NodeID, children []Children) error
	// SetStyle gives a node another style.
	SetStyle(id NodeID, style StyleID) error
	// SetText replaces the content of a text node.
	SetText(id NodeID, text string, spans []Span) error
	// SetImage chooses what an image node shows.
	SetImage(id NodeID, image ImageID) error
	// SetPath replaces the outline of a path node.
	SetPath(id NodeID, path geom.Path, view geom.ViewBox) error
	// SetName labels a node for inspection tools.
	SetName(id NodeID, name string) error
	// SetSemantics says what a node is, for assistive technology and tests.
	SetSemantics(id NodeID, semantics Semantics) error
	// Listen sets which events a node reports.
	Listen(id NodeID, events EventMask) error
}

// Window holds the properties of a window.
type Window struct {
	Title string
	// Width and Height are logical pixels. 0 fits the content when the window
	// opens. The window is resized only when they change.
	Width, Height float32
	Scheme        style.Scheme
	// Guest, if it has a name, shows the surface in another's slot and not in a
	// window of its own. The host decides its size. It cannot change later.
	Guest Guest
	// AppID groups an application's windows. It is read when the window opens,
	// and defaults to the client's name.
	AppID string
	// These bound the size, whoever chooses it. 0 is no bound.
	MinWidth, MinHeight, MaxWidth, MaxHeight float32
	// FullScreen covers a monitor, whatever the size and its bounds.
	FullScreen bool
}

// MaxImageSide is the most pixels that an image has each way.
const MaxImageSide = 8192

// MaxIconSide is the most pixels that an icon has each way.
const MaxIconSide = 1024

// Children is one stretch of a new list of children: the detached Node or, if
// that is 0, Count of the present children from index First. Any reordering
// thus costs bytes in proportion to how much it changes.
type Children struct {
	Node         NodeID
	First, Count uint32
}

// Span styles the bytes of a text from Start up to End. Spans are in order, do
// not overlap, and inherit from the node; background-color highlights them.
type Span struct {
	Start, End uint32
	Style      StyleID
}
