package ipc

import (
	"time"

	"github.com/compositord/compositord/layout/geom"
)

// Version is the version of the protocol that this package speaks.
const Version = 1

// Hello is a client's first message.
type Hello struct {
	Version uint32
	Name    string
	// Suspect says that the last daemon died while this client was replaying to it.
	// Suspects are welcomed one at a time, so that the next death points at one.
	Suspect bool
}

// Restored says that a client's replays have all been answered. It ends a suspect's turn.
type Restored struct{}

// Welcome answers [Hello].
type Welcome struct {
	Version uint32
	Limits  Limits
}

// Commit changes a surface atomically, and is answered by [Ack] or [Refused].
// A surface has one commit in flight. The first that succeeds opens its window.
type Commit struct {
	Surface SurfaceID
	Serial  Serial
	// Replace makes Ops start from an empty surface, in the same window.
	Replace bool
	// Ops are encoded [Operations].
	Ops []byte
}

// CloseSurface removes a surface and its window.
type CloseSurface struct{ Surface SurfaceID }

// Repaint asks for a surface's retained frame to be presented again. It has no answer.
type Repaint struct{ Surface SurfaceID }

// Ack says that a commit is on screen, or would be if its window were shown.
// It follows every event aimed at an older commit.
type Ack struct {
	Surface SurfaceID
	Serial  Serial
	// Wait is the time until the window's next frame. A commit sent sooner
	// waits in the daemon, growing stale.
	Wait time.Duration
}

// Refused says that a commit changed nothing.
type Refused struct {
	Surface SurfaceID
	Serial  Serial
	Node    NodeID // at fault, or 0
	Reason  string
}

// WindowID names a window among those of all clients.
type WindowID uint32

// WindowState describes a surface's window. It precedes the first [Ack], and
// follows each change.
type WindowState struct {
	Surface SurfaceID
	Window  WindowID
	Size    geom.Size
	Scale   float32
}

// CloseRequested says that the user wants a window closed. The client decides.
type CloseRequested struct{ Surface SurfaceID }

// EventKind is something that happens to a node.
type EventKind uint8

// The kinds of event.
const (
	// Click is a press and a release of the primary button within one node.
	Click EventKind = iota
	// DoubleClick follows the second Click in quick succession.
	DoubleClick
	// ContextClick is a press of the secondary button, or the menu key.
	ContextClick
	// DragStart is a press of the primary button. The node then has the pointer,
	// and gets each DragMove, wherever that is, and a DragEnd. Delta is from the start.
	DragStart
	DragMove
	DragEnd
	// Enter and Leave go to every listener that the pointer comes over or leaves.
	Enter
	Leave
	// Wheel reports Delta, unless a scroller below the node takes it.
	Wheel
	// Shortcut is one of the node's chords, with its key in Text. It needs no listener.
	Shortcut
	// KeyDown is a key, named in Text, that nothing below the node has used.
	KeyDown
	// TextInput is Text typed while the focus is on or below the node, in no editor.
	TextInput
	// Submit is Enter in a one-line editor, or control and Enter in any.
	Submit
	// Dismiss says that a popup has been hidden. It needs no listener.
	Dismiss
	// Resize gives the node's Size, when it starts to listen and after each change.
	Resize
	// Scroll is no event: a node that listens for it gets [Scrolled] at each frame.
	Scroll

	// AllEvents is every kind of this version.
	AllEvents EventMask = 1<<iota - 1
)

// IsCommand reports whether an app may well answer such an event by moving the focus.
// Keys that follow one wait a short while for the [Pong].
func (k EventKind) IsCommand() bool {
	return k == Click || k == DoubleClick || k == ContextClick || k == Shortcut || k == Submit || k == Dismiss
}

// EventMask is a set of event kinds.
type EventMask uint32

// Mask returns the set that holds only k.
func (k EventKind) Mask() EventMask { return 1 << k }

// Event is input aimed at the innermost node that listens for its kind.
type Event struct {
	Surface SurfaceID
	Serial  Serial // of the commit that the user saw
	Node    NodeID
	Kind    EventKind
	At      geom.Point // from the node's border box
	Mods    uint8      // shift 1, control 2, alt 4, super 8
	Delta   geom.Point
	Size    geom.Size // of the border box
	Text    string
}

// Topic is what a [Query] asks for.
type Topic uint8

// The topics.
const (
	TopicStats          Topic = iota // [Stats] as JSON
	TopicTree                        // a window's root [TreeNode] as JSON
	TopicScreenshot                  // its retained frame as PNG
	TopicColdScreenshot              // its state drawn from nothing, as PNG
	TopicBoxes                       // its nodes, for a [BoxDecoder]
)

// Query inspects the daemon, and is answered by [Answer].
type Query struct {
	Tag    uint32
	Topic  Topic
	Window WindowID
}

// Answer holds what a [Query] asked for, or why it failed.
type Answer struct {
	Tag   uint32
	Error string
	Body  []byte
}

// Ping follows input, or a request for rows. The client sends [Pong] once it has
// dealt with all that came before, and has committed its answer to any command. Five
// seconds without one mark its windows as not responding.
type Ping struct{}

// Pong answers [Ping].
type Pong struct{}

// Fatal is the daemon's last message on a connection that it ends.
type Fatal struct{ Reason string }
