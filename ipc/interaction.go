package ipc

import (
	"cmp"
	"strings"

	"github.com/compositord/compositord/layout/geom"
)

// Interactions is the part of [Operations] that sets up what the daemon does
// by itself, while the app is busy. The last group are commands: they act once,
// in order, after the commit is laid out.
type Interactions interface {
	// SetTraits sets how a node takes input.
	SetTraits(id NodeID, traits Traits) error
	// SetShortcuts replaces the keys that a node reports as [Shortcut] events.
	SetShortcuts(id NodeID, keys []Chord) error
	// SetPopup lifts a box out of its parent, which becomes its anchor.
	SetPopup(id NodeID, popup Popup) error
	// SetList describes a virtual list, and says which rows its children are.
	SetList(id NodeID, list List) error
	// SetEditor sets up an editor.
	SetEditor(id NodeID, editor Editor) error
	// SetSlot offers a slot to other processes.
	SetSlot(id NodeID, slot Slot) error
	// DefineKeyframes names an animation for the animation property. With no
	// frames it forgets the name.
	DefineKeyframes(name string, frames []Keyframe) error

	// Focus gives a node the keyboard and scrolls it into view. 0 takes it away.
	Focus(id NodeID) error
	// ShowFocusRing marks the focused node as if the keyboard had moved there.
	ShowFocusRing() error
	// Reveal scrolls a node's ancestors as little as brings it into view.
	Reveal(id NodeID, smooth bool) error
	// Scroll moves a scrolling box, a list or an editor.
	Scroll(id NodeID, to ScrollTarget) error
	// EditText changes an editor's text.
	EditText(id NodeID, edit Edit) error
	// Select sets the selection of an editor, a selectable text or a list.
	Select(id NodeID, selection Selection) error
	// SetClipboard puts text on the clipboard.
	SetClipboard(text string) error
}

// Traits is a set of ways in which a node behaves.
type Traits uint32

// The traits.
const (
	// Focusable lets a press and Tab give the node the keyboard. Enter and Space
	// then click it. Editors are always focusable.
	Focusable Traits = 1 << iota
	// SkipTab leaves the node out of the tab order.
	SkipTab
	// Disabled keeps all input from the node and those below it.
	Disabled
	// FollowEnd keeps a scroller at its bottom as it grows, until it is scrolled
	// away. It starts there.
	FollowEnd
	// Unanchored keeps a virtual list at its row number when its rows change, rather
	// than with the row that is being read.
	Unanchored
	// RunsOn, on the first selectable text of a list's row, joins it to the row before
	// with no newline when both are copied.
	RunsOn
	// KeepsFocus makes a press on or below the node leave the focus where it is, unless
	// it is on an editor, a slot or selectable text.
	KeepsFocus

	// AllTraits is every trait of this version.
	AllTraits Traits = 1<<iota - 1
)

// Chord is a key with modifiers.
type Chord struct {
	// Key is the lower-case character that the key types with no modifier in the
	// user's layout, or one of: enter escape tab space backspace delete insert left
	// right up down home end pageup pagedown menu f1 to f24.
	Key  string
	Mods uint8 // as in [Event]
	// Global makes the chord work wherever the focus is, except behind a modal.
	// Otherwise the focus must be on or below the node.
	Global bool
}

// Popup says where a box floats, over all else and unclipped. It is as large as
// its content, and percentages refer to its anchor.
type Popup struct {
	Side  Side
	Align PopupAlign
	// Gap is the distance from the anchor.
	Gap geom.Unit
	// AtPoint anchors it to the point At, from the corner of its anchor.
	AtPoint bool
	At      geom.Point
	// Tooltip shows it only once the pointer has rested on the anchor. It takes no input.
	Tooltip bool
	// Dismissible lets Escape or a press outside hide it, which sends [Dismiss].
	// It stays hidden until it is set again.
	Dismissible bool
	// TrapsFocus moves the focus into it, keeps it there, and gives it back afterwards.
	TrapsFocus bool
}

// Side is where a popup goes. It flips to the opposite side if that has more
// room, and slides along it to stay in the window.
type Side uint8

// The sides.
const (
	NoPopup Side = iota // an ordinary box
	Below
	Above
	RightOf
	LeftOf
	// WholeWindow covers the window, as the backdrop of a modal does. A press on
	// the box itself counts as outside.
	WholeWindow
)

// PopupAlign places a popup along its anchor's side.
type PopupAlign uint8

// The alignments.
const (
	PopupStart PopupAlign = iota
	PopupCenter
	PopupEnd
)

// List describes a virtual list: a vertical scroller of Count rows, of which
// only those near the viewport exist. Its children are the rows from index
// First on, and the rest are placeholders. It never takes its size from them.
//
// The reading position is a child and an offset. When children are given other
// indices, the topmost visible one that remains keeps its place on screen.
type List struct {
	Count uint64
	First uint64
	// RowHeight is the height of every row if Fixed, and else an estimate for
	// those never seen. Rows take whole device pixels.
	RowHeight geom.Unit
	Fixed     bool
}

// MaxRows bounds [List.Count].
const MaxRows = 1 << 32

// ScrollTarget is where [Interactions.Scroll] goes.
type ScrollTarget struct {
	Mode   ScrollMode
	Row    uint64
	Offset geom.Point
	Smooth bool
}

// ScrollMode says how a [ScrollTarget] is read.
type ScrollMode uint8

// The modes.
const (
	ScrollTo       ScrollMode = iota // Offset from the start, or in a list from the top of Row
	ScrollBy                         // Offset from here
	ScrollToEnd                      // the bottom
	ScrollToShow                     // as little as brings all of Row into view
	ScrollToCenter                   // Row in the middle
)

// Keyframe is the values that a style declares, at an offset from 0 to 1.
type Keyframe struct {
	Offset float32
	Style  StyleID
}

// Editor holds the settings of a text editor.
type Editor struct {
	Multiline, Secret, ReadOnly bool
	Placeholder                 string
}

// Edit replaces the bytes from Start up to End.
//
// The daemon owns an editor's text, and numbers its versions from 0, the empty
// text. A client's edit names the Version that it saw. The daemon rebases it
// over the edits since, so it never removes newer typing.
type Edit struct {
	Version    uint64
	Start, End uint32
	Text       string
}

// TextPoint is a place in text. In a list it lies in Row, and Offset counts
// through that row's selectable texts in order, with one byte between two.
type TextPoint struct {
	Row    uint64
	Offset uint32
}

// Selection runs from Anchor to Caret, in either direction.
type Selection struct{ Anchor, Caret TextPoint }

// Scrolled mirrors a scroller's position. It is sent when a movement ends, and
// for a node that listens for [Scroll] at each frame.
type Scrolled struct {
	Surface SurfaceID
	Serial  Serial
	Node    NodeID
	Row     uint64 // the top one, in a list
	Offset  geom.Point
	AtEnd   bool
}

// RowsWanted asks for a list's children to be the rows from First up to End.
// It is repeated after any commit that leaves rows near the viewport missing,
// so a client may ignore one that names a commit older than its list's order.
type RowsWanted struct {
	Surface    SurfaceID
	Serial     Serial
	Node       NodeID
	First, End uint64
	// Top is the row at the top of the viewport.
	Top uint64
}

// Focused mirrors which node has the keyboard, or 0.
type Focused struct {
	Surface SurfaceID
	Serial  Serial
	Node    NodeID
	// Ring says that the keyboard moved the focus, so that it is marked.
	Ring bool
}

// Edited reports a change to an editor's text, the client's own included, so a
// copy that applies each in order equals the daemon's. Edit.Version is the
// version that results.
type Edited struct {
	Surface  SurfaceID
	Serial   Serial
	Node     NodeID
	Edit     Edit
	ByClient bool
}

// Selected mirrors the selection of an editor, a selectable text or a list.
type Selected struct {
	Surface   SurfaceID
	Serial    Serial
	Node      NodeID
	Selection Selection
}

// CopyWanted asks the client to put the text of a list's selection on the
// clipboard, because some of its rows do not exist in the daemon. Rows end in a
// newline, and a tab stands between two texts of a row.
type CopyWanted struct {
	Surface   SurfaceID
	Serial    Serial
	Node      NodeID
	Selection Selection
}

// Ordered returns the ends of the selection, the earlier first.
func (s Selection) Ordered() (start, end TextPoint) {
	if cmp.Or(cmp.Compare(s.Anchor.Row, s.Caret.Row), cmp.Compare(s.Anchor.Offset, s.Caret.Offset)) > 0 {
		return s.Caret, s.Anchor
	}
	return s.Anchor, s.Caret
}

// RowText is the selectable text of a row.
type RowText struct {
	Text   string
	RunsOn bool // see [RunsOn]
}

// Cut returns the selected text, given that of each row from the first to the
// last that the selection touches.
func (s Selection) Cut(rows []RowText) string {
	start, end := s.Ordered()
	size := len(rows)
	for _, row := range rows {
		size += len(row.Text)
	}
	var all strings.Builder
	all.Grow(size)
	for i, row := range rows {
		text := row.Text
		if i == len(rows)-1 {
			text = text[:min(int(end.Offset), len(text))]
		}
		if i == 0 {
			text = text[min(int(start.Offset), len(text)):]
		} else if !row.RunsOn {
			all.WriteByte('\n')
		}
		all.WriteString(text)
	}
	return strings.ToValidUTF8(all.String(), "")
}
